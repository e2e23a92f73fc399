"""Finds what is valid but almost surely mistyped."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from rulepress.diagnostics import Report, nearest
from rulepress.formula.library import Library
from rulepress.formula.lint import is_rolled_constant
from rulepress.formula.tree import Call, Column, Expr, Literal, Lookup, Name, walk
from rulepress.rules.model import NAME, Rules
from rulepress.schema.spec import GROUPS, RulesSpec

ALIKE = 0.87
ALIKE_ENTRIES = 0.85
_NUMERAL = re.compile(r"\d+|\b[ivx]+$")


def check_new_ids(base: RulesSpec, overlay: RulesSpec, report: Report) -> None:
    """An overlay that misspells an id adds a rule, and changes none."""
    for group in GROUPS:
        known = set(getattr(base, group))
        if group == "choices":
            known.add(NAME)
        entries = getattr(overlay, group)
        for id, entry in entries.items():
            close = get_close_matches(id, known - set(entries), n=1, cutoff=ALIKE)
            if close and id not in known and not entry.label and re.sub(r"\d", "", id) != re.sub(r"\d", "", close[0]):
                hint = f"Did you mean `{close[0]}`? If it is meant to be new, give it a `label`."
                report.warn(f"`{entry.key}` adds a new entry, and does not change `{close[0]}`", entry.key.at, hint)


def check_compared_results(formulas: Iterable[Expr], library: Library, report: Report) -> None:
    """Renaming a table's result leaves a formula that compares with the old words always false."""
    for node in (node for formula in formulas for node in walk(formula)):
        if not (isinstance(node, Call) and node.name in ("=", "!=", "has")):
            continue
        for one, other in (node.args, node.args[::-1]):
            if not isinstance(one, Lookup | Column) or library.tables[one.table].inline:
                continue
            cells = [row.cells[one.column] for row in library.tables[one.table].rows]
            results = [
                cell.value.lower() for cell in cells if isinstance(cell, Literal) and isinstance(cell.value, str)
            ]
            words = other.args if isinstance(other, Call) and other.name == "[]" else (other,)
            for word in words if len(results) == len(cells) else ():
                if (
                    isinstance(word, Literal)
                    and isinstance(word.value, str)
                    and word.value.lower() not in ("", *results)
                ):
                    hint = (
                        nearest(word.value, results, "results") + " An edition that renames one must change this too."
                    )
                    report.warn(f"the table `{one.table}` never gives “{word.value}”", word.at or node.at, hint)


def check_compared_entries(formulas: Iterable[Expr], rules: Rules, report: Report) -> None:
    """Only a near miss is doubted, since a player may write in an entry that the list lacks."""
    for node in (node for formula in formulas for node in walk(formula)):
        if not (isinstance(node, Call) and node.name in ("=", "!=", "has")):
            continue
        for one, word in (node.args, node.args[::-1]):
            choice = rules.values.get(one.id) if isinstance(one, Name) else None
            if not (choice and choice.table and isinstance(word, Literal) and isinstance(word.value, str)):
                continue
            names = {name.lower(): name for name in rules.library.tables[choice.table].result_names}
            typed = word.value.lower()
            close = get_close_matches(typed, names, n=1, cutoff=ALIKE_ENTRIES)
            if close and _NUMERAL.sub("", typed).strip() != _NUMERAL.sub("", close[0]).strip():
                hint = (
                    f"Did you mean `{names[close[0]]}`? "
                    "If only another playbook or genre has that entry, move this formula to its file."
                )
                report.warn(f"`{choice.id}` has no entry “{word.value}”", word.at or node.at, hint)


def check_shared_rolls(rules: Rules, report: Report) -> None:
    """With `roll: usual`, where that is a constant, every score of a character is the same."""
    takers: dict[str, str] = {}
    for id, entry in rules.values.items():
        rule = rules.library.values[id].written
        if entry.group != "attribute" or entry.role != "main" or not rule:
            continue
        for name in rules.library.uses(rule):
            if is_rolled_constant(name, rules.library) and takers.setdefault(name, id) != id:
                message = f"`{name}` is rolled once for a character, so several attributes share that one roll"
                hint = "To roll it each time, move it to `functions`. To share one roll, move it to `derived`."
                report.warn(message, rule.at, hint)
