"""Tells a slip of the pen from an entry that a player has made up."""

import re
from collections.abc import Collection, Iterator, Mapping
from difflib import SequenceMatcher

from rulepress.diagnostics import Position, Problem, Report, fault
from rulepress.formula.library import Table
from rulepress.formula.operations import items
from rulepress.formula.tree import Column, Expr, Literal, Name, walk
from rulepress.formula.values import Value, make_id
from rulepress.rules.dependencies import Dependencies
from rulepress.rules.model import NAME, Rules
from rulepress.rules.rows.table import Rows

ALIKE = 0.8
LONGEST_NAME = 80
_NUMERALS = re.compile(r"\d+|(?<![^\W_])[ivx]+$")


def check_write_ins(
    rules: Rules,
    values: Mapping[str, Value],
    places: Mapping[str, Position | None],
    insisted: Collection[str],
    report: Report,
) -> None:
    """A name that is nearly an entry's is an error. Any other that no list has is told which sums leave it out."""
    meant = set(map(make_id, insisted))
    for id, value in values.items():
        table = rules.library.origin(Name(id))
        if id == NAME or not table or rules.values[id].calculated:
            continue
        whole = table.holder() if isinstance(table, Rows) else table
        names = (name for name in items([value]) if isinstance(name, str) and name)
        unlisted = [
            name for name in names if not (whole.row_giving(name) or whole.hides(name) or make_id(name) in meant)
        ]
        unlisted = [name for name in unlisted if make_id(name) not in _words_of(rules)] if unlisted else []
        for name in unlisted:
            if (near := _near(name, whole)) and _matters(rules, id, whole):
                insist = "list it under `write_ins`" if places else "give it to `--write-in` too"
                hint = f"Did you mean `{near}`? If it is meant as typed, {insist}."
                raise fault(f"`{rules.values[id].label}` has no entry `{name}`", places.get(id), hint)
            if labels := _left_out_of(rules, id, values):
                message = f"`{name}` is written in, so nothing of it is counted in {', '.join(labels)}"
                hint = "Set those yourself, or add it to the list. To leave it so, name it under `write_ins`."
                report.extend([Problem("warning", message, places.get(id), hint, "write-ins", is_advice=True)])


def _near(name: str, table: Table) -> str | None:
    """`Rope, 50 ft` and `Potion II` are no slips for `Rope` and `Potion I`."""
    typed, likeness = make_id(name[:LONGEST_NAME]), {}
    for entry in table.result_names:
        listed = make_id(entry[:LONGEST_NAME])
        if f"_{listed}_" in f"_{typed}_" or _NUMERALS.sub("", typed) == _NUMERALS.sub("", listed):
            continue
        ratio = SequenceMatcher(None, typed, listed).ratio()
        likeness[entry] = max(ratio, ALIKE) if ratio > 0.7 and sorted(typed) == sorted(listed) else ratio
    best = max(likeness, key=likeness.__getitem__, default=None)
    return best if best and likeness[best] >= ALIKE else None


def _words_of(rules: Rules) -> set[str]:
    """The ids of all the words that the rules themselves can put in a value, such as a class's starting gear."""
    library = rules.library
    formulas = [variable.rule for variable in library.values.values() if variable.rule]
    formulas += [cell for table in library.tables.values() for row in table.rows for cell in row.cells]
    formulas += [gain.amount for advancement in rules.steps.advancement.values() for gain in advancement.gains]
    literals = (node.value for formula in formulas for node in walk(formula) if isinstance(node, Literal))
    return {make_id(word) for word in items(list(literals)) if isinstance(word, str) and len(word) <= LONGEST_NAME}


def _matters(rules: Rules, id: str, table: Table) -> bool:
    """In a plain list that no rule reads, such as one of mottoes, a player's own version loses nothing."""
    if isinstance(table, Rows) and any(field.role == "result" for field in table.fields.values()):
        return True
    dependencies = Dependencies(rules.library, rules.steps.deals)
    return any(id in dependencies.read_by(other) for other in rules.library.values)


def _left_out_of(rules: Rules, id: str, given: Collection[str]) -> list[str]:
    """The labels of the values that look a column of its entries up, and that the character does not set itself."""
    labels = []
    for other, info in rules.values.items():
        rule = rules.library.values[other].rule
        is_shown = info.group != "choice" and not {other, info.owner} & rules.hidden
        if (
            rule
            and is_shown
            and other not in given
            and any(id in rules.library.inputs(one) for one in _looked_up(rule))
        ):
            labels.append(rules.library.values[other].label)
    return labels


def _looked_up(formula: Expr) -> Iterator[Expr]:
    return (node.target for node in walk(formula) if isinstance(node, Column))
