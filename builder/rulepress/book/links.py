"""Resolves links as GitHub, Jekyll and Obsidian write them."""

import posixpath
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import cached_property
from html import escape
from typing import TYPE_CHECKING

from rulepress.book.anchors import FURTHER_ON, MAP, key_name, link_key, slug, table_name
from rulepress.book.entry_links import EntryPlaces
from rulepress.book.model import Link, Outline, Target
from rulepress.book.order import OPENING_NAMES
from rulepress.diagnostics import Position, Report
from rulepress.source.files import PICTURES

if TYPE_CHECKING:
    from rulepress.book.citations import Citations

UNKNOWN_FOLIO = "000"
"""Holds the place of a page number until every page is laid out."""
HINTED_LINKS = 30
"""Looking for a likely spelling is slow, and only the first dead links are told in full."""
ENDING = r"(?:’?[a-zà-öø-ÿа-яё]{1,4}\b)?"
"""What may follow a link, as in `[[Ghoul]]s`. A page number goes after that."""
_LINK = re.compile(rf'<rp-link n="(\d+)"( plain="1")?>(.*?)</rp-link>({ENDING})', re.DOTALL)
_HEADING = re.compile(r'(?P<start><h\d [^>]*\bid="(?P<id>[^"]+)"[^>]*>)(?P<text>.*?)(?P<end></h\d>)', re.DOTALL)
_SUFFIX = re.compile(r"\.(md|markdown|html?)$", re.IGNORECASE)


def _steps(path: str) -> tuple[str, ...]:
    steps = [link_key(step) for step in _SUFFIX.sub("", path.rstrip("/")).split("/") if link_key(step)]
    return tuple(steps[:-1] if steps and steps[-1] in OPENING_NAMES else steps)


def _unnumbered(path: str) -> str:
    return link_key(re.sub(r"^\d+[-_. ]+", "", _SUFFIX.sub("", posixpath.basename(path))))


def _nearest(targets: Sequence[tuple[int, Target]], place: int, line: int) -> str:
    """The targets are in the order of the book."""
    after = bisect_left(targets, (place, line), key=lambda item: (item[0], item[1].line))
    around = targets[max(0, after - 1) : after + 1]
    best = min(around, key=lambda item: (abs(item[0] - place), abs(item[1].line - line)))[0]
    if best != place:
        return targets[bisect_left(targets, best, key=lambda item: item[0])][1].id
    return min((target for where, target in around if where == place), key=lambda target: abs(target.line - line)).id


def folio(id: str, classes: str = "folio") -> str:
    return f'<span class="{classes}" data-folio="{escape(id)}">{UNKNOWN_FOLIO}</span>'


