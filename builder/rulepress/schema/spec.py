"""The keys that hold rules, as a file gives them."""

import re
from typing import Annotated, Literal

from rulepress.diagnostics import fault
from rulepress.formula.values import NO
from rulepress.schema.advancement import AdvancementSpec
from rulepress.schema.collections import MISPLACED, CollectionSpec, EntryFieldSpec, EntryFormulaSpec
from rulepress.schema.paper import Orientation, Paper, parse_paper
from rulepress.schema.rolls import LineSpec, Outcomes
from rulepress.schema.shapes import (
    SCALAR,
    SCALARS,
    ById,
    Entries,
    Flag,
    Shape,
    Spec,
    WordList,
    Words,
    WordsOrList,
    about,
    entries,
    one_of,
    text_of,
    texts_of,
    whole,
)
from rulepress.schema.sheet_map import SectionMap, maps_of
from rulepress.schema.sheet_places import PlaceSpec
from rulepress.schema.value_types import FIELD_TYPES, SHOWS
from rulepress.source import limits
from rulepress.source.yaml import Map, Node, Seq, Text

GROUPS = ("constants", "functions", "attributes", "derived", "choices", "fields", "budgets", "tables", "rolls")
Room = Annotated[int | None, whole(1, limits.SLOTS)]
Strokes = Annotated[int | None, whole(2, 4)]
Rows = Annotated[Node | None, Shape(lambda node: node, {"type": ["array", "object"]})]
Marks = Annotated[str | None, one_of("dots", "boxes")]
RowNames = Annotated[Node | None, Shape(lambda node: node, {"type": ["integer", "string", "array", "object"]})]


def _arrays(node: Node) -> tuple[tuple[Text, ...], ...]:
    if isinstance(node, Seq) and any(isinstance(item, Seq) for item in node):
        return tuple(map(texts_of, node))
    return (texts_of(node),)


def _swaps(node: Node) -> Text:
    if not re.fullmatch(r"[0-9]{1,3}|any", text_of(node)):
        raise fault(f"`swaps` cannot be `{node}`", node.at, "Give a number such as 1, or `any`.")
    return text_of(node)


Arrays = Annotated[
    tuple[tuple[Text, ...], ...] | None, Shape(_arrays, {"anyOf": [SCALAR, {"type": "array", "items": SCALARS}]})
]
Swaps = Annotated[Text | None, Shape(_swaps, {"type": ["integer", "string"]})]


def _units(node: Node) -> dict[Text, Text]:
    if not isinstance(node, Map):
        raise fault("`units` takes each unit with what it is worth", node.at, "Write `units: {gp: 1, sp: 1/10}`.")
    return {unit: text_of(worth) for unit, worth in node.items()}


Units = Annotated[dict[Text, Text], Shape(_units, {"type": "object", "additionalProperties": SCALAR})]


def readable(key: str) -> str:
    """A key typed as an id reads as words: `base_pay` is "Base pay". Dice stay as typed."""
    if re.fullmatch(r"\d*d(\d+|%)", key):
        return str(key)
    return key.replace("_", " ").capitalize() if key.islower() else str(key)


class Named(Spec):
    label: Words = about("The printed name. The id stays that of the key.")
    description: Words = about("A line that says what it is for.")
    unit: Words = about("Printed after the value.")

    @property
    def name(self) -> str:
        return str(self.label or readable(self.key))


class ConstantSpec(Named):
    SHORT, RIVALS = "formula", ("formula", "text")

    formula: WordsOrList = about("A number, dice, a formula of other constants, or a list.")
    text: Words = about("Text, kept as typed.")


class FormulaSpec(Named):
    SHORT = "formula"

    formula: Words = about("The formula that gives the result.")


class FunctionSpec(FormulaSpec):
    let: Entries[LineSpec] = entries("Names for rolls and sums. Each line may use those above it.")
    text: Words = about("How a book prints it, with its parameters in {{ }}.")


class RollSpec(Named):
    SHORT, CORE = "roll", ("roll", "let")

    let: Entries[LineSpec] = entries("Names for rolls and sums. Each line may use those above it.")
    roll: Words = about("The formula that is rolled.")
    outcomes: Outcomes = about("The table that reads the total, or each outcome with its condition.")
    text: Words = about("How a book prints it, with its parameters in {{ }}.")


class Limited(Named):
    min: Words = about("The lowest value, as a formula.")
    max: Words = about("The highest value, as a formula.")
    signed: Flag = about("Print a plus sign before a positive number.")


