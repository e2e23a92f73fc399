"""Prints embedded notes, copies pictures, and points each wiki link at the heading that its note has become."""

import posixpath
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import NamedTuple
from urllib.parse import unquote

from rulepress.diagnostics import Position, fault
from rulepress.importers.draft import GameDraft, file_name
from rulepress.importers.lines import Line, outside_code, plain, tidied, with_bold_headings
from rulepress.importers.obsidian.marks import guarded
from rulepress.importers.obsidian.notes import VaultNote, unnumbered
from rulepress.source import limits
from rulepress.source.files import PICTURES
from rulepress.source.yaml import Seq

_WIKI = re.compile(r"(!?)\[\[([^\[\]|\n]{1,500}?)(?:\\?\|([^\[\]\n]{0,500}))?\]\]")
_ADDRESS = r"(?:[^\s()<>]|\([^\s()<>]{0,100}\)){1,2000}+"
_MARKDOWN = re.compile(rf"""(!?)\[([^\[\]]{{0,500}})\]\((?:<([^<>]{{1,500}})>|({_ADDRESS}))(?: "[^"]*")?\)""")
_PLACE = re.compile("\5([0-9]+)\5")
"""Stands for an address until every heading has its place in the book."""
LINE_COST = 100
"""What an embedded line counts for, in letters beside its own."""


def _key(text: str) -> str:
    return "".join(filter(str.isalnum, plain(text).casefold()))


class _Heading(NamedTuple):
    line: int
    level: int
    words: str


def _block(lines: Sequence[Line], id: str) -> list[Line]:
    """The block that ends in `^id`, or that stands above an id on a line of its own."""
    end = next((index for index, line in enumerate(lines) if line.text.rstrip().endswith(id)), 0)
    if not end:
        return []
    stands_apart = end > 1 and lines[end].text.strip() == id and lines[end - 1].blank
    last = end - 2 if stands_apart else end
    start = next((index + 1 for index in range(last, 0, -1) if lines[index].blank), 0)
    return [line.saying(line.text.rstrip().removesuffix(id)) for line in lines[start : end + 1]]


