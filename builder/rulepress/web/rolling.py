"""Finds what a reader can roll, marks it in the text, and gives the script its code.

Only what the edition prints is given, and nothing that leads to a table which it withholds.
"""

import json
import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from itertools import islice, takewhile
from math import inf
from typing import Any, TypeAlias

from rulepress.book.chapter import ChapterTree
from rulepress.book.directives.request import Request
from rulepress.book.entries.sources import sources_in
from rulepress.book.order import sheet_orders
from rulepress.book.roll_tables import RollTable, roll_tables
from rulepress.book.tree import BookTree
from rulepress.diagnostics import Report, RulepressError
from rulepress.formula.library import OUTCOME, Function, Library, Table
from rulepress.formula.link import Linker
from rulepress.formula.parser import parse
from rulepress.formula.script.portable import Code, NotPortableError
from rulepress.formula.script.rolling import RollingExporter
from rulepress.formula.tree import Expr
from rulepress.formula.values import Value, make_id
from rulepress.game.game import Edition
from rulepress.markdown.elements import HEADINGS, Element, from_html, make, text_of, to_html
from rulepress.rules.model import Rules
from rulepress.schema.spec import readable

Formula: TypeAlias = dict[str, Any]
"""Its `code`, and the place of the `program` that it runs in."""

PAD = ("d4", "d6", "d8", "d10", "d12", "d20", "d100", "dF")
_DIE = r"(?:[1-9]\d?)?[dDWwкд](?:[1-9]\d{0,2}|%|F)(?:k[hl]?\d|d[hl]\d|!(?=\s*[+−<>≥]))?"
_DICE = re.compile(rf"(?<![\w/#.-])(?<![a-z]\[){_DIE}(?: ?[+−×x*-] ?(?:{_DIE}|\d+(?:,\d{{3}})*)(?![\w%]))*(?![\w%])")
_ROOM_KEY = re.compile(r"[DW]\d+|w\d+")
_AS_A_FORMULA = str.maketrans({"W": "d", "w": "d", "к": "d", "д": "d", "D": "d", "−": "-", "×": "*", "x": "*", ",": ""})
_USUAL_SIDES = ("4", "6", "8", "10", "12", "20", "66", "100")
_NO_DICE_IN = ("a", "code", "pre", "kbd", "thead", "svg", "figcaption", *HEADINGS)


class WithholdingExporter(RollingExporter):
    def __init__(self, library: Library, withheld: Collection[str], calculated: Collection[str] = ()) -> None:
        super().__init__(library, calculated)
        self.withheld = withheld

    def code(self, expr: Expr) -> Code:
        if getattr(expr, "table", None) in self.withheld:
            raise NotPortableError
        return super().code(expr)


