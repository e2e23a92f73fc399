"""Compiles how a choice is ticked on the sheet: as a checklist, as tiles, or with several marks."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING

from rulepress.diagnostics import fault, nearest
from rulepress.formula.display import display
from rulepress.formula.library import Variable
from rulepress.formula.tree import Call, Literal, Name
from rulepress.formula.values import Value, make_id, show
from rulepress.rules.rows.table import Rows
from rulepress.rules.types.checklist import CHECKLIST_SHOWS, ChecklistType
from rulepress.rules.types.marks import MarksType
from rulepress.schema.spec import ChoiceSpec
from rulepress.source import limits
from rulepress.source.yaml import Text, text_at

if TYPE_CHECKING:
    from rulepress.rules.compile.declarations import ValueMaker

MOST_MARKS = 4
USUAL_TILES_ACROSS = 5


def is_ticked(spec: ChoiceSpec, table: Rows) -> bool:
    """A grid has a tile for each entry, unless it is a list of slots, which are pockets."""
    if (spec.across or spec.links) and (spec.show != "grid" or spec.slots or spec.size):
        hint = "They suit `show: grid`, with no `slots` or `size`."
        raise fault(f"`{spec.key}` has no tiles for `across` and `links`", spec.key.at, hint)
    if spec.show != "grid":
        return spec.show in CHECKLIST_SHOWS
    can_be_ticked = len(table.rows) <= limits.SLOTS and all(isinstance(row.cells[0], Literal) for row in table.rows)
    return bool(spec.across or spec.links) or (can_be_ticked and not (spec.slots or spec.size or spec.points))


def tick_off(maker: "ValueMaker", variable: Variable, spec: ChoiceSpec, table: Rows, given: tuple[Value, ...]) -> None:
    """Gives each entry a box on the sheet."""
    if spec.menu:
        raise fault(f"`{spec.key}` cannot be a menu as well", spec.key.at, "Remove `menu` or `show`.")
    names = []
    for row in table.rows:
        if not isinstance(row.cells[0], Literal):
            hint = "Give it a plain name, and put the dice or the formula in its `text`."
            raise fault(f"`{row.printed[0]}` is rolled or worked out, so it cannot be ticked", row.at, hint)
        if row.cells[0].value is not None:
            names.append(show(row.cells[0].value))
    boxes = ChecklistType.of(names, given, variable.kind == "list", spec.key)
    if spec.show == "grid":
        names = list(dict.fromkeys(names))
        across = spec.across or _usual_across(len(names))
        boxes = replace(boxes, across=across, links=tuple(_links(spec, table, names, across)))
    picks = "" if given or spec.points else "1"
    if spec.pick:
        picks = display(maker.compiler.formula(spec.pick), maker.library)
    maker.refine(variable.id, type=boxes, show=spec.show, picks="" if picks == "0" else picks)
    maker.refine(variable.id, menu=(), slots=spec.slots or spec.lines or 0, lines=1)


def _usual_across(tiles: int) -> int:
    """The most that leave the fewest gaps in the last row."""
    counts = range(min(tiles, USUAL_TILES_ACROSS), min(tiles, 3) - 1, -1)
    return min(counts, key=lambda across: math.ceil(tiles / across) * across - tiles)


def _links(spec: ChoiceSpec, table: Rows, names: list[str], across: int) -> Iterator[tuple[str, str]]:
    def place(word: Text) -> int:
        if not (row := table.row_giving(str(word))) or not isinstance(row.cells[0], Literal):
            raise fault(f"`{spec.key}` has no entry `{word}` to link", word.at, nearest(word, names, "entries"))
        return names.index(show(row.cells[0].value))

    for path in spec.links or ():
        if len(path) == 1:
            raise fault(f"`{path[0]}` is linked to nothing", path[0].at, "Write each link as a list: [Lair, Vault].")
        for start, end in pairwise(path):
            if table.hides(start) or table.hides(end):
                continue
            first, second = sorted((place(start), place(end)))
            if second - first != across and not (second - first == 1 and second % across):
                hint = f"A line joins neighbours. The tiles stand in the order of the list, {across} in a row."
                raise fault(f"`{start}` is not next to `{end}` in the grid", end.at, hint)
            yield names[first], names[second]


def declare_marks(maker: "ValueMaker", id: str, spec: ChoiceSpec) -> dict[str, ChoiceSpec]:
    """Declares the whole. Gives the choice that each mark is, by id."""
    marks = {f"{id}_{name}": mark.key for name, mark in spec.marks.items()}
    maker.declare(id, spec, partial(_all_marked, maker, id, spec, marks), group="choice", calculated=True)
    choices: dict[str, ChoiceSpec] = {}
    for choice, mark in zip(marks, spec.marks.values(), strict=True):
        keys: dict[str, object] = {"marks": {}, "show": "checklist", "description": None}
        if choices:
            keys["given_"] = None
        if choices and not (mark.where or spec.prefer):
            # A pre-rolled character's rival is not its friend, though a player may tick both.
            others = ", ".join(f"character.{other}" for other in choices)
            keys["prefer"] = text_at(f"if(has([{others}], entry.name), 0, 1)", mark.key.at)
        if mark.points:
            keys["pick"] = None
        keys |= mark.given() | {"key": text_at(f"{spec.key} {mark.key}", mark.key.at), "label": mark.label or mark.key}
        if mark.where and spec.where:
            keys["where"] = text_at(f"({spec.where}) and ({mark.where})", mark.where.at)
        choices[choice] = spec.with_keys(**keys)
    return choices


def _all_marked(maker: "ValueMaker", id: str, spec: ChoiceSpec, marks: dict[str, Text]) -> Variable:
    if spec.show not in (None, "checklist"):
        raise fault(f"`{spec.key}` has `marks`, so it is a checklist", spec.key.at, "Write `show: checklist`.")
    if not 2 <= len(marks) <= MOST_MARKS:
        raise fault(f"`{spec.key}` needs from 2 to {MOST_MARKS} different marks", spec.key.at, "Change `marks`.")
    maker.refine(id, type=MarksType(tuple(marks)))
    chosen = tuple(maker.compiler.link(Name(choice, at=mark.at)) for choice, mark in marks.items())
    rule = Call("[]", chosen[:1], at=spec.key.at)
    for marked in chosen[1:]:
        new = Call("without", (Call("[]", (marked,)), rule), at=spec.key.at)
        rule = Call("[]", (rule, new), at=spec.key.at)
    table = maker.library.origin(chosen[0])
    members = {make_id(mark): choice for choice, mark in marks.items()}
    drawn_from = table.id if table else ""
    return Variable(
        id=id, label=spec.name, rule=rule, written=rule, kind="list", members=members, drawn_from=drawn_from
    )
