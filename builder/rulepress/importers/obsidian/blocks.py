"""One note's blocks in our Markdown: callouts, the blocks of plugins, tags, and lines that stay lines."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from rulepress.diagnostics import fault
from rulepress.formula.secrecy import is_mark, named_condition
from rulepress.importers.draft import GameDraft
from rulepress.importers.lines import (
    LIST_ITEM,
    RULE,
    Fence,
    Line,
    as_code,
    boxed,
    outside_code,
    tidied,
    with_bold_headings,
    with_comments,
    with_fences,
    without_our_markup,
)
from rulepress.importers.obsidian.comments import with_plain_comments
from rulepress.importers.obsidian.creatures import Bestiary
from rulepress.importers.obsidian.dice import printed_roll, with_plain_header
from rulepress.importers.obsidian.marks import CONDITION
from rulepress.importers.obsidian.maths import MATHS, linear
from rulepress.importers.obsidian.notes import VaultNote, yaml_mapping
from rulepress.importers.obsidian.stat_blocks import stat_block
from rulepress.source import limits

LIVE_BLOCKS = (
    *("dataview", "query", "tasks", "leaflet", "button", "meta-bind", "encounter", "base", "ccard", "folder-overview"),
    *("timeline", "calendarium", "js-engine", "table-of-contents", "toc", "mermaid"),
)
"""How the languages of blocks start that a plugin fills while the note is open."""
KINDS = {
    "note": "note",
    "example": "example",
    **dict.fromkeys(("read-aloud", "readaloud", "read", "recite", "boxed", "boxtext", "descriptive"), "read-aloud"),
}
UNTITLED = {"no-title", "no-t", "notitle", "infobox", "blank", "multi-column", "statblock", "statblocks"}

_CALLOUT = re.compile(r"\s*\[!([^\]\n]{1,200})\][+-]?\s*(.*)")
_QUOTED = re.compile(r" {0,3}> ?")
_TAG = re.compile(r"(?<![^\s(])#(?![A-Z]?\d++[a-z]?(?![\w/-])|[0-9a-fA-F]{6}\b)([^\W][\w/-]*+)")
"""Neither a room's key, such as #3a or #B2, nor a colour."""
_BLOCK_TAG = r"</?(?:br|div|p|hr|h[1-6]|[uod]l|li|table|t[rdh]|thead|tbody|center|details|summary|figure)\b[^<>]*>"
_OPENS_BLOCK = re.compile(rf"\||=+\s*\Z|<!--|{_BLOCK_TAG}", re.IGNORECASE)
_ENDS_LINE = re.compile(rf"(?:\\|-->|{_BLOCK_TAG})\Z", re.IGNORECASE)
_UNNAMED_FIELD = re.compile(r"\([\w -]{1,40}:: ?([^()]*)\)")
_FIELD = re.compile(r"^(\s*(?:[-*] )?)\**([^\W\d][\w -]{0,40}?)\**::\**(?: |$)")
_BRACKETED_FIELD = re.compile(r"(?<!\[)\[([\w -]{1,40}):: ?((?:[^\[\]]|\[\[[^\[\]]*\]\])*+)\]")
_TEMPLATE = re.compile(r"<%.{0,1000}?%>")
_LIVE_SPAN = re.compile(r"`(?:dice(?:-mod|\+|-)?: *([^`]*)|\$?= *([^`]*)|((?:INPUT|BUTTON|VIEW)\[[^`]*))`")


