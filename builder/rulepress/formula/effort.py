"""Counts the work that a formula takes, so that too much is refused quickly and the same way on any machine."""

from dataclasses import dataclass

from rulepress.formula.library import Table
from rulepress.formula.values import Value
from rulepress.source import limits


@dataclass
class Effort:
    """Steps spent on exact odds, which the odds within odds share."""

    limit: int = limits.ODDS_STEPS
    spent: int = 0


def lookup_steps(table: Table) -> int:
    return 0 if table.listed else table.span_count // 4


def result_steps(value: Value) -> int:
    if isinstance(value, str | tuple):
        return len(value) // (2 if isinstance(value, tuple) else 100)
    return max(value.numerator.bit_length(), value.denominator.bit_length()) // 200 if value else 0
