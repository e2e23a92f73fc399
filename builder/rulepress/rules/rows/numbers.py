"""The number in a cell, as people and spreadsheets write one: 1,500, 12.000, 1/4, 1½ or 5 sp."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache

from rulepress.diagnostics import fault
from rulepress.formula.numerals import DECIMAL_COMMA, DECIMAL_POINT, SPACES, Numerals, numerals_of
from rulepress.formula.values import Number, Value, labelled_number, read_number, show, signed, tidy
from rulepress.source.data.model import StoredNumber
from rulepress.source.yaml import Node, Text, text_at

LONGEST = 40
"""Characters."""
_FULL_WIDTH = str.maketrans("０１２３４５６７８９．，＋－／", "0123456789.,+-/")
_EXPONENT = re.compile(r"-?[0-9](?:[.,][0-9]+)?E[-+][0-9]{2}")
_MIXED = re.compile(r"([0-9]{0,9}) ?([¼-¾⅐-⅞])|([0-9]{1,9}) ([0-9]{1,3}/[1-9][0-9]{0,2})")
_FIGURE = rf"[-+−]?(?:[0-9]+(?:[.,/{SPACES}][0-9]+)*(?: ?[¼-¾⅐-⅞])?|[¼-¾⅐-⅞])"
_AMOUNT = re.compile(rf"(?P<figure>{_FIGURE})\s?(?P<unit>(?:[^\W\d¼-¾⅐-⅞]{{1,20}}|[$¢-¥₠-⃀])\.?)[,\s]*")
_SIGN_FIRST = re.compile(rf"([$¢-¥₠-⃀])\s?({_FIGURE})")


@dataclass(frozen=True)
class Amount:
    number: Number
    unit: str
    """As `unit_id` gives it."""


def unit_id(word: str) -> str:
    """`Hours`, `hour` and `hour.` are one unit."""
    bare = word.casefold().rstrip(".")
    return bare.removesuffix("s") if len(bare) > 2 else bare


@dataclass(frozen=True)
class Notation:
    """How the numbers of a game, or of one of its columns, are written."""

    language: str = "en"
    translated: Mapping[str, str] = field(default_factory=dict)
    """By file, the language of an edition that has one of its own."""
    rates: Mapping[str, Number] = field(default_factory=dict)
    """What each of the game's `units` is worth."""
    proven: Mapping[str, Numerals] = field(default_factory=dict)
    """By file, what the column's own cells show."""

    def with_units(self, units: Mapping[Text, Text]) -> "Notation":
        """A unit's worth may be an amount of one above it: `gp: 10 sp`."""
        notation = self
        for unit, worth in units.items():
            if not _AMOUNT.fullmatch(f"1 {unit}"):
                raise fault(f"`{unit}` cannot be a unit", unit.at, "Write one word or sign, as it follows a number.")
            if not (rate := notation.number(worth)) or rate < 0:
                hint = "Give a number above 0, such as 1/10, or an amount of an earlier unit, such as 10 sp."
                raise fault(f"`{unit}` cannot be worth `{worth}`", worth.at, hint)
            notation = replace(notation, rates={**notation.rates, unit_id(unit): rate})
        return notation

    def as_printed(self, node: Node) -> Node:
        """A workbook's number, with the marks of the book's language."""
        if not isinstance(node, StoredNumber) or self.numerals(node.at.file) != DECIMAL_COMMA:
            return node
        swapped = re.sub(r"(?<=[0-9])[.,](?=[0-9])", lambda mark: "," if mark[0] == "." else ".", node)
        cell = StoredNumber(swapped)
        cell.at, cell.number = node.at, node.number
        return cell

    def of_column(self, cells: Iterable[Text], unit: str = "") -> "Notation":
        """Beside 2,5 the cell 1,125 is a little over one, in any language. Amounts count in the column's `unit`."""
        shown: dict[str, set[Numerals]] = defaultdict(set)
        for cell in cells:
            if len(cell) <= LONGEST and not isinstance(cell, StoredNumber) and len(found := _readings(cell)) == 1:
                shown[cell.at.file].update(found)
        proven = {file: numerals.pop() for file, numerals in shown.items() if len(numerals) == 1}
        worth = self.rates.get(unit_id(unit), 1)
        return replace(self, proven=proven, rates={id: Fraction(rate) / worth for id, rate in self.rates.items()})

    def numerals(self, file: str) -> Numerals:
        return self.proven.get(file) or numerals_of(self.translated.get(file, self.language))

    def number(self, text: Text) -> Number | None:
        """Of a figure, or of amounts in the game's units."""
        amounts = self.amounts(text) if self.rates else []
        if amounts and all(amount.unit in self.rates for amount in amounts):
            return tidy(Fraction(sum(amount.number * self.rates[amount.unit] for amount in amounts)))
        return self.figure(text)

    def figure(self, text: Text) -> Number | None:
        if isinstance(text, StoredNumber):
            return tidy(text.number)
        if len(text) > LONGEST or not text[-1:].isnumeric():
            return None
        if readings := _readings(text):
            is_plain = len(set(readings.values())) == 1
            return next(iter(readings.values())) if is_plain else self._settled(text, readings)
        if _EXPONENT.fullmatch(text):  # As a spreadsheet saves a number that is too wide for its column.
            return tidy(Fraction(text.replace(",", ".")))
        if mixed := _MIXED.fullmatch(text):
            part = Fraction(mixed[4] or unicodedata.numeric(mixed[2])).limit_denominator(1000)
            return tidy(int(mixed[1] or mixed[3] or 0) + part)
        return None

    def _settled(self, text: Text, readings: Mapping[Numerals, Number]) -> Number:
        """Nobody writes one as 1,000, so that cell is more likely a thousand from a spreadsheet in another language."""
        number, larger = readings[self.numerals(text.at.file)], max(readings.values(), key=lambda one: one * one)
        if number != larger and text.endswith("00") and text.at.cell and text.at.file not in self.proven:
            hint = f"Write {larger} with no mark, or else leave out the zeros at its end."
            raise fault(
                f"`{text}` may be {larger}, but this book's language makes its mark a decimal one", text.at, hint
            )
        return number

    def amounts(self, text: Text) -> list[Amount]:
        """Of `5 sp`, `$3` or `2 gp 5 sp`, whether or not the units have rates. None of any other text."""
        if len(text) > LONGEST:
            return []
        rest = f"{first[2]} {first[1]}" if (first := _SIGN_FIRST.fullmatch(text)) else str(text)
        amounts = []
        while rest:
            match = _AMOUNT.match(rest)
            if not match:
                return []
            number = (
                tidy(text.number) if isinstance(text, StoredNumber) else self.figure(text_at(match["figure"], text.at))
            )
            if number is None:
                return []
            amounts.append(Amount(number, unit_id(match["unit"])))
            rest = rest[match.end() :]
        return amounts

    def value(self, text: Text) -> Value:
        """The number, in a form that prints as it was typed. None if the text is no number."""
        if (number := self.number(text)) is None:
            return None
        if show(number) == text.replace("−", "-").replace("–", "-"):
            return number
        if isinstance(number, int) and text == f"+{number}":
            return signed(number)
        # Formulas read such text as its number, and no kind of value takes its zeros or its stroke away.
        if read_number(text) == number:
            return str(text)
        return labelled_number(number, str(text))


def _readings(text: str) -> Mapping[Numerals, Number]:
    """What a figure is with a decimal point and with a decimal comma, where it is anything."""
    return _figure_readings(text.translate(_FULL_WIDTH)) if text[-1:].isdigit() else {}


@lru_cache(maxsize=2**15)
def _figure_readings(text: str) -> Mapping[Numerals, Number]:
    readings = {}
    for numerals in (DECIMAL_POINT, DECIMAL_COMMA):
        plain = numerals.plain(text)
        is_grouped = any(mark in text for mark in numerals.group_marks)
        if (number := read_number(plain)) is not None and not (is_grouped and plain == text):
            readings[numerals] = number
    return readings