@dataclass(frozen=True)
class NoteBlocks:
    draft: GameDraft
    note: VaultNote
    bestiary: Bestiary
    tags: Collection[str]
    saved_rolls: Mapping[str, object]
    """The Dice Roller's formulas, by their names."""

    def lines(self) -> list[Line]:
        lines = with_comments(with_plain_comments(self.note.lines), "<!--", "-->")
        if any(CONDITION.fullmatch(line.text.strip()) for line in lines):
            # This note was written for us, so its blocks are ours.
            lines = [Line(line.text, line.at, line.verbatim or line.text.lstrip().startswith(":::")) for line in lines]
        return self._converted(lines, 0)

    def _converted(self, lines: Sequence[Line], depth: int) -> list[Line]:
        if depth > limits.NESTING:
            raise fault(f"callouts nest over {limits.NESTING} deep here", lines[0].at, "Flatten them.")
        unquoted = with_fences(
            lines, lambda fence: list(fence.lines) if ">" in fence.margin else self._fence(fence, depth)
        )
        unquoted = _with_whole_equations(unquoted)
        kept: list[Line] = []
        index = 0
        while index < len(unquoted):
            line, end = unquoted[index], index + 1
            if not line.verbatim and _QUOTED.match(line.text):
                end = _quotation_end(unquoted, index)
                inside = [one.saying(_QUOTED.sub("", one.text, count=1)) for one in unquoted[index:end]]
                kept += self._quotation(inside, depth)
            else:
                kept.append(line if line.verbatim else line.saying(self._text(line)))
            index = end
        return kept

    def _quotation(self, inside: list[Line], depth: int) -> list[Line]:
        if sum(line.text.startswith("```") for line in inside) % 2:
            inside = [*inside, inside[-1].saying("```")]  # Code ends with its quotation.
        if callout := _CALLOUT.fullmatch(inside[0].text):
            title = self._text(inside[0].saying(callout[2]))
            return self._box(callout[1], title, self._converted(inside[1:], depth + 1) if inside[1:] else [], inside[0])
        return [line.saying(f"> {line.text}".rstrip()) for line in self._converted(inside, depth + 1)]

    def _fence(self, fence: Fence, depth: int) -> list[Line]:
        if fence.language == "statblock":
            return self._stat_block(fence)
        if fence.language.startswith("ad-") and fence.body:
            settings, body = {}, list(fence.body)
            while body and (one := re.match(r"(title|collapse|icon|color): *(.*)", body[0].text)):
                settings[one[1]] = one[2]
                del body[0]
            kind = fence.language.removeprefix("ad-") + ("|no-title" if settings.get("title") == "" else "")
            return self._box(
                kind, settings.get("title", ""), self._converted(body, depth + 1) if body else [], fence.opening
            )
        if fence.language.startswith(LIVE_BLOCKS):
            hint = "Paste in what it shows. For lists of notes, see collections in the manual."
            self.draft.lose(f"this `{fence.language}` block is left out", fence.opening.at, hint, "plugin blocks")
            return []
        return as_code(fence)

    def _stat_block(self, fence: Fence) -> list[Line]:
        if (given := yaml_mapping(fence.text, fence.opening.at)) is None:
            hint = "Mend its YAML, or type it in a `::: statblock` box."
            self.draft.lose("this stat block cannot be read, and is printed as code", fence.opening.at, hint, "")
            return as_code(fence)
        return stat_block(self.bestiary.built(given, self.note, fence.opening.at), fence.opening)

    def _box(self, kind: str, title: str, body: list[Line], like: Line) -> list[Line]:
        """A mark of secrecy stays the box's name, whatever else the callout says."""
        for label in (*re.split(r"[|\s]+", kind), title):
            if label and (is_mark(label) or named_condition(label, self.tags)):
                name = "box" if label is title else label.lower()
                return boxed(name, title, with_bold_headings(body), like)
        return _plain_box(kind, title, body, like)

    def _text(self, line: Line) -> str:
        text = _LIVE_SPAN.sub(lambda span: self._live(span, line), with_plain_header(line.text))
        text = outside_code(text, lambda bare: MATHS.sub(lambda maths: self._maths(maths, line), bare))
        text = outside_code(text, lambda bare: _TEMPLATE.sub(lambda command: self._left_out(command[0], line), bare))
        return outside_code(text, _inline)

    def _maths(self, maths: re.Match[str], line: Line) -> str:
        tex = (maths[1] or maths[2]).strip()
        if (text := linear(tex)) is not None:
            self.draft.change("maths is set as one line of text", line.at, "Check that it reads right.", "maths")
            return text
        self.draft.lose("this maths is printed as its TeX", line.at, "Type it in words, or place a picture.", "maths")
        return f"`{tex}`"

    def _roll(self, written: str, line: Line) -> str:
        if (roll := printed_roll(written, self.saved_rolls)) is None:
            return self._left_out(f"`dice: {written}`", line)
        block = re.search(r"#(\^[\w-]+)\]\]", roll)
        is_here = block and any(one.text.rstrip().endswith(block[1]) for one in self.note.lines)
        # Alone on its line, it is the button that rolls on the table beside it.
        return "" if is_here and _LIVE_SPAN.fullmatch(line.text.strip()) else roll

    def _left_out(self, typed: str, line: Line) -> str:
        self.draft.lose(f"{typed[:60]} is left out", line.at, "Type in what it shows.", "plugin blocks")
        return ""

    def _live(self, span: re.Match[str], line: Line) -> str:
        if span[1] is not None:
            return self._roll(span[1], line)
        asked = re.fullmatch(r"this\.([\w.-]+)\s*|VIEW\[\{([\w-]+)\}.*|INPUT\[.*:([\w-]+)\]", span[2] or span[3] or "")
        key = "".join(asked.groups("")) if asked else ""
        if value := self.note.name if key == "file.name" else self.note.text_of(key):
            return value
        return self._left_out(span[0], line)