class AspectSpec(Limited, FormulaSpec):
    type: Annotated[str | None, one_of("number", "die", "text", "list", "tick")] = about("Usually found by itself.")
    fraction: Flag = about("The value may be a fraction.")


class Raising(Spec):
    raises: Words = about(
        "A number raises each value that this names. `yes` raises those that its entry has a column for."
    )


class ItemSizesSpec(Spec):
    items: Words = about("The table or collection that the items of this list are found in.")
    size: Words = about("How many slots an item takes, as a formula of its entry. Adds <id>_used.")


class DerivedSpec(AspectSpec, Raising, ItemSizesSpec):
    track: Flag = about("Spent and regained in play: adds <id>_current.")
    slots: Room = about("Lines on the sheet for a list.")
    show: Annotated[str | None, one_of("grid")] = about("How the sheet draws a list.")
    lines: Room = about("Lines on the sheet for text.")


class AttributeSpec(Limited):
    SHORT = "roll"

    roll: Words = about("The formula for a starting score.")
    plus: Words = about("Added to the score after it is rolled, dealt or bought, as a formula.")
    derived: Annotated[dict[str, AspectSpec], ById(or_no=True)] = entries("Values worked out from `score`, or `no`.")
    track: Flag = about("Spent and regained in play: adds <id>_current.")
    type: Annotated[str | None, one_of("number", "die")] = about("`die` prints 8 as d8.")
    show: Marks = about("Draw the score on the sheet as dots or boxes to fill in.")
    boxes: Words = about("How many dots or boxes: a number or a constant. `max` unless given.")


class EveryAttributeSpec(AttributeSpec):
    RIVALS = ("roll", "array", "points")

    array: Arrays = about("Scores to share out among the attributes that have no roll, or several such lists.")
    swaps: Swaps = about("How many times two rolled scores may change places, or `any`. It follows `best_first`.")
    best_first: WordsOrList = about("The attributes that take the highest scores: a list, or a formula for one.")
    points: Words = about("Points to buy scores with.")
    cost: Words = about("The whole price of a `score`.")


class TableSpec(Named):
    RIVALS = ("rows", "over", "from")

    title: Words = about("Printed above the table.")
    columns: Annotated[dict[str, FormulaSpec], ById(headings=True)] = entries(
        "The headings, keys first. In a computed table, each heading with its formula."
    )
    rows: Rows = about("Results by range or word, or a plain list, which is numbered.")
    roll: Words = about("The dice that give the key when a call has none.")
    by: WordList = about("The values that give the keys when a call has none.")
    keys_: Annotated[int | None, whole(1, 4)] = about("How many keys a row has.", "keys")
    over: Annotated[Node | None, Shape(lambda node: node, {"type": "object"})] = about(
        "Makes a computed table: a name, and the range that it runs over."
    )
    merge: Flag = about("Join equal neighbours of a computed table into ranges.")
    from_: Words = about("A spreadsheet that holds the headings and rows: .csv, .xlsx or .ods.", "from")
    fields: Entries[EntryFieldSpec] = entries("A label, unit or type for the columns that need one.")
    derived: Entries[EntryFormulaSpec] = entries("Columns that follow from a row's others.")
    layout: Words = about("How a row is printed as an entry or a card: Markdown with {{ }}, or a file of it.")
    line: Words = about("How a row is told in one line: Markdown with {{ }}.")
    require: WordList = about("Conditions that every row must meet.")

    @classmethod
    def advice(cls, key: Text, node: Node) -> str:
        return MISPLACED.get(key) or super().advice(key, node)

    @property
    def name(self) -> str:
        return str(self.title or super().name)


class InnerTableSpec(Spec):
    """A result that is itself rolled for."""

    RIVALS = ("table", "from", "rows")

    table: Words = about("The table to roll on, which may be this very one.")
    times: Words = about("How often to roll, as a formula.")
    from_: Rows = about("A list to choose from.", "from")
    rows: Rows = about("Results by range.")
    roll: Words = about("The dice for the rows.")


class MarkSpec(Spec):
    """What it does not say, it takes from its choice."""

    label: Words = about("The printed name. The id stays that of the key.")
    where: Words = about("Which entries may have this mark, as a formula of `entry.…` and `character.…`.")
    pick: Words = about("How many have it, as a formula.")
    points: Words = about("How much there is to buy it with, as a formula.")
    cost: Words = about("The price of an entry, as a formula of it.")
    given_: WordsOrList = about("Entries that have it from the start.", "given")


