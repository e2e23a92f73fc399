"""What the text of a field means: a number, a tick, or the items of a list. It always prints as it was typed."""

import re
import unicodedata
from collections.abc import Sequence
from fractions import Fraction

from rulepress.diagnostics import Position, fault
from rulepress.formula.conditions import KEYWORDS
from rulepress.formula.values import Number, Value, labelled, make_id, read_number, show, tidy
from rulepress.source.data.model import CommaDecimal
from rulepress.source.yaml import Map, Node, Seq, Text, is_blank, seq_at, text_at

TICKED = (
    *("yes", "y", "true", "x", "✓", "✔", "✔\ufe0f", "☑", "✅"),
    *("ja", "wahr", "oui", "vrai", "sí", "sim", "verdadero", "да", "истина"),
)
_NO_BESIDE_A_YES = ("n", "✗", "✘", "❌")
"""Alone in a column, N may be neutral or north, and a cross may be a tick."""
UNTICKED = ("no", "false", "☐", "nein", "falsch", "non", "faux", "não", "falso", "нет", "ложь", *_NO_BESIDE_A_YES)
DASHES = ("-", "–", "—", "−")
"""Stand for nothing in a column of numbers or ticks."""
DICE = re.compile(r"[0-9]*d(?:[0-9]+|%).{0,20}", re.IGNORECASE)
_SPACES = " \xa0\u202f\u2009'’"
_GROUPED = r"[-+−]?[1-9][0-9]{{0,2}}(?:[{0}][0-9]{{3}})+(?:[{1}][0-9]+)?"
_GROUPED_BY_COMMAS = re.compile(_GROUPED.format(f",{_SPACES}", "."))
_GROUPED_BY_POINTS = re.compile(_GROUPED.format(f".{_SPACES}", ","))
_COMMA_DECIMAL = re.compile(r"[-+−]?[0-9]+,[0-9]+")
_EXPONENT = re.compile(r"-?[0-9](?:[.,][0-9]+)?E[-+][0-9]{2}")
_CONDITION = re.compile(rf"::\W*(?:{'|'.join(KEYWORDS)})\b", re.IGNORECASE)
_MIXED = re.compile(r"([0-9]{0,9}) ?([¼-¾⅐-⅞])|([0-9]{1,9}) ([0-9]{1,3}/[1-9][0-9]{0,2})")
_ITEM = re.compile(r"(?:\([^()]*\)|\[\[[^\[\]]*\]\]|(?<=[0-9]),(?=[0-9]{3}\b)|[^,;\n])+")


def is_guarded(text: str) -> bool:
    """Whether part of a text is only for some editions, which only the reader of a book's Markdown can decide."""
    return "::" in text and bool(_CONDITION.search(text))


def unguarded(text: str, at: Position) -> str:
    """For a formula, a sheet or a list, which would give the secret away."""
    if is_guarded(text):
        hint = "Put the secret in a field of its own, or in an edition's `entries`."
        raise fault("this text has a part for some editions, so only a layout can print it", at, hint)
    return text


def is_empty(node: Node | None) -> bool:
    return node is None or not node or is_blank(node)


def number_in(text: str) -> Number | None:
    """As people and spreadsheets write one: 1,500, 1/4, 1½, or 0,5."""
    if len(text) > 40 or not text[-1:].isnumeric():
        return None
    if isinstance(text, CommaDecimal) and (_GROUPED_BY_POINTS.fullmatch(text) or _COMMA_DECIMAL.fullmatch(text)):
        return read_number(re.sub(f"[.{_SPACES}]", "", text).replace(",", "."))
    if (plain := read_number(text)) is not None:
        return plain
    if _GROUPED_BY_COMMAS.fullmatch(text):
        return read_number(re.sub(f"[,{_SPACES}]", "", text))
    if _COMMA_DECIMAL.fullmatch(text):
        return read_number(text.replace(",", "."))
    if _EXPONENT.fullmatch(text):  # As a spreadsheet saves a number that is too wide for its column.
        return tidy(Fraction(text.replace(",", ".")))
    if mixed := _MIXED.fullmatch(text):
        part = Fraction(mixed[4] or unicodedata.numeric(mixed[2])).limit_denominator(1000)
        return tidy(int(mixed[1] or mixed[3] or 0) + part)
    return None


def number_value(text: str, number: Number) -> Value:
    """The number in a form that prints as it was typed, where formulas have one."""
    if isinstance(number, int):
        return number if show(number) == text else labelled(number, str(text))
    return str(text) if "/" in text and read_number(text) is not None else number


def type_of(nodes: Sequence[Node]) -> str:
    """What a column holds, judged by its cells: text, number, tick or list."""
    filled = [node for node in nodes if not is_empty(node) and node not in DASHES]
    texts = [node for node in filled if isinstance(node, Text)]
    if not filled or len(texts) < len(filled):
        return "list" if any(isinstance(node, Seq) for node in filled) else "text"
    if _are_ticks({text.lower() for text in texts}):
        return "tick"
    numbers = sum(number_in(text) is not None for text in texts)
    return "number" if numbers * 2 >= len(texts) else "text"


def _are_ticks(words: set[str]) -> bool:
    are_letters = "x" in words and not words.isdisjoint(("y", "n"))
    return words <= {*TICKED, *UNTICKED} and not are_letters and not words <= set(_NO_BESIDE_A_YES)


def items_of(node: Node) -> list[Node]:
    """A list's items, or the parts of `Sorcerer, Wizard`. A comma in brackets parts nothing."""
    if isinstance(node, Seq):
        return [item for item in node if not is_empty(item)]
    if isinstance(node, Map):
        return [node] if name_in(node) else list(node)
    return [text_at(part.strip(), node.at) for part in _ITEM.findall(node) if part.strip()]


def name_in(node: Map) -> Text | None:
    """A mapping with a `name` is one thing, and goes by that name."""
    name = inside(node, "name")
    return name if isinstance(name, Text) and name else None


def inside(node: Node | None, step: str) -> Node | None:
    """What a dot reaches: a mapping's key, or that of each item of a list."""
    if isinstance(node, Map):
        return next((value for key, value in node.items() if make_id(key) == step), None)
    if not isinstance(node, Seq):
        return None
    found: list[Node] = []
    for item in node:
        if (reached := inside(item, step)) is not None:
            found += reached if isinstance(reached, Seq) else [reached]
    return seq_at(found, node) if found else None


def keys_inside(node: Node | None) -> list[str]:
    if isinstance(node, Seq):
        return [key for item in node for key in keys_inside(item)]
    return [make_id(key) for key in node] if isinstance(node, Map) else []
