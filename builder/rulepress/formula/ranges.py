"""The keys of table rows: words, numbers and ranges as people type them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from math import inf
from typing import TypeAlias

from rulepress.diagnostics import Position, fault
from rulepress.formula.values import Number, Value, read_number, show, typeset

Span: TypeAlias = tuple[Number | float, Number | float]

_NUMBER = r"([+-]?[0-9]{1,15}(?:\.[0-9]{1,9}|/[1-9][0-9]{0,8})?)"
_BETWEEN = re.compile(rf"{_NUMBER} ?(?:-|to|\.\.\.?|…) ?{_NUMBER}")
_AT_LEAST = re.compile(
    rf"{_NUMBER} ?(?:\+|(?:or|and) (?:more|higher|above|over|up|greater|better))|(?:≥|>=) ?{_NUMBER}"
)
_AT_MOST = re.compile(rf"{_NUMBER} ?(?:-|(?:or|and) (?:less|lower|below|under|fewer))|(?:≤|<=|up to) ?{_NUMBER}")
_BEYOND = re.compile(rf"([<>]) ?{_NUMBER}")
_GROUPED = re.compile(
    r"(?<![0-9.])(?<![0-9],)[1-9][0-9]{0,2}(?:(?:,[0-9]{3})+|(?:[\s'’][0-9]{3})+|(?:\.[0-9]{3}){2,})(?!,?[0-9])"
)
_POINTED = re.compile(r"(?<![0-9.])[1-9][0-9]{0,2}\.[0-9]{2}0(?!\.?[0-9])")


@dataclass(frozen=True)
class Key:
    text: str
    spans: tuple[Span, ...] = ()
    """Empty for a word."""

    def matches(self, value: Value) -> bool:
        if not self.spans:
            return self.text.lower() == show(value).lower()
        number = read_number(value) if isinstance(value, str) else value
        if number is None or isinstance(number, tuple):
            return False
        return any(low <= number <= high for low, high in self.spans)


def _number(text: str, zeros_wrap: bool = True) -> Number:
    if zeros_wrap and text in ("00", "000"):
        return int(f"1{text}")
    return read_number(text) or 0


def _span(text: str) -> Span | None:
    if re.fullmatch(_NUMBER, text):
        return _number(text), _number(text)
    if match := _BETWEEN.fullmatch(text):
        return _number(match[1], zeros_wrap=False), _number(match[2])
    if match := _AT_LEAST.fullmatch(text):
        return _number(match[1] or match[2]), inf
    if match := _AT_MOST.fullmatch(text):
        return -inf, _number(match[1] or match[2])
    if match := _BEYOND.fullmatch(text):
        return (-inf, _number(match[2]) - 1) if match[1] == "<" else (_number(match[2]) + 1, inf)
    return None


def _may_be_list(grouped: str) -> bool:
    """`99,100` may be two results. `1,500` and `20,000` are hardly that."""
    groups = grouped.split(",")
    if len(groups) == 1 or any(group.startswith("0") for group in groups):
        return False
    return all(low < high <= 2 * low for low, high in pairwise(map(int, groups)))


def has_thousands(text: str) -> bool:
    """Whether a key plainly sets its thousands apart."""
    return any(not _may_be_list(grouped) for grouped in _GROUPED.findall(text))


def doubtful_number(text: str) -> str:
    """The part of a key that could be thousands, and is not read so unless the table has others."""
    lists = (grouped for grouped in _GROUPED.findall(text) if _may_be_list(grouped))
    return next(lists, "") or next(iter(_POINTED.findall(text)), "")


def parse_key(text: str, at: Position | None = None, thousands: bool | None = None) -> Key:
    """`thousands` settles whether `99,100` is one number or two, where the table as a whole can tell."""

    def joined(grouped: re.Match[str]) -> str:
        is_list = _may_be_list(grouped[0]) if thousands is None else not thousands and ",0" not in grouped[0]
        return grouped[0] if is_list and "," in grouped[0] else re.sub(r"[^0-9]", "", grouped[0])

    plain = _GROUPED.sub(joined, re.sub(r"[−–—‒‑]", "-", " ".join(text.lower().split())))
    plain = re.sub(r"(?<=[0-9]),(?=000\b)", "", plain)
    parts = [_span(part.strip()) for part in plain.split(",")]
    spans = tuple(span for span in parts if span)
    if len(spans) < len(parts):
        return Key(text.strip())
    if any(low > high for low, high in spans):
        raise fault(f"the range `{text}` runs backwards", at, "Write the lower number first.")
    return Key(text.strip(), spans)


def show_span(low: int, high: int) -> str:
    if low == high:
        return typeset(low)
    return f"{typeset(low)} to {typeset(high)}" if low < 0 else f"{low}–{high}"


def show_numbers(numbers: Iterable[int]) -> str:
    """Whole numbers as runs: `2–4, 9`."""
    runs: list[list[int]] = []
    for number in sorted(numbers):
        if runs and runs[-1][1] == number - 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    return ", ".join(show_span(low, high) for low, high in runs[:8]) + (", …" if len(runs) > 8 else "")


def shared_value(first: Key, second: Key) -> str | None:
    """A value that both keys match, if there is one."""
    if not first.spans or not second.spans:
        return first.text if first.text.lower() == second.text.lower() else None
    for low, high in first.spans:
        for other_low, other_high in second.spans:
            if (start := max(low, other_low)) <= (end := min(high, other_high)):
                return str(end if start == -inf else start)
    return None