class Rollables:
    def __init__(self, edition: Edition, labels: Mapping[str, str], withheld: Collection[str]) -> None:
        self.edition, self.labels, self.withheld = edition, labels, withheld
        self._plain = Library()
        self._exporters: dict[int, tuple[int, RollingExporter]] = {}
        self._dice: dict[str, int | None] = {}
        self.dice: list[Formula] = []
        self.tables: list[dict[str, Any]] = []
        self.rolls: list[dict[str, Any]] = []
        self._rolls: dict[str, int] = {}

    def data(self, tree: BookTree) -> dict[str, Any]:
        for order in sheet_orders(self.edition) if self.edition.game.has_characters else ():
            self._add_rolls(self.edition.rules_of(order))
        if self.edition.game.has_rules:
            self._add_rolls(self.edition.shared_rules())
        found = [(text, table) for text in tree.texts for table in roll_tables(text.root, text.source, Report())]
        added = [table for text, table in found if self._add_table(table, text)]
        for text in tree.texts:
            self._mark_rolls(text)
            self._mark_dice(text.root)
        _mark_leads(added, tree, self.labels["roll"])
        has_fudge_dice = any("dF" in notation for notation in self._dice)
        pad = {die: self._typed(die) for die in PAD if die != "dF" or has_fudge_dice}
        programs = [exporter.program() for _, exporter in self._exporters.values()]
        return {"dice": self.dice, "tables": self.tables, "rolls": self.rolls, "pad": pad, "programs": programs}

    def _exporter(self, library: Library) -> tuple[int, RollingExporter]:
        if id(library) not in self._exporters:
            self._exporters[id(library)] = len(self._exporters), WithholdingExporter(library, self.withheld)
        return self._exporters[id(library)]

    def _formula(self, expr: Expr, library: Library) -> Formula | None:
        """None if it needs a character, or cannot be run by the script."""
        place, exporter = self._exporter(library)
        with suppress(NotPortableError, RulepressError):
            if not library.inputs(expr):
                return {"program": place, "code": exporter.code(expr)}
        return None

    def _typed(self, notation: str) -> Formula | None:
        with suppress(RulepressError):
            return self._formula(Linker(self._plain).link(parse(notation, None)), self._plain)
        return None

    # Dice in the text

    def with_dice(self, sheet_html: str) -> str:
        """Marks the dice in the rules that a sheet prints."""
        blocks = from_html(sheet_html)
        for rule in (
            rule for block in blocks for name in ("sheet-rule", "sheet-note") for rule in block.find_class(name)
        ):
            self._mark_dice(rule)
        return "".join(map(to_html, blocks))

    def _mark_dice(self, element: Element) -> None:
        if element.tag in _NO_DICE_IN or "data-results" in element.attrib or "table-title" in element.classes:
            return
        children = list(element)
        element.text, spans = self._split(element.text)
        element[:0] = spans
        for child in children:
            self._mark_dice(child)
            child.tail, spans = self._split(child.tail)
            for span in reversed(spans):
                child.addnext(span)

    def _split(self, text: str | None) -> tuple[str | None, list[Element]]:
        """The text up to its first dice, and an element for each with the text that follows it."""
        found = [dice for dice in _DICE.finditer(text or "") if self._number_of(dice[0]) is not None]
        if not text or not found:
            return text, []
        spans = []
        for dice, end in zip(found, [*(later.start() for later in found[1:]), len(text)], strict=True):
            spans.append(span := make("span", dice[0]))
            span.set("data-dice", str(self._dice[dice[0]]))
            span.tail = text[dice.end() : end]
        return text[: found[0].start()], spans

    def _number_of(self, notation: str) -> int | None:
        if notation not in self._dice:
            is_key = _ROOM_KEY.fullmatch(notation) and notation[1:] not in _USUAL_SIDES
            formula = None if is_key else self._typed(notation.translate(_AS_A_FORMULA))
            self._dice[notation] = len(self.dice) if formula else None
            self.dice += [formula] if formula else []
        return self._dice[notation]

    # Tables

    def _add_table(self, printed: RollTable, text: ChapterTree) -> bool:
        first = printed.tables[0]
        request = next((own for own, blocks in text.directives if _holds(blocks, first)), None)
        table = _rule_table(request) if request else None
        if request and request.name != "table":
            return False
        own = self._formula(table.default[0], request.rules.library) if request and table else None
        if not (formula := own or self._typed(printed.formula)):
            return False
        follows = {}
        for key, cell in printed.keys:
            spans = [[None if abs(end) == inf else float(end) for end in span] for span in key.spans]
            cell.set("data-results", results := json.dumps(spans, separators=(",", ":")).replace(".0", ""))
            row = table.find([next(end for end in key.spans[0] if abs(end) != inf)]) if table else None  # type: ignore[list-item]
            if request and row and row.cells and request.rules.library.rolls(row.cells[0]):
                follows[results] = self._formula(row.cells[0], request.rules.library)
        for piece in printed.tables:
            piece.set("data-table", str(len(self.tables)))
        title = _title_of(first) or text.title
        self.tables.append({"title": title, "die": printed.die, "formula": formula, "follows": follows})
        return True

    # Named rolls

    def _add_rolls(self, rules: Rules) -> None:
        for function in rules.library.functions.values():
            if function.is_roll and function.id not in self._rolls and function.id not in rules.borrowed:
                with suppress(NotPortableError):
                    self.rolls.append(self._named_roll(function, rules))
                    self._rolls[function.id] = len(self.rolls) - 1

    def _named_roll(self, function: Function, rules: Rules) -> dict[str, Any]:
        """One whose outcomes are withheld still gives its total."""
        place, exporter = self._exporter(rules.library)
        if function.outcomes in self.withheld:
            code = [*(["let", name] for name in reversed(function.parameters)), *exporter.code(function.body)]
        else:
            code = exporter.roll(function.id)["code"]
        inputs = [id for id in rules.library.inputs(function.parts.get(OUTCOME, function.body)) if id in rules.values]
        return {
            "label": function.label,
            "program": place,
            "code": code,
            "parameters": [
                _asked(name, readable(name), "die" if name in function.sizes else "number")
                for name in function.parameters
            ],
            "inputs": [
                _asked(id, _full_label(id, rules), rules.library.values[id].kind, rules.values[id].given)
                for id in inputs
            ],
        }

    def _mark_rolls(self, text: ChapterTree) -> None:
        """A roll is offered above its odds and above the table of its outcomes."""
        for request, blocks in text.directives:
            subject = make_id(request.subject.partition("(")[0])
            functions = request.rules.library.functions.values() if request.name in ("odds", "table") else ()
            named = (one.id for one in functions if subject and subject in (one.id, one.outcomes))
            if blocks and (id := next((id for id in named if id in self._rolls), None)):
                blocks[0].set("data-roll", str(self._rolls[id]))


