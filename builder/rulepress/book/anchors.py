"""Levels a chapter's headings, and gathers the places that links, the contents and the index lead to."""

import json
import re
import unicodedata
from collections import Counter
from urllib.parse import unquote

from rulepress.book.model import Heading, IndexMark, Link, Target
from rulepress.diagnostics import Position
from rulepress.markdown.elements import HEADINGS, Element, line_in, make, text_of

LONGEST_KEY, MOST_KEY_WORDS = 8, 6
MAP, FURTHER_ON = "a map", " further on"
"""Names of targets. They have a space, so no link can spell them."""
_WORD = re.compile(r"\w+(?:[.-]\d+)*(?![\w’'])")
_WEB = re.compile(r"(https?|mailto|tel|ftp):", re.IGNORECASE)


def link_key(text: str) -> str:
    """Sites differ in how they spell a heading as an address, but they agree on its letters and digits."""
    return "".join(char for char in unicodedata.normalize("NFKD", text).casefold() if char.isalnum())


def key_name(label: str) -> str:
    """What a map's key looks for. It has a space, so no link can spell it."""
    return f"key {label.casefold().lstrip('0')}"


def table_name(name: str) -> str:
    """What a link to a table of the rules looks for, by its id or its title."""
    return f"table {link_key(name)}"


def _key_names(heading: str) -> list[str]:
    """The keys that may lead to a heading: its first word, and failing that any other, as in `Hex 0304` or `The Mill`.

    `A goblin` is not key A, nor is `2.5 Travel` key 2.
    """
    words = list(_WORD.finditer(heading))[:MOST_KEY_WORDS]
    return [
        key_name(word[0]) + (FURTHER_ON if place else "")
        for place, word in enumerate(words)
        if len(word[0]) <= LONGEST_KEY and not re.match(r"[^\W\d]\s+\w", heading[word.start() :])
    ]


def slug(text: str) -> str:
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower()
    return "-".join(re.findall(r"[a-z0-9]+", plain))[:60]


def _title_of(element: Element) -> str:
    """Its words as the contents and the index list them, without the marks of notes."""
    parts = element.xpath(".//text()[not(ancestor::sup[@class='note-mark'])] | .//br")
    return " ".join("".join(part if isinstance(part, str) else " " for part in parts).split())


def _is_of_entries(heading: Element) -> bool:
    return bool({"entry-name", "entry-heading", "entry-group"} & set(heading.classes))


def open_with_title(root: Element, own_title: str, file_title: str) -> str:
    """Makes the chapter start with a top heading, and returns its text."""
    headings = list(root.iter(*HEADINGS))
    first = next((child for child in root if child.tag in HEADINGS), None)
    if first is not None and not _is_of_entries(first):
        words_before = sum(len(text_of(child).split()) for child in first.itersiblings(preceding=True))
        stands_alone = all(other.tag > first.tag for other in headings if other is not first)
        is_title = link_key(text_of(first)) == link_key(own_title or file_title) or (stands_alone and not own_title)
        if (first.tag == "h1" and words_before < 20) or (is_title and not words_before):
            first.tag = "h1"
            return _title_of(first)
    root.insert(0, make("h1", own_title or file_title))
    return own_title or file_title


def close_up_levels(root: Element) -> None:
    """No level is skipped, as screen readers and PDF/UA require."""
    above: list[str] = []
    for heading in root.iter(*HEADINGS):
        above = [*(tag for tag in above if tag < heading.tag), heading.tag]
        heading.tag = f"h{len(above)}"