@dataclass
class VaultLinks:
    draft: GameDraft
    bodies: Mapping[VaultNote, list[Line]]
    """Each opens with its title."""
    conditions: Mapping[VaultNote, Sequence[tuple[str, str]]]
    _targets: list[Line] = field(default_factory=list)
    _embedded: int = 0

    def __post_init__(self) -> None:
        self._section = cache(self._find_section)
        self._named: dict[str, list[VaultNote]] = {}
        for note in self.bodies:
            steps = posixpath.splitext(note.path)[0].casefold().split("/")
            aliases = next((value for key, value in note.properties.items() if key == "aliases"), None)
            others = [str(alias).casefold() for alias in aliases] if isinstance(aliases, Seq) else []
            for name in [*("/".join(steps[start:]) for start in range(len(steps))), *others]:
                self._named.setdefault(name, []).append(note)

    def _note(self, name: str, here: VaultNote) -> VaultNote | None:
        if not name:
            return here
        name = re.sub(r"\.md$", "", name.strip().casefold())
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(here.path).casefold(), name))
        found = self._named.get(beside) or self._named.get(name.lstrip("./")) or []
        return min(found, key=lambda note: note.path.count("/"), default=None)

    def resolved(
        self, note: VaultNote, lines: Sequence[Line], within: tuple[tuple[VaultNote, str], ...] = ()
    ) -> list[Line]:
        kept: list[Line] = []
        for line in lines:
            if line.verbatim and not line.text.startswith("::: "):
                kept.append(line)
                continue
            embedded: list[Line] = []
            text = outside_code(line.text, lambda text: self._text(text, line, note, embedded, within))  # noqa: B023
            margin = re.match(r"(?:> ?)*", line.text)
            kept.append(line.saying(text))
            kept += [one.saying(f"{margin[0] if margin else ''}{one.text}") for one in embedded]
        return kept

    def _text(
        self, text: str, line: Line, here: VaultNote, embedded: list[Line], within: tuple[tuple[VaultNote, str], ...]
    ) -> str:
        def converted(embeds: bool, address: str, shown: str) -> str:
            name, _, part = address.partition("#")
            if embeds and (name.lower().endswith(PICTURES) or "://" in name):
                return self._picture(address if "://" in name else name, shown, line, here)
            note = self._note(name, here)
            steps = [unnumbered(posixpath.basename(name)), *(step for step in part.split("#") if step[:1] != "^")]
            shown = shown or " › ".join(filter(None, steps))
            if note is None:
                tell = self.draft.lose if embeds else self.draft.change
                tell(self._why_missing(name), line.at, "Only its name is printed.", "dead links")
                return shown
            if embeds and not self._section(note, part):
                hint = "Only its name is printed. Check the words after the #."
                self.draft.lose(f"the note `{note.name}` has no `#{part}`", line.at, hint, "dead links")
                return shown
            stands_free = not line.verbatim and not line.heading and not text.lstrip("> ").startswith("|")
            if embeds and stands_free and (note, part) not in within and len(within) < limits.NESTING:
                embedded.extend(self._embed(note, part, line, within))
                return ""
            section = self._section(note, part) if part[:1] != "^" else []
            self._targets.append((section or self.bodies[note])[0])
            return f"[{shown}](#\5{len(self._targets) - 1}\5)"

        def markdown(link: re.Match[str]) -> str:
            address = unquote(link[3] or link[4])
            is_ours = address.startswith("#\5") or (address.startswith("art/") and address in self.draft.pictures)
            if is_ours or (not link[1] and re.match(r"\w+:", address)) or address.startswith("data:"):
                return link[0]
            return converted(bool(link[1]), address, link[2])

        text = _MARKDOWN.sub(markdown, text.replace("\5", ""))
        return _WIKI.sub(lambda link: converted(bool(link[1]), link[2].strip(), (link[3] or "").strip()), text)

    def _why_missing(self, name: str) -> str:
        wanted = posixpath.basename(name).casefold()
        if wanted in self._file_names:
            return f"`{name}` is no note or picture, so it cannot be printed"
        return f"the note `{name}` is left out" if f"{wanted}.md" in self._file_names else f"there is no note `{name}`"

    @cached_property
    def _file_names(self) -> set[str]:
        return {posixpath.basename(path).casefold() for path in self.draft.folder.files(".", ("",))}

    def _picture(self, address: str, shown: str, line: Line, here: VaultNote) -> str:
        """What follows the bar is a width, a side, or what the picture shows."""
        attributes, words = [], []
        for word in re.split(r"\\?\|", shown):
            if size := re.fullmatch(r"(\d{1,4})(?:x\d+)?", word.strip()):
                attributes.append(f"width={size[1]}px")
            elif word.strip() in ("left", "right"):
                attributes.append(f".{word.strip()}")
            elif word.strip() != "center":
                words.append(word)
        return self.draft.picture_markdown(address, " ".join(words), here.path, line.at, " ".join(attributes))

    def _find_section(self, note: VaultNote, part: str) -> list[Line]:
        """The lines from the named heading to the next of its rank, or the block with that id. Empty if it is gone."""
        lines = self.bodies[note]
        if not part:
            return lines
        if part.startswith("^"):
            return _block(lines, part)
        wanted = _key(part.rpartition("#")[2])
        headings = [_Heading(index, *line.heading) for index, line in enumerate(lines) if line.heading]
        # A note's title has lost its number.
        if _key(headings[0].words) == _key(unnumbered(part)) != wanted:
            return lines
        first = next((heading for heading in headings if _key(heading.words) == wanted), None)
        if not first:
            return []
        ends = (heading.line for heading in headings if heading.line > first.line and heading.level <= first.level)
        return lines[first.line : next(ends, None)]

    def _embed(self, note: VaultNote, part: str, line: Line, within: tuple[tuple[VaultNote, str], ...]) -> list[Line]:
        section = self._section(note, part)
        self._embedded += sum(len(one.text) + LINE_COST for one in section)
        if self._embedded > limits.TEXT_BYTES:
            raise fault("the embedded notes come to too much text", line.at, "Link to some of them instead.")
        lines = tidied(with_bold_headings(self.resolved(note, section, (*within, (note, part)))))
        return guarded([Line("", line.at), *lines, Line("", line.at)], self.conditions[note])

    def addressed(self, chapters: Sequence[list[Line]]) -> list[list[Line]]:
        """A heading gets an id of its own only if a link leads to it and another heading has the same words."""
        counts = Counter(_key(line.heading[1]) for lines in chapters for line in lines if line.heading)
        wanted = {target.at for target in self._targets}
        ids: dict[Position, str] = {}
        own: set[Position] = set()
        for line in (line for lines in chapters for line in lines if line.heading and line.at in wanted):
            words = line.heading[1] if line.heading else ""
            id = file_name(plain(words))
            if counts[_key(words)] > 1 or _key(id) != _key(words) or not id:
                id = f"{id or 'note'}-at-{len(own) + 1}"
                own.add(line.at)
            ids.setdefault(line.at, id)

        def finished(line: Line) -> Line:
            text = _PLACE.sub(lambda place: ids.get(self._targets[int(place[1])].at, "top"), line.text)
            return line.saying(f"{text} {{#{ids[line.at]}}}" if line.heading and line.at in own else text)

        return [[finished(line) for line in lines] for lines in chapters]
