"""Resolves links as GitHub, Jekyll and Obsidian write them."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from html import escape

from rulepress.diagnostics import Report
from rulepress.document.anchors import link_key, slug
from rulepress.document.model import Chapter, Link, Target
from rulepress.document.order import OPENING_NAMES
from rulepress.document.pictures import SUFFIXES

UNKNOWN_FOLIO = "000"
"""Holds the place of a page number until every page is laid out."""
_LINK = re.compile(r'<rp-link n="(\d+)"( plain="1")?>(.*?)</rp-link>', re.DOTALL)
_SUFFIX = re.compile(r"\.(md|markdown|html?)$", re.IGNORECASE)


def _steps(path: str) -> tuple[str, ...]:
    steps = [link_key(step) for step in _SUFFIX.sub("", path.rstrip("/")).split("/") if link_key(step)]
    return tuple(steps[:-1] if steps and steps[-1] in OPENING_NAMES else steps)


def _hint(written: str, known: Iterable[str]) -> str:
    close = get_close_matches(written.lower()[:80], list(known), n=1, cutoff=0.7)
    return f"Did you mean `{close[0]}`?" if close else "Only its text is printed. A web address starts with https://."


def folio(id: str) -> str:
    return f'<span class="folio" data-folio="{escape(id)}">{UNKNOWN_FOLIO}</span>'


class Links:
    def __init__(self, chapters: Sequence[Chapter], page_label: str | None, report: Report) -> None:
        """Links get no page number if `page_label` is None."""
        self.chapters, self.page_label, self.report = chapters, page_label, report
        self._paths = [_steps(chapter.source.path) for chapter in chapters]
        self._named: dict[str, list[tuple[int, Target]]] = defaultdict(list)
        for place, chapter in enumerate(chapters):
            for target in chapter.targets:
                self._named[target.name].append((place, target))

    def resolved(self, html: str, place: int) -> str:
        """`place` is that of the chapter which the HTML is from."""

        def anchor(match: re.Match[str]) -> str:
            if not (id := self._resolve(self.chapters[place].links[int(match[1])], place)):
                return match[3]
            link = f'<a href="#{id}">{match[3]}</a>'
            if match[2] or self.page_label is None:
                return link
            return f'{link}<span class="page-ref"> ({escape(self.page_label)}\u00a0{folio(id)})</span>'

        return _LINK.sub(anchor, html)

    def _resolve(self, link: Link, here: int) -> str | None:
        path, _, part = link.address.partition("#")
        path, part = path.partition("?")[0] if not link.is_wiki else path, part.rpartition("#")[2]
        there = self._chapter(path, here) if path else here
        if there is None and link.is_wiki and not part:
            there, path, part = here, "", path
        if there is None and path.lower().endswith(SUFFIXES):
            return None  # Sites link a picture to its larger self.
        if there is None:
            hint = _hint(path, (chapter.source.path for chapter in self.chapters))
            self.report.warn(f"the link `{link.address}` leads to no chapter", link.at, hint, "dead links")
            return None
        chapter = self.chapters[there]
        if not part or (part == "top" and link_key(part) not in self._named):
            return chapter.headings[0].id if chapter.headings else None
        found = [(place, target) for place, target in self._named.get(link_key(part), ()) if place == there or not path]
        if found:
            line = link.at.line if there == here else 0
            return min(found, key=lambda item: (abs(item[0] - there), abs(item[1].line - line * (item[0] == here))))[
                1
            ].id
        hint = _hint(part, (slug(heading.text) or heading.text for heading in chapter.headings[:300]))
        self.report.warn(f"the link `{link.address}` leads to no heading", link.at, hint, "dead links")
        return None

    def _chapter(self, path: str, here: int) -> int | None:
        relative = _steps(posixpath.normpath(posixpath.join(posixpath.dirname(self.chapters[here].source.path), path)))
        if relative in self._paths and not path.startswith("/"):
            return self._paths.index(relative)
        wanted = _steps(path)

        def likeness(place: int) -> int:
            """A site's address may have more or fewer folders in front than the file's path."""
            chapter, own = self.chapters[place], self._paths[place]
            if chapter.permalink and _steps(chapter.permalink) == wanted:
                return 200
            names = [
                own,
                (
                    *own[:-1],
                    link_key(re.sub(r"^\d+[-_. ]+", "", _SUFFIX.sub("", posixpath.basename(chapter.source.path)))),
                ),
            ]
            shared = min(len(own), len(wanted))
            if own == wanted or (shared and any(name[-shared:] == wanted[-shared:] for name in names)):
                return 1 + shared + (own == wanted)
            return int(wanted == (link_key(chapter.title),))

        best = max(range(len(self.chapters)), key=lambda place: (likeness(place), -abs(place - here)))
        return best if likeness(best) else None