class Anchors:
    """Gives ids that are unique in the book, since each starts with its chapter's."""

    def __init__(self, chapter_id: str) -> None:
        self.chapter_id = chapter_id
        self.headings: list[Heading] = []
        self.targets: list[Target] = []
        self.entries: list[Target] = []
        self.index: list[IndexMark] = []
        self._used: Counter[str] = Counter()
        self._named: Counter[str] = Counter()

    def gather(self, root: Element) -> None:
        # One test of each element: XPath's `|` takes quadratic time to join its sides.
        headings = " or ".join(f"self::{tag}" for tag in HEADINGS)
        for element in root.xpath(
            f"descendant::*[@id or @name or @data-entry or contains(@class, 'index') or {headings}]"
        ):
            names = [element.attrib.pop(attribute) for attribute in ("id", "name") if attribute in element.attrib]
            is_heading, is_term = element.tag in HEADINGS, element.tag == "span" and "index" in element.classes
            entries = element.attrib.pop("data-entry", "").split()
            if not (names or is_heading or is_term or entries):
                continue
            text = _title_of(element) if is_heading or is_term else ""
            id = self._unique(slug((names or entries or [text])[0]) or "part")
            element.set("id", id)
            is_rule_row = "rule-row" in element.classes
            is_row = element.tag == "td" or "stat-row" in element.classes or is_rule_row
            self.entries += [Target(name, id, line_in(element), is_row, is_rule_row) for name in entries]
            if term := element.get("data-term"):
                self.index.append(IndexMark(term, id, self._section(element)))
            if is_term:
                element.classes.discard("index")
                self.index.append(IndexMark(element.attrib.pop("term", text), id, self._section(element)))
            if is_heading:
                names += self._names_of(text)
                self.targets += [Target(name, id, line_in(element)) for name in _key_names(text)]
                is_listed = not {"entry-name", "entry-heading"} & set(element.classes)
                if is_listed and (element.getparent() is root or "wide" in element.getparent().classes):
                    self.headings.append(Heading(int(element.tag[1]), text, id))
            self.targets += [Target(link_key(name), id, line_in(element)) for name in names]
        self._gather_figures(root)

    def _section(self, element: Element) -> str:
        """The last heading of the chapter's own. What stands in a heading is under the one above that in rank."""
        own = next((outer for outer in (element, *element.iterancestors()) if outer.tag in HEADINGS), None)
        above = (heading for heading in reversed(self.headings) if own is None or heading.level < int(own.tag[1]))
        return next((heading.text for heading in above), "")

    def _gather_figures(self, root: Element) -> None:
        for figure in root.find_class("keyed-map"):
            figure.set("id", id := self._unique("map"))
            self.targets.append(Target(MAP, id, line_in(figure)))
        for table in root.xpath("descendant::*[@data-table]"):
            table.set("id", id := self._unique("table"))
            names = table.attrib.pop("data-table").split("\n")
            self.targets += [Target(table_name(name), id, line_in(table)) for name in names]

    def _names_of(self, heading: str) -> list[str]:
        """GitHub numbers the repeats of a heading."""
        repeats = self._named[link_key(heading)]
        self._named[link_key(heading)] += 1
        return [heading, f"{heading}-{repeats}"] if repeats else [heading]

    def _unique(self, name: str) -> str:
        self._used[name] += 1
        return f"{self.chapter_id}.{name}" + (f".{self._used[name]}" if self._used[name] > 1 else "")


def gather_links(root: Element) -> list[Link]:
    """Links within the book become `<rp-link>`, to be resolved once every chapter is read."""
    links: list[Link] = []
    for anchor in list(root.iter("a")):
        wiki, address = anchor.get("data-wiki"), anchor.get("href", "")
        origin = anchor.attrib.pop("data-from", None)
        if _WEB.match(address):
            continue
        if not (wiki or address) or address.startswith("data:"):
            anchor.tag = "span"
            anchor.attrib.pop("href", None)
            continue
        line, plain, id = line_in(anchor), "plain" in anchor.classes, anchor.get("id")
        address = wiki or unquote(address)
        at = Position(*json.loads(origin)) if origin else None
        link = Link(address, line, is_wiki=bool(wiki), at=at, made_for=anchor.get("data-for", ""))
        anchor.attrib.clear()
        anchor.tag = "rp-link"
        anchor.set("n", str(len(links)))
        if plain or not text_of(anchor) or next(anchor.iterancestors(*HEADINGS), None) is not None:
            anchor.set("plain", "1")
        if id:
            anchor.addprevious(place := make("span"))
            place.set("id", id)
        links.append(link)
    return links
