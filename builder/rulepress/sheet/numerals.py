"""Numbers on a sheet, as the book's language writes them: 2,500.5 or 2.500,5."""

import re
from dataclasses import dataclass

from rulepress.formula.values import read_number

WITH_A_POINT = (
    "en cy ga gd mt zh ja ko th ms tl fil hi bn ta ur he ar sw "
    "de-ch de-li it-ch es-419 es-mx es-us es-pr es-do es-gt es-hn es-ni es-pa es-pe es-sv"
)
"""Languages and regions that write a decimal point. The others write a comma."""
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
        if groups and not (starts_well and all(len(group) == 3 for group in groups)):
            return typed
        text = ".".join([first + "".join(groups), *decimals])
        return typed if read_number(text) is None else text

    def local(self, text: str) -> str:
        return text.replace(".", self.decimal_mark) if read_number(text) is not None else text


def numerals_of(language: str) -> Numerals:
    tags = language.lower().split("-")
    if {tags[0], "-".join(tags[:2])} & set(WITH_A_POINT.split()):
        return Numerals(".", f",{SPACES}")
    return Numerals(",", f".{SPACES}")