class ChoiceSpec(Named, Raising):
    SHORT, RIVALS = "from", ("from", "table", "collection")

    from_: Rows = about("The list to choose from, whose entries may bring values. Or another value.", "from")
    table: Words = about("A table to choose from.")
    collection: Words = about("A collection to choose from.")
    where: Words = about("Which of its entries, as a formula of `entry.…` and `character.…`.")
    needs: Words = about("The entries of this choice that an entry needs first, as a formula of it.")
    pick: Words = about("How many to choose, as a formula, or `all` for every entry that is open.")
    repeats: Words = about("`yes` if an entry may be taken more than once, or how often, as a formula of it.")
    without: Words = about("What is had already, and so is not picked, as a formula.")
    weight: Words = about("How likely an entry is beside the others, as a formula of it.")
    prefer: Words = about("A formula of an entry. Pre-rolled characters take those for which it is highest.")
    points: Words = about("How much there is to buy entries with, as a formula.")
    cost: Words = about("The price of an entry, as a formula of it.")
    size: Words = about("How many slots an entry takes, as a formula of it. Adds <id>_used.")
    menu: Flag = about("Offer the list as a menu on the sheet.")
    lines: Room = about("Lines on the sheet.")
    slots: Room = about("Lines on the sheet for several picks. Under a checklist, lines for what it lacks.")
    show: Annotated[str | None, one_of("checklist", "options", "grid")] = about(
        "`checklist` prints each entry with a tick box and its `text`, `options` the names in a line, `grid` tiles."
    )
    marks: Entries[MarkSpec] = entries("For a checklist: a box for each beside every entry. Each adds <id>_<mark>.")
    across: Annotated[int | None, whole(1, 8)] = about("For a grid: how many tiles stand in a row.")
    links: Arrays = about("For a grid: lists of entries, each of which is joined to the next by a line.")
    given_: WordsOrList = about("Entries that every character has, besides those picked.", "given")

    @property
    def is_several(self) -> bool:
        return bool(self.pick or self.points)

    @property
    def is_repeating(self) -> bool:
        return (self.repeats or NO[0]).lower() not in NO


class ColumnSpec(ChoiceSpec, Limited):
    """A column of a field of rows: typed in, chosen from a list, or worked out."""

    SHORT = "formula"

    formula: Words = about("Works the cell out. It may name the other columns, and `row`.")
    type: Annotated[str | None, one_of("text", "number", "die", "tick", "track")] = about("What is written in.")
    fraction: Flag = about("The value may be a fraction.")
    start: WordsOrList = about("What a pre-rolled character has: a formula for each row, or a list to deal out.")
    boxes: Words = about("Boxes for a track: a number or a constant.")
    ticks: Strokes = about("How many strokes fill a box of a track.")
    show: Annotated[str | None, one_of(*FIELD_TYPES["track"])] = about("How the sheet draws a track or a tick.")
    hide: Flag = about("Leave the column off the sheet. Formulas can still use it.")

    @property
    def is_chosen(self) -> bool:
        return any(self.given().get(self.spellings()[key]) is not None for key in self.RIVALS)

    @property
    def is_marked(self) -> bool:
        """Is ticked, not written."""
        return self.type in ("tick", "track") or bool(self.boxes or self.ticks or self.show)


LOOKS = {
    "clock": "Write `type: track, boxes: 6, show: clock`.",
    "dots": "Write `type: track, boxes: 4, show: dots`.",
    "meter": "Write `type: track, min: -3, max: 5`.",
    "progress": "Write `type: track, boxes: 10, ticks: 4`.",
    "grid": "Write `type: list, slots: 6, show: grid`.",
    "checklist": "Put it under `choices`, with `show: checklist`.",
    "checkbox": "Write `type: tick`.",
    "image": "Write `type: picture`.",
    "table": "Write `type: rows`.",
}
"""What an author may take for a field's type, and how to get it."""


class FieldSpec(Limited, ItemSizesSpec):
    SHORT, RIVALS = "type", ("rows", "names")

    type: Annotated[str | None, one_of(*FIELD_TYPES, instead=LOOKS)] = about("What is written in.")
    start: WordsOrList = about("What a pre-rolled character has here: a formula or a list.")
    lines: Room = about("Lines on the sheet for text.")
    slots: Words = about("Lines on the sheet for a list: a number or a constant.")
    boxes: Words = about("Boxes on the sheet for a track: a number or a constant.")
    ticks: Strokes = about("How many strokes fill a box of a track. Its value counts strokes.")
    show: Annotated[str | None, one_of(*SHOWS)] = about(
        "How the sheet draws it: a track as dots, a clock or a meter, a list as a grid."
    )
    given_: WordsOrList = about("What is there from the start, on the blank sheet too.", "given")
    rows: RowNames = about("For the type `rows`: how many, or their names.")
    names: Rows = about("The names of the rows. Each may give a column its own formula.")
    columns: Entries[ColumnSpec] = entries("For the type `rows`: each column, typed in, chosen or worked out.")
    headings: Flag = about("For the type `rows`: `no` leaves the columns' headings off the sheet.")
    row_names: Flag = about("For the type `rows`: `no` leaves the rows' names off the sheet.")


