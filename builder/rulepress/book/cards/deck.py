"""Writes a card for each entry: its title, its figures in their fixed places, and the rest as text."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from rulepress.book import tables
from rulepress.book.anchors import close_up_levels, gather_links
from rulepress.book.cards.figures import BADGE_LABEL, BADGE_VALUE, FixedPlace, card_head, fits_badge, key_fields
from rulepress.book.cards.folding import fold
from rulepress.book.cards.model import NO_VALUE, Card, CardFact, CardPage, Deck
from rulepress.book.cards.selection import deal
from rulepress.book.citations import citations_of
from rulepress.book.entries.default_layout import FieldShape, default_layout, in_the_book, shapes_of
from rulepress.book.entries.layouts import BETWEEN, EntryLayout, parse_layout, value_in
from rulepress.book.entries.printer import EntryPrinter
from rulepress.book.inline import inline_html
from rulepress.book.links import ENDING
from rulepress.book.scope import Scope, Setting
from rulepress.diagnostics import Report, fault
from rulepress.game.geometry import Geometry
from rulepress.markdown.elements import HEADINGS, Element, from_html, is_all_bold, make, text_of, to_html
from rulepress.markdown.pips import mark_pips
from rulepress.markdown.typography import curled
from rulepress.rules.rows.cells import plain_words
from rulepress.rules.rows.entries import Entry
from rulepress.rules.rows.table import Rows
from rulepress.schema.cards import CARD_SIZES, DeckSpec
from rulepress.schema.spec import readable
from rulepress.source.files import Source
from rulepress.source.pictures import checked_picture
from rulepress.source.yaml import Text

LONGEST_FACT = 44
"""Characters. A longer value is printed in the text, and its fixed place shows how it begins."""
_BEGINNING = re.compile(r"[^,;(<!\n]{1,24}(?=[,;]| \()")


def read_deck(id: str, setting: Setting, report: Report) -> Deck | None:
    """None if it has no card in this edition."""
    edition, spec = setting.edition, setting.edition.book.cards[id]
    if not (dealt := deal(spec, edition, report)):
        return None
    page = CardPage(*(spec.size or CARD_SIZES["poker"]))
    geometry = Geometry(page.width, page.height, page.columns, gap=4, top=4, bottom=4, inner=5, outer=5)
    source = Source("game.yaml", spec.key.at.file, "")
    key, setting = dealt.key, replace(setting, geometry=geometry)
    scope = Scope(setting, source, key.genre, report=report, playbook=key.playbook, kind=key.kind, _also=key.options)
    writer = _CardWriter(spec, dealt.table, list(dealt.copies), page, scope)
    cards = []
    for entry, copies in dealt.copies.items():
        with report.collecting():
            cards.append(writer.card(entry, copies))
    picture = checked_picture(edition.game.folder, spec.back, spec.back.at) if isinstance(spec.back, Text) else ""
    theme = edition.theme_of(key)
    return Deck(id, curled(spec.label or readable(spec.key)), page, tuple(cards), theme, bool(spec.back), picture)


class _CardWriter:
    def __init__(self, spec: DeckSpec, table: Rows, entries: Sequence[Entry], page: CardPage, scope: Scope) -> None:
        self.table, self.scope = table, scope
        self.own_layout = parse_layout(spec.layout, table) if spec.layout else None
        self.printer, self.citations = EntryPrinter(table, scope), citations_of(scope.setting)
        writers = [self.printer.writer(entry) for entry in table.rows]
        shapes = shapes_of(table, writers, with_hidden=True)
        # The whole collection decides the places, so that its decks are alike. What this one lacks needs none.
        own = [self.printer.writer(entry) for entry in entries]
        shapes = [shape for shape in shapes if any(writer.field((shape.field.id,)) is not None for writer in own)]
        usual = [] if spec.layout else in_the_book([shape for shape in shapes if shape.field.is_detail], table)

        def named(names: Sequence[Text]) -> list[FieldShape]:
            ids = [_fixed_field(table, name) for name in names]
            return [shape for id in dict.fromkeys(ids) for shape in shapes if shape.field.id == id]

        asked = named([*(spec.figures or ()), *([spec.badge] if spec.badge else [])])
        kinds = [shape for shape in usual if shape.is_subtitle and shape not in asked]
        self.subtitle = [*kinds[:1], *(shape for shape in shapes if shape.form == "tick" and shape in (*usual, *asked))]
        self.shapes = [shape for shape in usual if shape not in self.subtitle]
        badge = next(iter(named([spec.badge])), None) if spec.badge else None
        if spec.badge and badge and (badge.form == "tick" or not fits_badge(badge)):
            hint = f"It takes values of {BADGE_VALUE} characters, and a label of {BADGE_LABEL}. List this in `figures`."
            raise fault(f"`{spec.badge}` is too long for the badge", spec.badge.at, hint)
        fixed = key_fields(self.shapes, writers, page) if spec.figures is None else named(spec.figures)
        fixed = [shape for shape in fixed if shape not in self.subtitle]
        self.head = card_head(fixed, badge, writers, page)
        self._layout = cache(self._layout_without)

    def _layout_without(self, shown: frozenset[str], overflowing: frozenset[str]) -> EntryLayout:
        shapes = [place.shape for place in self.head.places if place.shape.field.id in overflowing]
        shapes += [shape for shape in self.shapes if shape.field.id not in shown | overflowing]
        usual = default_layout(self.table, shapes, [], "card")
        return [*self.own_layout, *usual[1:]] if self.own_layout else usual

    def card(self, entry: Entry, copies: int) -> Card:
        values = {place.shape.field.id: self._value(place.shape, entry) for place in self.head.places}
        overflowing = frozenset(
            id for id, text in values.items() if len(text) > LONGEST_FACT or re.search(r"<[A-Za-z/!]|!\[|\n", text)
        )

        def fact(place: FixedPlace) -> CardFact:
            field = place.shape.field
            text = values[field.id]
            if field.id in overflowing:
                beginning = _BEGINNING.match(text)
                text = f"{beginning[0] if beginning else ''} …"
            return CardFact(field.label, self._html(text, entry) or NO_VALUE, place.share)

        writer = self.printer.writer(entry)
        told = (writer.inline(node) for shape in self.subtitle if (node := value_in(shape.slot, writer)))
        self.printer.layout = self._layout(frozenset(values), overflowing)
        root = self.printer.tree(entry, level=1)
        return Card(
            name=_take_title(root) or curled(entry.name),
            at=entry.at,
            text=self._text(root, entry),
            badge=fact(self.head.badge) if self.head.badge else None,
            figures=tuple(tuple(map(fact, row)) for row in self.head.figures),
            facts=tuple(tuple(map(fact, row)) for row in self.head.facts),
            copies=copies,
            subtitle=self._html(BETWEEN.join(filter(None, told)), entry),
        )

    def _html(self, markdown: str, entry: Entry) -> str:
        return inline_html(markdown, self.scope.rules, self.scope.language, self.scope.report, entry.at)

    def _value(self, shape: FieldShape, entry: Entry) -> str:
        writer = self.printer.writer(entry)
        if (node := writer.field((shape.field.id,))) is None:
            return ""
        text = writer.inline(node)
        text = plain_words(text) if "[[" in text else text
        return f"{text}\u00a0{shape.field.unit}" if shape.field.unit and text[-1:].isnumeric() else text

    def _cite_base(self, root: Element) -> None:
        """As in a handout, what a supplement's base prints gets that book's page."""
        if not self.citations:
            return
        links = gather_links(root)
        for anchor in list(root.iter("rp-link")):
            link = links[int(anchor.get("n"))]
            if not anchor.get("plain") and (citation := self.citations.of(link)):
                (cited,) = from_html(citation)
                ending = re.match(ENDING, anchor.tail or "")
                anchor.addnext(cited)
                tail = f"{anchor.tail or ''}{cited.tail or ''}"
                split = ending.end() if ending else 0
                anchor.tail, cited.tail = tail[:split], tail[split:]
            anchor.drop_tag()

    def _text(self, root: Element, entry: Entry) -> str:
        if not self.own_layout and (picture := root.find("figure")) is not None:
            root.insert(0, picture)
        root.insert(0, title := make("h1"))
        for heading in root.iter(*HEADINGS):
            if heading is not title and heading.tag == "h1":
                heading.tag = "h2"
        close_up_levels(root)
        root.remove(title)
        self._cite_base(root)
        # A card has no pages to lead to.
        for link in list(root.iter("a")):
            link.drop_tag()
        for element in root.xpath(".//*[@id]"):
            del element.attrib["id"]
        mark_pips(root)
        geometry = self.scope.setting.geometry
        for element in list(root.iter("table")):
            if (above := element.getprevious()) is not None and above.tag == "p" and is_all_bold(above):
                above.classes.add("table-title")
            tables.shape(element, geometry, entry.at)
            fold(element, geometry.column_width)
        return "\n".join(map(to_html, root))


def _fixed_field(table: Rows, name: Text) -> str:
    id, *inner = table.path(name, name.at)
    if inner or id not in table.fields or table.fields[id].role == "name":
        hint = "Name a field of its own. For what lies inside one, add it under `derived`."
        raise fault(f"`{name}` cannot have a fixed place", name.at, hint)
    return id


def _take_title(root: Element) -> str:
    """The heading that names the entry moves to the card's head."""
    heading = next(iter(root.find_class("entry-name")), None)
    if heading is None or heading.find(".//img") is not None:
        return ""
    title = text_of(heading)
    heading.drop_tree()
    return title
