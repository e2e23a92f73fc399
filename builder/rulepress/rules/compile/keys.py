"""What the keys of a table mean, where only all of them together can tell."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from rulepress.diagnostics import RulepressError, fault
from rulepress.formula.dice import digit_faces
from rulepress.formula.gaps import rows_covering
from rulepress.formula.library import Library
from rulepress.formula.numerals import DECIMAL_COMMA
from rulepress.formula.odds import exact_odds
from rulepress.formula.ranges import Key, doubtful_number, has_thousands, parse_key
from rulepress.formula.tree import DIGIT_DICE, Dice, Expr
from rulepress.rules.rows.numbers import Notation
from rulepress.source.yaml import Text

_POINTED = re.compile(r"(?<![0-9.,])[1-9][0-9]{0,2}(?:\.[0-9]{3})+(?![0-9])")
ORDERS = ("", "rising", "falling")


def read_keys(
    texts: Sequence[Text], count: int, default: Sequence[Expr], library: Library, notation: Notation
) -> list[tuple[Key, ...]]:
    """The `count` keys of each row."""
    rows = [_split(text, count) for text in texts]
    parts = [part for row in rows for part in row]
    thousands = None
    if any(has_thousands(part) or doubtful_number(part) for part in parts):
        if count == 1 and default and _stays_under_a_thousand(default[0], library):
            thousands = False
        elif any(map(has_thousands, parts)):
            thousands = True
    return [tuple(_key(part, text, thousands, notation) for part in row) for text, row in zip(texts, rows, strict=True)]


def _key(part: str, text: Text, thousands: bool | None, notation: Notation) -> Key:
    """In German, the key 12.000 is twelve thousand."""
    plain = part
    if _POINTED.search(part) and notation.numerals(text.at.file) == DECIMAL_COMMA:
        plain = _POINTED.sub(lambda figure: figure[0].replace(".", ""), part)
    key = parse_key(plain, text.at, thousands)
    _refuse_doubt(key, text, thousands)
    return replace(key, text=part.strip())


def _split(text: Text, count: int) -> list[str]:
    if count == 1:
        return [text]
    for comma in (", ", ","):
        if len(parts := text.split(comma)) == count:
            return parts
    raise fault(f"this row needs {count} keys", text.at, "Separate them with commas, as in `1, 2-3`.")


def _stays_under_a_thousand(roll: Expr, library: Library) -> bool:
    with suppress(RulepressError):
        return all(isinstance(result, int) and result < 1000 for result in exact_odds(roll, library))
    return False


def _refuse_doubt(key: Key, text: Text, thousands: bool | None) -> None:
    if not (key.spans and (number := doubtful_number(key.text))):
        return
    plain = number.replace(",", "").replace(".", "")
    if "." in number:
        meant = number.rstrip("0").rstrip(".")
        hint = f"Write {plain} for the thousands, or {meant} for the small number."
        raise fault(f"`{number}` could be {meant} or {plain}", text.at, hint)
    if thousands is None:
        hint = f"Write {plain} for one number, or `{number.replace(',', ', ')}` for the list."
        raise fault(f"`{number}` could be one number or a list", text.at, hint)


def _fits(keys: Sequence[Key], digits: str, order: str) -> bool:
    """Whether the rows begin and end on results of these dice, and cover them all."""
    faces = set(digit_faces(tuple(map(int, digits)), order))
    ends = {end for key in keys for span in key.spans for end in span}
    return ends <= faces and all(rows_covering(keys, faces).values())


def covers_digit_dice(keys: Sequence[Key]) -> bool:
    return any(_fits(keys, digits, order) for digits in DIGIT_DICE for order in ORDERS)


def sorted_to_fit(roll: Expr, keys: Sequence[Key]) -> Expr:
    """A d66 whose rows are 11-16, 22-26 and so on is read with its lower die first."""
    if isinstance(roll, Dice) and roll.special in DIGIT_DICE:
        return replace(roll, digit_order=next((order for order in ORDERS if _fits(keys, roll.special, order)), ""))
    return roll