class BudgetItemSpec(Named):
    SHORT = "given"

    given_: Words = about("The level that is there from the start, and costs nothing: 2, 20% or a formula.", "given")
    where: Words = about("What must hold for points to be spent on it.")
    derived: Annotated[dict[str, AspectSpec], ById(or_no=True)] = entries("Values worked out from `score`, or `no`.")


class BudgetSpec(Named):
    RIVALS, CORE = ("steps", "max"), ("points",)

    points: Words = about("How much there is to spend, as a formula.")
    over: Entries[BudgetItemSpec] = entries("What it is spent on. Each item becomes a value.")
    shares: Words = about("In place of `over`: another budget, whose items these points are spent on first.")
    where: Words = about("Which items points may be spent on, as a formula of `entry.name`.")
    derived: Annotated[dict[str, AspectSpec], ById(or_no=True)] = entries("Values worked out from each item's `score`.")
    steps: WordList = about("Names for the levels 0, 1, 2 and so on.")
    max: Words = about("The highest level, as a formula.")
    cost: Words = about("The whole price of the level `score`.")
    show: Marks = about("Draw each level on the sheet as dots or boxes to fill in.")
    boxes: Words = about("How many dots or boxes: a number or a constant. The highest level unless given.")


class SectionSpec(Named):
    SHORT = "values"

    values: WordList = about("The ids of the values in this section.")
    tables: WordList = about("Tables to print here.")
    text: Words = about("A reminder. It may use emphasis, lists and {{ }}.")
    width: Annotated[Literal["column", "full"] | None, one_of("column", "full")] = about("One column, or the page.")


class SheetSpec(Spec):
    RIVALS = ("layout", "artwork")

    sections: Entries[SectionSpec] = entries("The sections in order, each with its values.")
    hide: WordList = about("Values, tables and standard sections to leave off the sheet.")
    paper: Annotated[Paper | None, Shape(lambda node: parse_paper(text_of(node), node.at), SCALAR)] = about(
        "The sheet's own paper, if not the book's."
    )
    density: Annotated[str | None, one_of("roomy", "normal", "snug", "dense")] = about(
        "How tightly the sheet is set. Unless told, it is the airiest that fits."
    )
    orientation: Annotated[Orientation | None, one_of("portrait", "landscape")] = about("How the page is turned.")
    layout: Annotated[tuple[SectionMap, ...] | None, Shape(maps_of, SCALARS)] = about(
        "For each page, a map of its sections: a line of ids for each row."
    )
    artwork: WordList = about("Your own drawing of the sheet, as PDF, SVG or PNG; a list for several pages.")
    place: Entries[PlaceSpec] = entries("Where each value stands on the artwork: [left, top, width, height] in mm.")


class RulesSpec(Spec):
    constants: Entries[ConstantSpec] = entries("Named numbers, dice and text.")
    functions: Annotated[dict[str, FunctionSpec], ById(signatures=True)] = entries("Formulas as `name(a, b): …`.")
    every_attribute: EveryAttributeSpec | None = about("What all attributes share.")
    attributes: Entries[AttributeSpec] = entries("A character's scores.")
    derived: Entries[DerivedSpec] = entries("Values that follow from others.")
    tables: Entries[TableSpec] = entries("Tables to look up, roll on and print.")
    collections: Entries[CollectionSpec] = entries("Lists of things, such as spells, monsters or gear.")
    choices: Entries[ChoiceSpec] = entries("Values chosen from a list.")
    fields: Entries[FieldSpec] = entries("What a player writes in.")
    budgets: Entries[BudgetSpec] = entries("Points spent over a list.")
    rolls: Annotated[dict[str, RollSpec], ById(signatures=True)] = entries("Named rolls as `name(a, b): …`.")
    advancement: Entries[AdvancementSpec] = entries("How a character grows, under the field that counts the advances.")
    units: Units = entries("What each unit is worth, such as {gp: 1, sp: 1/10}, so that `5 sp` is a number.")
    require: WordList = about("Conditions that a pre-rolled character must meet.")
    sheet: SheetSpec | None = about("How the character sheet is arranged.")
    remove: WordList = about("Paths to delete from the rules beneath, such as `attributes.<id>`.")
