"""Sorts a character's values into the sections of a sheet: the author's own, and the standard ones for the rest."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import PurePath

from rulepress.book.inline import plain_text, quote_marks
from rulepress.diagnostics import Report
from rulepress.formula.values import escaped, make_id
from rulepress.markdown.rule_text import blocks_html
from rulepress.rules.model import NAME, STANDARD_SECTIONS, Character, Rules, Section
from rulepress.rules.rows.printing import printed_columns
from rulepress.rules.rows.table import rows_in
from rulepress.sheet.items import ItemMaker, sheet_items
from rulepress.sheet.mapping import without_absent
from rulepress.sheet.model import NOTES, Field, Item, PrintedTable, Sheet, SheetSection
from rulepress.sheet.parts import part_named

IDENTITY, SCORES, STATISTICS, DETAILS, TABLES, _ = STANDARD_SECTIONS
LEADING = (IDENTITY, SCORES, STATISTICS, DETAILS)
IDENTITY_LINES = 7
SHORT_TEXT = 45
FEWEST_IN_A_ROW, MOST_UNDER_A_SCORE = 3, 2


def make_sheet(
    rules: Rules,
    characters: Sequence[Character],
    labels: Mapping[str, str],
    language: str,
    report: Report,
    withheld: Collection[str] = (),
) -> Sheet:
    """One sheet with room for any of `characters`. It prints a `withheld` table only where a section names it."""
    sections = tuple(_SectionSorter(ItemMaker(rules, characters, labels, language, report), withheld).sections())
    if not (rules.arrangement.maps or rules.arrangement.artwork):
        sections = tuple(_with_scores_in_a_row(sections))
    maps = (without_absent(page, {section.id for section in sections}) for page in rules.arrangement.maps)
    return Sheet(sections, tuple(page for page in maps if page.areas))


class _SectionSorter:
    def __init__(self, maker: ItemMaker, withheld: Collection[str]) -> None:
        self.maker, self.rules, self.labels, self.withheld = maker, maker.rules, maker.labels, withheld
        self.items = sheet_items(maker)
        self.own = {section.id: section for section in self.rules.sections}
        self.mapped = {area.id for page in self.rules.arrangement.maps for area in page.areas}
        self.notes = max((plain_text(character.description) for character in maker.characters), key=len, default="")
        # A value that two sections name goes to the later one, so that a genre can move it.
        self.named = {id: section.id for section in self.rules.sections for id in section.values}
        self.rest: dict[str, list[Item]] = {id: [] for id in LEADING}
        for family in self._families():
            homes = [self._home(item) for item in family]
            if len(set(homes)) > 1 and not self.rules.hidden & {DETAILS, *homes}:
                homes = [DETAILS] * len(family)
            for item, home in zip(family, homes, strict=True):
                self.rest.setdefault(home, []).append(item)

    def _families(self) -> list[list[Item]]:
        """The values that no section names, in order. `Armor worn` and `Max armor` follow `Armor`, if all are small."""
        families: dict[str, list[Item]] = {}
        loose = [item for item in self.items.values() if item.id not in self.named]
        small = {item.id for item in loose if item.id != NAME and self._home(item) in (IDENTITY, STATISTICS, DETAILS)}
        tracks = {id for id in small if self.items[id].kind == "track"}
        heads = {}
        for item in loose:
            found = [id for id in small if item.id.startswith(f"{id}_")]
            found += [id for id in tracks if item.kind == "number" and item.id.endswith(f"_{id}")]
            heads[item.id] = min(sorted(found), key=len) if found and item.id in small else item.id
        for item in sorted(loose, key=lambda item: heads[item.id] != item.id):
            head = heads[item.id]
            while heads[head] != head:
                head = heads[head]
            families.setdefault(head, []).append(item)
        return list(families.values())

    def _home(self, item: Item) -> str:
        info = self.rules.values[item.id]
        if info.group == "budget":
            return info.owner if info.owner in self.rules.budgets else self.rules.values[info.owner].owner
        if item.id == NAME:
            return IDENTITY
        if part_named(item.kind).STANDS_ALONE or item.fields[0].lines > 1 or item.id in (NOTES, *self.own):
            return item.id
        if item.kind == "number":
            return IDENTITY if self._stands_by_the_name(item) else STATISTICS
        if item.kind == "score" or (info.group == "attribute" and info.role == "main"):
            return SCORES
        short = item.kind == "line" and info.group in ("choice", "field") and len(item.fields[0].sample) <= SHORT_TEXT
        return IDENTITY if short and len(self.rest[IDENTITY]) < IDENTITY_LINES else DETAILS

    def _stands_by_the_name(self, item: Item) -> bool:
        """A level does, unless the author has arranged that part of the sheet."""
        arranged = {*self.own, *self.mapped, *self.rules.hidden} & {IDENTITY, STATISTICS}
        is_level = item.id in self.rules.steps.advancement and _is_plain_number(item) and not item.description
        return is_level and not arranged and not self.rules.arrangement.artwork

    def _order(self) -> list[str]:
        order = list(self.own)
        for before, id in zip((None, *LEADING), LEADING, strict=False):
            if id not in order:
                place = order.index(before) + 1 if before else 0
                while id != SCORES and before and place < len(order) and self._opens_with_a_score(order[place]):
                    place += 1
                order.insert(place, id)
        # What all characters have comes first, so that it stands in the same place on every playbook.
        others = sorted((id for id in self.rest if id != NOTES), key=self._is_of_a_playbook)
        return list(dict.fromkeys([*order, *others, TABLES, NOTES]))

    def _opens_with_a_score(self, id: str) -> bool:
        values = self.own[id].values if id in self.own else ()
        return bool(values) and values[0] in self.items and self.items[values[0]].kind == "score"

    def _is_of_a_playbook(self, id: str) -> bool:
        at = self.rules.values[self.rest[id][0].id].at if self.rest[id] else None
        return bool(at and PurePath(at.file).parent.name == "playbooks")

    def sections(self) -> Iterator[SheetSection]:
        for id in self._order():
            if id in self.rules.hidden and id not in self.rules.values:
                continue
            if id == TABLES and id not in self.own and id not in self.mapped:
                yield from (
                    _titled(SheetSection(table, "", tables=(self._table(table),))) for table in self._tables(id)
                )
                continue
            section = self._section(id, self.own.get(id) or Section(id, ""))
            if section.items or section.tables or section.text:
                yield _titled(section)

    def _section(self, id: str, own: Section) -> SheetSection:
        items = [self.items[value] for value in own.values if value in self.items and self.named[value] == id]
        # Those with a box for *Now* stand together, so that the labels line up.
        items += sorted(self.rest.get(id, []), key=lambda item: id == STATISTICS and not item.current)
        if id == IDENTITY:
            items = [replace(item, kind="line") if _is_plain_number(item) else item for item in items]
        label = own.label if own.renamed or own.label not in ("", id) else self._usual_label(id) or own.label
        if id == NOTES and NOTES not in self.rules.values:
            field = Field(NOTES, NOTES, "text", label, lines=2, sample=self.notes)
            items.append(Item("line", NOTES, label, (field,), spare=not self.notes))
        if id in (IDENTITY, SCORES) and not own.renamed:
            label = ""
        text = self.maker.blocks(own.text, own.text.at) if own.text else self.maker.blocks(self._legend(id), None)
        text = self._description(own) + text
        width = own.width or ("full" if id == IDENTITY or sum(item.kind == "score" for item in items) > 2 else None)
        tables = tuple(map(self._table, self._tables(id)))
        return SheetSection(id, label, tuple(items), tables, text, width or ("full" if id == SCORES else None))

    def _usual_label(self, id: str) -> str:
        if id in self.rules.budgets:
            return self.rules.budgets[id].label
        if id in self.items:
            return self.items[id].label
        if id == TABLES and len(tables := self._tables(id)) == 1:
            return self._table(tables[0]).title or self.labels[id]
        return self.labels[id] if id in (SCORES, STATISTICS, DETAILS, TABLES, NOTES) else ""

    def _description(self, own: Section) -> str:
        budget = self.rules.budgets.get(own.id)
        at = own.description.at if own.description else None
        description = self.maker.described(own.description or (budget.description if budget else ""), at)
        return blocks_html(description, quote_marks(self.maker.language))

    def _legend(self, id: str) -> str:
        """On paper there is no menu, so a budget names its steps."""
        items = self.rules.budgets[id].items if id in self.rules.budgets else ()
        if not items:
            return ""
        first = self.rules.values[items[0]]
        if first.boxes:
            mark = "●" if first.show == "dots" else "✓"
            return escaped(", ".join(f"{mark * level}\u00a0{step}" for level, step in enumerate(first.menu) if level))
        return escaped(" · ".join(first.menu))

    def _tables(self, id: str) -> list[str]:
        tables = list(self.own[id].tables) if id in self.own else []
        if id == TABLES:
            placed = {table for section in self.own.values() for table in section.tables}
            read = (function.outcomes for function in self.rules.library.functions.values())
            tables += [table for table in dict.fromkeys(read) if table and table not in {*placed, *self.withheld}]
            tables = [table for table in tables if table not in self.rules.hidden or table in self.rules.values]
        return tables

    def _table(self, id: str) -> PrintedTable:
        table = rows_in(self.rules.library, id)
        columns = printed_columns(table, table.rows)
        rows = tuple(
            tuple(self.maker.inline(column.cells[place], row.at) for column in columns)
            for place, row in enumerate(table.rows)
        )
        headings = tuple(self.maker.inline(column.heading, table.at) for column in columns)
        return PrintedTable(plain_text(table.title), headings, rows, self.maker.blocks(table.description, table.at))


def _with_scores_in_a_row(sections: Sequence[SheetSection]) -> Iterator[SheetSection]:
    """Sections that are each only a score with a tick or two become one row of scores."""
    for are_scores, group in groupby(sections, _is_score_with_ticks):
        run = list(group)
        if are_scores and len(run) >= FEWEST_IN_A_ROW:
            scores = tuple(replace(section.items[0], under=section.items[1:]) for section in run)
            yield SheetSection(run[0].id, "", scores, width="full")
        else:
            yield from run


def _is_score_with_ticks(section: SheetSection) -> bool:
    if section.label or section.text or section.tables or section.width or section.items[0].kind != "score":
        return False
    ticks = section.items[1:]
    are_single = all(item.kind in ("tick", "dots") and len(item.all_fields()) == 1 for item in ticks)
    return len(ticks) <= MOST_UNDER_A_SCORE and are_single and not any(item.description for item in ticks)


def _is_plain_number(item: Item) -> bool:
    return item.kind == "number" and not (item.current or item.aspects)


def _titled(section: SheetSection) -> SheetSection:
    """Says no title twice: a lone table lends the section its own, and a leading score stands in for the heading."""
    first = section.items[0] if section.items else None
    if first and first.kind == "score" and make_id(first.label) == make_id(section.label):
        return replace(section, label="")
    if len(section.tables) == 1 and not first:
        table = section.tables[0]
        return replace(section, label=section.label or table.title, tables=(replace(table, title=""),))
    return section
