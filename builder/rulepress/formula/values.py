"""What a formula can give, and how it reads and prints."""

import re
import unicodedata
from fractions import Fraction
from typing import Any, TypeAlias

Number: TypeAlias = int | Fraction
Value: TypeAlias = "int | Fraction | str | tuple[Value, ...] | None"
"""None is a blank. Yes and no are bools."""

NUMBER = re.compile(r"[+-]?(?:[0-9]{1,30}(?:\.[0-9]{1,30}|/0{0,9}[1-9][0-9]{0,29})?|\.[0-9]{1,30})")
YES, NO = ("yes", "true", "on"), ("no", "false", "off")


class Labelled(int):
    """A whole number that prints in its own way: `+2`, `d8`, `Expert`."""

    label: str


def labelled(number: int, label: str) -> Labelled:
    value = Labelled(number)
    value.label = label
    return value


class LabelledFraction(Fraction):
    """One that prints as it was typed: `1½`, `5 sp`."""

    label: str

    def __reduce__(self) -> tuple[Any, ...]:
        return labelled_number, (Fraction(self), self.label)


def labelled_number(number: Number, label: str) -> Number:
    if number.denominator == 1:
        return labelled(int(number), label)
    value = LabelledFraction(number)
    value.label = label
    return value


class Emphasised(str):
    """Plain text to formulas and fields, which a page prints from the Markdown that it was typed as."""

    markdown: str


def emphasised(text: str, markdown: str) -> str:
    value = Emphasised(text)
    value.markdown = markdown
    return value


def markdown_of(value: Value) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(markdown_of, value))
    return value.markdown if isinstance(value, Emphasised) else escaped(typeset(value))


def escaped(text: str) -> str:
    return re.sub(r"([\\*_`~])", r"\\\1", text)


def joined_text(*values: Value) -> str:
    text = "".join(map(show, values))
    if any(isinstance(value, Emphasised) for value in values):
        return emphasised(text, "".join(map(markdown_of, values)))
    return text


def make_id(label: str) -> str:
    letters = unicodedata.normalize("NFC", label).lower()
    kept = (char if unicodedata.category(char)[0] in "LNM" else " " for char in letters)
    return "_".join("".join(kept).split())


def tidy(number: Number) -> Number:
    """The bare number, without any label."""
    if number.denominator == 1:
        return int(number)
    return Fraction(number) if isinstance(number, LabelledFraction) else number


def read_number(text: str) -> Number | None:
    text = text.strip().replace("−", "-").replace("–", "-")
    return tidy(Fraction(text)) if NUMBER.fullmatch(text) else None


def is_number(value: Value) -> bool:
    return isinstance(value, int | Fraction)


def show(value: Value) -> str:
    """A value as plain text, with the ASCII minus."""
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case Labelled() | LabelledFraction():
            return value.label
        case tuple():
            return ", ".join(map(show, value))
        case Fraction() if 10_000 % value.denominator == 0:
            whole, part = divmod(int(abs(value) * 10_000), 10_000)
            sign = "-" if value < 0 else ""
            return f"{sign}{whole}.{part:04}".rstrip("0").rstrip(".")
    return str(value)


def show_decimal(number: Number) -> str:
    """To two decimal places at most, for a mean."""
    return show(tidy(Fraction(round(number * 100), 100)))


def typeset(value: Value) -> str:
    """A value for the page, with a true minus."""
    return show(value).replace("-", "−") if is_number(value) and show(value)[:1] == "-" else show(value)


def signed(number: Number) -> Value:
    text = show(tidy(number)) if number < 0 else f"+{show(tidy(number))}"
    return labelled(int(number), text) if number.denominator == 1 else text


def to_json(value: Value) -> object:
    match value:
        case None:
            return ""
        case bool():
            return value
        case tuple():
            return [to_json(item) for item in value]
        case int() if read_number(show(value)) is not None:
            return int(value)
        case Fraction() if "." in show(value) and not isinstance(value, LabelledFraction):
            return float(value)
    return show(value)
