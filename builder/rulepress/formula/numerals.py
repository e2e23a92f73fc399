"""Numbers as a language writes them: 2,500.5 or 2.500,5."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from rulepress.formula.values import read_number

SPACES = " \u00a0\u2009\u202f'’"
"""These set thousands apart in any language."""


@dataclass(frozen=True)
class Numerals:
    """calculate.js does the same."""

    decimal_mark: str
    group_marks: str

    def plain(self, typed: str) -> str:
        """As formulas write it. What is no number of this language stays as it is."""
        whole, *decimals = typed.split(self.decimal_mark)
        first, *groups = re.split(f"[{re.escape(self.group_marks)}]", whole)
        starts_well = re.fullmatch(r"[-+−–]?[1-9][0-9]{0,2}", first)
        if groups and not (starts_well and all(len(group) == 3 and group.isdigit() for group in groups)):
            return typed
        text = ".".join([first + "".join(groups), *decimals])
        return typed if read_number(text) is None else text

    def local(self, text: str) -> str:
        return text.replace(".", self.decimal_mark) if read_number(text) is not None else text


DECIMAL_POINT = Numerals(".", f",{SPACES}")
DECIMAL_COMMA = Numerals(",", f".{SPACES}")


@cache
def numerals_of(language: str) -> Numerals:
    """A region that Babel does not know counts as its language, and an unknown language writes a point."""
    # Most games never ask, and are spared the loading.
    from babel import Locale, UnknownLocaleError
    from babel.numbers import get_decimal_symbol

    for tag in (language, language.partition("-")[0]):
        with suppress(ValueError, UnknownLocaleError):
            return DECIMAL_COMMA if get_decimal_symbol(Locale.parse(tag, sep="-")) == "," else DECIMAL_POINT
    return DECIMAL_POINT


def grouped(number: int, language: str) -> str:
    """With its thousands set apart."""
    mark = "," if numerals_of(language) == DECIMAL_POINT else "\u00a0"
    return f"{number:,}".replace(",", mark)
