"""Finds what is valid but almost surely mistyped. One letter off is an error, and a looser likeness a warning."""

import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher, get_close_matches
from pathlib import PurePath

from rulepress.diagnostics import Position, Problem, Report, nearest
from rulepress.formula.library import OUTCOME, Library, Table
from rulepress.formula.lint import added_constants, lint_formula
from rulepress.formula.members import WITHHELD
from rulepress.formula.pool_links import sources
from rulepress.formula.tree import (
    Call,
    Column,
    Expr,
    FaceColumn,
    FacedDice,
    Hand,
    Literal,
    Lookup,
    Name,
    Successes,
    walk,
)
from rulepress.formula.values import Labelled, read_number, show
from rulepress.rules.model import NAME, Rules
from rulepress.schema.spec import GROUPS, RulesSpec

ALIKE = 0.87
ALIKE_ENTRIES = 0.85
_NUMERAL = re.compile(r"\d+|\b[ivx]+$")


def _is_one_letter_off(typed: str, meant: str) -> bool:
    """One is missing, added or wrong, or two have changed places."""
    if sorted(typed) == sorted(meant):
        return True
    edits = [edit for edit in SequenceMatcher(None, typed, meant).get_opcodes() if edit[0] != "equal"]
    return sum(max(end - start, to_end - to_start) for _, start, end, to_start, to_end in edits) == 1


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
                # `save_a` and `save_b` are two things.
                is_series = re.sub(r"_.$", "", id) == re.sub(r"_.$", "", close[0])
                tell = report.error if _is_one_letter_off(id, close[0]) and not is_series else report.warn
                tell(f"`{entry.key}` adds a new entry, and does not change `{close[0]}`", entry.key.at, hint)


def _compared_words(formulas: Iterable[Expr]) -> Iterator[tuple[Expr, Literal, str]]:
    """Each typed word that is compared with something, and that something."""
    for node in (node for formula in formulas for node in walk(formula)):
        if isinstance(node, Successes):
            sides: tuple[Expr, ...] = (node.pool, node.target)
        elif isinstance(node, Call) and node.name in ("=", "!=", "has"):
            sides = node.args
        else:
            continue
        for one, other in (sides, sides[::-1]):
            for word in other.args if isinstance(other, Call) and other.name == "[]" else (other,):
                if isinstance(word, Literal) and isinstance(word.value, str) and word.value not in ("", WITHHELD):
                    yield one, word, word.value


def _columns_of(expr: Expr, library: Library) -> list[tuple[Table, int]]:
    """Where all the results of a formula come from, if that is plain."""
    columns: list[tuple[str, int]] = []
    for source in sources(expr, library):
        match source:
            case Lookup() | Column() if not library.tables[source.table].inline:
                columns.append((source.table, source.column))
            case FaceColumn():
                columns += source.columns
            case FacedDice() | Hand():
                columns.append((source.table, 0))
            case _:
                return []
    return [(library.tables[id], column) for id, column in columns]


def check_compared_results(formulas: Iterable[Expr], library: Library, report: Report) -> None:
    """Renaming a table's result leaves a formula that compares with the old words always false."""
    for one, word, typed in _compared_words(formulas):
        columns = _columns_of(one, library)
        cells = [row.cells[column] for table, column in columns for row in table.rows]
        values = [cell.value for cell in cells if isinstance(cell, Literal) and not isinstance(cell.value, tuple)]
        results = [show(value).lower() for value in values if isinstance(value, str | Labelled)]
        if not results or len(values) < len(cells) or typed.lower() in results or read_number(typed) is not None:
            continue
        table = columns[0][0]
        is_typo = len(typed) > 3 and any(_is_mistyped(typed.lower(), result) for result in results)
        names_outcome = table.computed and OUTCOME in table.columns
        message = f"the {'roll' if names_outcome else 'table'} `{table.id}` never gives “{typed}”"
        hint = f"{nearest(typed, results, 'results')} An edition that renames one must change this too."
        # A genre may well lack a result. An edition's new rows more likely rename it.
        is_renamed = _is_in_edition(table.rows[0].at) and not _is_in_edition(word.at)
        tell = report.error if is_typo or names_outcome or is_renamed else report.warn
        tell(message, word.at or one.at, hint)


def _is_in_edition(at: Position | None) -> bool:
    return bool(at and PurePath(at.file).parent.name == "editions")


def doubts_about(formula: Expr, library: Library) -> list[Problem]:
    """Of a formula that is no part of the rules, as in a chapter."""
    report = Report()
    report.extend(lint_formula(formula, library))
    check_compared_results([formula], library, report)
    return report.problems


def _is_mistyped(typed: str, meant: str) -> bool:
    """`Level 2` is no slip for `Level 1`, nor `Ghoul` for `Ghost`."""
    is_alike = SequenceMatcher(None, typed, meant).ratio() >= ALIKE_ENTRIES or sorted(typed) == sorted(meant)
    return is_alike and _is_one_letter_off(typed, meant) and _without_numerals(typed) != _without_numerals(meant)


def _without_numerals(name: str) -> str:
    return _NUMERAL.sub("", name).strip()


def check_compared_entries(formulas: Iterable[Expr], rules: Rules, report: Report) -> None:
    """Only a near miss is doubted, since a player may write in an entry that the list lacks."""
    for one, word, typed in _compared_words(formulas):
        choice = rules.values.get(one.id) if isinstance(one, Name) else None
        if not (choice and choice.table):
            continue
        names = {name.lower(): name for name in rules.library.tables[choice.table].result_names}
        close = get_close_matches(typed.lower(), names, n=1, cutoff=ALIKE_ENTRIES)
        if close and _without_numerals(typed.lower()) != _without_numerals(close[0]):
            hint = (
                f"Did you mean `{names[close[0]]}`? "
                "If only another playbook or genre has that entry, move this formula to its file."
            )
            tell = report.error if _is_mistyped(typed.lower(), close[0]) else report.warn
            tell(f"`{choice.id}` has no entry “{typed}”", word.at or one.at, hint)


def check_shared_rolls(rules: Rules, report: Report) -> None:
    """With `roll: usual`, where that is a constant, every score of a character is the same."""
    takers: dict[str, str] = {}
    for id, info in rules.values.items():
        rule = rules.library.values[id].written
        if info.group != "attribute" or info.role != "main" or not rule:
            continue
        for name in added_constants(rule, rules.library):
            if takers.setdefault(name, id) != id:
                message = f"`{name}` is rolled once for a character, so several attributes share that one roll"
                hint = "To roll it each time, move it to `functions`. To share one roll, move it to `derived`."
                report.error(message, rule.at, hint)