class Links:
    def __init__(self, chapters: Sequence[Outline], report: Report, citations: "Citations | None" = None) -> None:
        self.chapters, self.report, self._citations = chapters, report, citations
        self._paths = [_steps(chapter.source.path) for chapter in chapters]
        self._other_names = [
            (_unnumbered(chapter.source.path), link_key(chapter.title), _steps(chapter.permalink))
            for chapter in chapters
        ]
        self._dead = 0
        self._entries = EntryPlaces(chapters)
        self._named: dict[tuple[int | None, str], list[tuple[int, Target]]] = defaultdict(list)
        """The targets of a name in one chapter, and under None in all."""
        for place, chapter in enumerate(chapters):
            for target in sorted(chapter.targets, key=lambda target: target.line):
                for within in (place, None):
                    self._named[within, target.name].append((place, target))

    def resolved(self, html: str, place: int, page_label: str | None) -> str:
        """`place` is that of the chapter which the HTML is from. With no `page_label`, links get no page number."""

        def anchor(match: re.Match[str]) -> str:
            link = self.chapters[place].links[int(match[1])]
            is_plain, text, ending = match[2], match[3], match[4]
            if not (id := self.target_of(link, place)):
                return text + ending + ("" if is_plain else self.citation(link))
            if link.made_for == "list" and page_label is not None:
                return f'<a href="#{id}">{folio(id, "list-page folio")}{text}</a>{ending}'
            words = f'<a href="#{id}">{text}{ending}</a>'
            if is_plain or link.made_for not in ("", "table") or page_label is None:
                return words
            return f'{words}<span class="page-ref"> ({escape(page_label)}\u00a0{folio(id)})</span>'

        def back_to_map(heading: re.Match[str]) -> str:
            if not (map_id := self.maps_by_heading.get(heading["id"])) or "<a " in heading["text"]:
                return heading[0]
            return f'{heading["start"]}<a class="to-map" href="#{map_id}">{heading["text"]}</a>{heading["end"]}'

        html = _LINK.sub(anchor, html)
        return _HEADING.sub(back_to_map, html) if self.maps_by_heading else html

    @cached_property
    def maps_by_heading(self) -> dict[str, str]:
        """The id of the map whose key leads to a heading, by that heading's id. Of several, the last before it."""
        maps: dict[str, str] = {}
        places = {one.id: (place, one.line) for place, chapter in enumerate(self.chapters) for one in chapter.targets}
        for place, chapter in enumerate(self.chapters):
            for link in chapter.links:
                is_key = link.made_for in ("key", "hex") and (place, MAP) in self._named
                heading = self._keyed(link, place) if is_key else None
                if heading and (heading not in maps or (place, link.line) < places[heading]):
                    maps[heading] = _nearest(self._named[place, MAP], place, link.line)
        return maps

    def citation(self, link: Link) -> str:
        """For a link that has no target here, the HTML that says where a supplement's base prints it, if it does."""
        return self._citations.of(link) if self._citations else ""

    def target_of(self, link: Link, here: int) -> str | None:
        if link.made_for in ("key", "hex"):
            return self._keyed(link, here)
        if link.made_for == "table":
            return self._table(link.address, here, link.line)
        if link.made_for:
            places = self._entries.of(link.address, rows=link.made_for == "list")
            return _nearest(places, here, link.line) if places else None
        if link.is_wiki and (entry := self._entry(link, here)):
            return entry
        if self._citations and self._citations.claims(link) and self.citation(link):
            return None
        path, _, part = link.address.partition("#")
        path, part = path.partition("?")[0] if not link.is_wiki else path, part.rpartition("#")[2]
        there = self._chapter(path, here) if path else here
        if there is None and link.is_wiki and not part:
            there, path, part = here, "", path
        if there is None and path.lower().endswith(PICTURES):
            return None  # Sites link a picture to its larger self.
        if there is None:
            self._warn(link, here, "chapter", path, (chapter.source.path for chapter in self.chapters))
            return None
        chapter = self.chapters[there]
        if not part or (part == "top" and (None, "top") not in self._named):
            return chapter.headings[0].id if chapter.headings else None
        if found := self._named.get((there if path else None, link_key(part))):
            return _nearest(found, there, link.line if there == here else 0)
        if link.is_wiki and not path and (table := self._table(part, here, link.line)):
            return table
        if link.is_wiki and not path and (rows := self._entries.in_tables(part)):
            return _nearest(rows, here, link.line)
        known = [slug(heading.text) or heading.text for heading in chapter.headings[:300]]
        entries = self._entries.ids if link.is_wiki and not path else []
        self._warn(link, here, "heading or entry" if entries else "heading", part, [*known, *entries])
        return None

    def _table(self, name: str, here: int, line: int) -> str | None:
        places = self._named.get((None, table_name(name)))
        return _nearest(places, here, line) if places else None

    def _keyed(self, link: Link, here: int) -> str | None:
        """The next heading with the key's number in the map's chapter, else the nearest, and rather one ahead."""
        name = key_name(link.address)
        places = self._named.get((None, name)) or self._named.get((None, name + FURTHER_ON), [])
        if link.made_for == "hex":
            # Room 101 is not hex 0101, and most hexes have no heading.
            titles = {heading.id: heading.text for place, _ in places for heading in self.chapters[place].headings}
            places = [item for item in places if link.address in titles.get(item[1].id, link.address)]
            if not places:
                return None
        if not places:
            at = self.chapters[here].source.find(f"{link.address}=", link.line)
            hint = f"Start a heading with it, as in `### {link.address}. The well`, or delete the key."
            self.report.warn(f"key {link.address} of this map leads to no heading", at, hint, "dead keys")
            return None

        def distance(item: tuple[int, Target]) -> tuple[int, bool, int]:
            place, target = item
            is_behind = (place, target.line) < (here, link.line)
            return abs(place - here), is_behind, -target.line if is_behind else target.line

        return min(places, key=distance)[1].id

    def _entry(self, link: Link, here: int) -> str | None:
        """An entry goes before a chapter or a heading of its name. `[[#Rust]]` is the heading."""
        found = {} if link.address.startswith("#") else self._entries.find(link.address.partition("#")[0])
        if len(found) > 1:
            hint = f"Write {' or '.join(f'`[[{collection}/{link.address}]]`' for collection in found)}."
            self.report.error(f"the link `{link.address}` is ambiguous", self._place(link, here), hint)
        return next((_nearest(places, here, link.line) for places in found.values()), None)

    def _place(self, link: Link, here: int) -> Position:
        return link.at or self.chapters[here].source.find(link.address, link.line)

    def _warn(self, link: Link, here: int, noun: str, written: str, known: Iterable[str]) -> None:
        if self.citation(link):
            return
        self._dead += 1
        close = self._dead <= HINTED_LINKS and get_close_matches(written.lower()[:80], list(known), n=1, cutoff=0.7)
        hint = (
            f"Did you mean `{close[0]}`?" if close else "Only its text is printed. A web address starts with https://."
        )
        self.report.warn(f"the link `{link.address}` leads to no {noun}", self._place(link, here), hint, "dead links")

    def _chapter(self, path: str, here: int) -> int | None:
        relative = _steps(posixpath.normpath(posixpath.join(posixpath.dirname(self.chapters[here].source.path), path)))
        if relative in self._paths and not path.startswith("/"):
            return self._paths.index(relative)
        wanted = _steps(path)

        def likeness(place: int) -> int:
            """A site's address may have more or fewer folders in front than the file's path."""
            own, (unnumbered, title, permalink) = self._paths[place], self._other_names[place]
            if self.chapters[place].permalink and permalink == wanted:
                return 200
            names = [own, (*own[:-1], unnumbered)]
            shared = min(len(own), len(wanted))
            if own == wanted or (shared and any(name[-shared:] == wanted[-shared:] for name in names)):
                return 1 + shared + (own == wanted)
            return int(wanted == (title,))

        best = max(range(len(self.chapters)), key=lambda place: (likeness(place), -abs(place - here)))
        return best if likeness(best) else None
