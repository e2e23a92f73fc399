"""A number as one of Excel's format codes shows it, such as `#,##0" gp"` or `# ?/?`. ECMA-376, part 1, 18.8.31."""

import math
import re
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction
from operator import eq, ge, gt, le, lt, ne

_TOKEN = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].|(?i:General)|[Ee][-+]|.', re.DOTALL)
_CONDITION = re.compile(r"\[(<>|[<>]=?|=) *(-?[0-9]+(?:\.[0-9]+)?)\]")
_COMPARISONS = {"<": lt, "<=": le, ">": gt, ">=": ge, "=": eq, "<>": ne}
_FRACTION = re.compile(r"([#0?,]+ +)?[#0?]+ */ *(?:([#0?]+)|([1-9][0-9]*))")
_PLACEHOLDERS = ("0", "#", "?")
MOST_DIGITS = 400
"""Enough for the largest number that a cell can hold."""


def shown_number(value: Decimal, code: str) -> str:
    tokens, needs_minus = _section_for(value, _sections(code))
    with localcontext(prec=MOST_DIGITS):
        text = _filled(abs(value) * 100 ** tokens.count("%"), tokens).strip()
    return f"-{text}" if needs_minus and re.search("[1-9]", text) else text


def shown_text(text: str, code: str) -> str:
    """A fourth section, or one with an @, is for text. `;;;` shows nothing at all."""
    sections = _sections(code)
    if len(sections) < 4 and "@" not in sections[-1]:
        return text
    return "".join(text if token == "@" else _literal(token) for token in sections[-1])


def _sections(code: str) -> list[list[str]]:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code or "General"):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections


def _section_for(value: Decimal, sections: list[list[str]]) -> tuple[list[str], bool]:
    """The section that shows this value, and whether it leaves the minus sign to us."""
    sections = [tokens for tokens in sections[:3] if "@" not in tokens] or [["General"]]
    conditions = [_CONDITION.search("".join(tokens)) for tokens in sections]
    if any(conditions):
        for tokens, condition in zip(sections, conditions, strict=True):
            if not condition or _COMPARISONS[condition[1]](value, Decimal(condition[2])):
                return tokens, value < 0 and "-" not in map(_literal, tokens)
        return ["General"], value < 0
    if value < 0 and len(sections) > 1:
        return sections[1], False
    if value == 0 and len(sections) > 2:
        return sections[2], False
    return sections[0], value < 0


def _literal(token: str) -> str:
    if token.startswith("[$"):  # A currency and its country, such as [$€-407].
        return token[2:-1].partition("-")[0]
    if len(token) > 1 and token[0] in "[_*":  # A colour, a condition, or padding.
        return ""
    return token[1:-1] if token.startswith('"') else token.removeprefix("\\")


def _filled(size: Decimal, tokens: list[str]) -> str:
    places = [index for index, token in enumerate(tokens) if token in _PLACEHOLDERS]
    if not places:
        plain = f"{size.normalize():f}"
        return "".join(plain if token.lower() == "general" else _literal(token) for token in tokens)
    start, end = places[0], places[-1] + 1
    if tokens[start - 1 : start] == ["."]:
        start -= 1
    while end < len(tokens) and tokens[end] in "0123456789,/":
        end += 1
    before, pattern, after = (
        "".join(map(_literal, part)) for part in (tokens[:start], tokens[start:end], tokens[end:])
    )
    return f"{before}{_digits(size, pattern)}{after}"


def _digits(size: Decimal, pattern: str) -> str:
    if fraction := _FRACTION.fullmatch(pattern):
        return _fraction(Fraction(size), fraction)
    mantissa, *exponent = re.split("[Ee][-+]", pattern, maxsplit=1)
    if exponent:
        power = size.adjusted() if size else 0
        return f"{_digits(size.scaleb(-power), mantissa)}E{power:+0{len(exponent[0]) + 1}}"
    bare = pattern.rstrip(",")
    size /= 1000 ** (len(pattern) - len(bare))  # Each comma at the end counts in thousands.
    whole_pattern, _, part_pattern = bare.partition(".")
    most, least = sum(map(part_pattern.count, _PLACEHOLDERS)), part_pattern.count("0")
    whole, _, part = f"{size.quantize(Decimal(1).scaleb(-most), ROUND_HALF_UP):f}".partition(".")
    part = part.rstrip("0").ljust(least, "0")
    return _whole(whole, whole_pattern) + (f".{part}" if part else "")


def _whole(digits: str, pattern: str) -> str:
    digits = digits.lstrip("0").zfill(pattern.count("0"))
    if "," in pattern:
        return re.sub(r"(?<=[0-9])(?=(?:[0-9]{3})+\Z)", ",", digits)
    # Signs between the places stay between the digits, as in 00-00.
    shown = ""
    for sign in reversed(pattern[1:]):
        if sign in _PLACEHOLDERS:
            digits, sign = digits[:-1], digits[-1:]
        shown = sign + shown
    return digits + shown


def _fraction(size: Fraction, pattern: re.Match[str]) -> str:
    has_whole, places, fixed = pattern.groups()
    below = int(fixed) if fixed else size.limit_denominator(10 ** len(places) - 1).denominator
    above = math.floor(size * below + Fraction(1, 2))
    if not has_whole:
        return f"{above}/{below}"
    whole, rest = divmod(above, below)
    if not rest:
        return str(whole)
    return f"{whole} {rest}/{below}" if whole else f"{rest}/{below}"