def _asked(id: str, label: str, kind: str, given: Value = None) -> dict[str, Any]:
    """What the player must say before a roll."""
    start = int(given) if isinstance(given, int) else 6 if kind == "die" else 0
    return {"id": id, "label": label, "kind": kind, "start": start}


def _full_label(id: str, rules: Rules) -> str:
    value = rules.values[id]
    is_part = value.owner in rules.values and value.role != "item"
    return f"{rules.values[value.owner].label} ({value.label})" if is_part else value.label


def _holds(blocks: list[Element], table: Element) -> bool:
    return any(outer in blocks for outer in (table, *table.iterancestors()))


def _rule_table(request: Request) -> Table | None:
    """The table of the rules that this line prints with its own die."""
    if request.name != "table" or {"roll", "where", "sort", "group"} & set(request.settings):
        return None
    library = request.rules.library
    table = library.tables.get(sources_in(request.rules).get(make_id(request.subject), ""))
    return table if table and len(table.default) == 1 and library.rolls(table.default[0]) else None


def _title_of(table: Element) -> str:
    """Its caption or the bold line above it, else the last heading."""
    block = table.getparent() if "scrolls" in table.getparent().classes else table
    above = block.getprevious()
    titles = [
        *table.findall("caption"),
        *([above] if above is not None and above.xpath("self::p[strong][not(text())]") else []),
    ]
    headings = table.xpath(f"preceding::*[{' or '.join(f'self::{tag}' for tag in HEADINGS)}][1]")
    return next((text_of(title) for title in (*titles, *headings)), "")


def _mark_leads(tables: list[RollTable], tree: BookTree, roll_word: str) -> None:
    """A row leads on to another table if it is only a link to it, or says to roll there."""
    numbers: dict[str, int] = {}
    for heading in (heading for text in tree.texts for heading in text.root.iter(*HEADINGS)):
        section = takewhile(lambda block: block.tag not in HEADINGS, heading.itersiblings())
        for number in (
            number for block in islice(section, 3) for number in block.xpath("descendant-or-self::*/@data-table")
        ):
            numbers.setdefault(f"#{heading.get('id')}", int(number))
    for _, cell in (key for table in tables for key in table.keys):
        links = (link for link in cell.getparent().iter("a") if link.get("href") in numbers)
        says_so = roll_word[:4].casefold() in text_of(cell.getparent()).casefold()
        leads = [numbers[link.get("href")] for link in links if says_so or text_of(link) == text_of(link.getparent())]
        if leads:
            cell.set("data-leads", json.dumps(leads))