def _with_whole_equations(lines: Sequence[Line]) -> list[Line]:
    """Maths between two lines of `$$` gets one line."""
    edges = [index for index, line in enumerate(lines) if line.text.strip() == "$$" and not line.verbatim]
    kept = list(lines)
    for first, last in reversed(list(zip(edges[::2], edges[1::2], strict=False))):
        kept[first : last + 1] = [lines[first].saying(" ".join(line.text for line in lines[first : last + 1]))]
    return kept


def _inline(text: str) -> str:
    text = _BRACKETED_FIELD.sub(r"**\1** \2", _FIELD.sub(r"\1**\2** ", _UNNAMED_FIELD.sub(r"\1", text)))
    if "#" in text:
        # Tags that end a line file the note away. One within a sentence is a word of it.
        words = text.rstrip().split(" ")
        while words and (_TAG.fullmatch(words[-1].rstrip(",")) or not words[-1]):
            words.pop()
        if len(words) < len(text.rstrip().split(" ")):
            text = "" if re.fullmatch(r"(?i)\W*(?:tags?\W*)?", " ".join(words)) else " ".join(words)
        text = _TAG.sub(lambda tag: tag[0] if tag.string[: tag.start()].endswith("](") else tag[1], text)
    return without_our_markup(text)


def _quotation_end(lines: Sequence[Line], start: int) -> int:
    for index in range(start + 1, len(lines)):
        line = lines[index]
        if not _QUOTED.match(line.text) and not (_is_prose(line) and lines[index - 1].text.strip("> ")):
            return index
    return len(lines)


def _is_prose(line: Line) -> bool:
    return not (line.blank or line.verbatim or line.heading or RULE.fullmatch(line.text) or LIST_ITEM.match(line.text))


def _plain_box(kind: str, title: str, body: list[Line], like: Line) -> list[Line]:
    name, *options = re.split(r"[|\s]+", kind.lower())
    untitled, body = bool(UNTITLED & {name, *options}), tidied(body)
    if untitled and not body:
        body = [like.saying(title)]
    title = "" if untitled else title
    if body and body[0].heading and title in ("", body[0].heading[1]):
        title, body = body[0].heading[1], body[1:]
    ours = KINDS.get(name, "box")
    if not title and untitled and ours != "read-aloud":
        ours = "box"
    elif not title and ours == "box":
        title = name.replace("-", " ").capitalize()
    return boxed(ours, title, with_bold_headings(body), like)


def with_line_breaks(lines: Sequence[Line]) -> list[Line]:
    """Obsidian shows each line of a paragraph as a line."""
    kept = list(lines)
    for index, line in enumerate(lines[:-1]):
        this, following = (one.saying(one.text.lstrip("> ")) for one in lines[index : index + 2])
        ends_text = _is_prose(this) or (not line.verbatim and LIST_ITEM.match(this.text))
        in_html_or_table = this.text.startswith("|") or _OPENS_BLOCK.match(following.text)
        if ends_text and _is_prose(following) and not in_html_or_table and not _ENDS_LINE.search(line.text):
            kept[index] = line.saying(f"{line.text.rstrip()}  ")
    return kept
