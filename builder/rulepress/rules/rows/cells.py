"""What is typed in a cell: its ticks, its items and its words. `numbers.py` has its numbers."""

import re
from collections.abc import Sequence

from rulepress.diagnostics import Position, fault
from rulepress.formula.secrecy import hides_a_part
from rulepress.formula.tree import Expr
from rulepress.formula.values import make_id
from rulepress.rules.rows.numbers import Notation
from rulepress.source.comments import uncommented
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
FORMULA = re.compile(r"(?<!\\)\{\{((?:(?!\{\{).)+?)\}\}", re.DOTALL)
_ITEM = re.compile(r"(?:\([^()]*\)|\[\[[^\[\]]*\]\]|(?<=[0-9]),(?=[0-9]{3}\b)|[^,;\n])+")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*\||[^\[\]|/]*/|#)?([^\[\]|]+)\]\](?: ?\{\.?(?:stats?|plain)\})?")
_LINK = re.compile(r"(?<![!\\])\[([^\[\]\n]{1,300})\]\((?:#|[^():\s]{1,200}\.md)[^()\s]{0,500}\)")
_EMPHASIS = re.compile(
    r"\\([!-/:-@\[-`{-~])|`([^`]{1,500})`"
    r"|(\*{1,3}|~~)(?=[^\s*])(.{1,500}?)(?<=[^\s\\])\3|(?<!\w)(_{1,3})(?=[^\s_])(.{1,500}?)(?<=[^\s\\])\5(?!\w)"
)
_STAR = re.compile(r"\{\{.{1,2000}?\}\}|`[^`]{1,500}`|\\.|\*{2,}|(?P<times>(?<=[0-9A-Za-z)%])\*(?=[0-9A-Za-z(]))|\*")


class WorkedCell(Text):
    """A cell that has its formula already, as one that rolls on another table has. Its text is how it prints."""

    expr: Expr


class Withheld(Text):
    """Stands where a row or a cell is for other editions."""


def withheld(at: Position) -> Withheld:
    node = Withheld()
    node.at, node.quoted = at, True
    return node


def is_withheld(node: Node) -> bool:
    return isinstance(node, Withheld)


def worked_cell(expr: Expr, markdown: str, at: Position) -> WorkedCell:
    cell = WorkedCell(markdown)
    cell.expr, cell.at = expr, at
    return cell


def unguarded(text: str, at: Position) -> str:
    """For a formula, a sheet or a list, which would give the secret away."""
    if hides_a_part(text):
        hint = "Put the secret in a field of its own, or in an edition's `entries`."
        raise fault("this text has a part for some editions, so only a layout can print it", at, hint)
    return text


def with_plain_times(text: str) -> str:
    """Markdown in which the stars of 1d6*level*2 are no emphasis."""
    if "*" not in text:
        return str(text)
    lone_stars = sum(star[0] == "*" and not star["times"] for star in _STAR.finditer(text))
    if lone_stars % 2:  # One of those inside a word closes the emphasis, as in *un*seen.
        return str(text)
    return _STAR.sub(lambda star: r"\*" if star["times"] else star[0], text)


def has_link(markdown: str) -> bool:
    return bool(_WIKI_LINK.search(markdown) or _LINK.search(markdown) or "](http" in markdown)


def without_links(markdown: str) -> str:
    """With their words left, for where there are no pages to lead to."""
    return _LINK.sub(r"\1", _WIKI_LINK.sub(r"\1", markdown)) if "[" in markdown else markdown


def without_emphasis(markdown: str) -> str:
    return _EMPHASIS.sub(lambda match: match[1] or match[2] or without_emphasis(match[4] or match[6]), markdown)


def plain_words(text: str) -> str:
    return without_emphasis(with_plain_times(without_links(uncommented(text))))


def is_empty(node: Node | None) -> bool:
    return node is None or not node or is_blank(node)


def type_of(nodes: Sequence[Node], notation: Notation) -> str:
    """What a column holds, judged by its cells: text, number, tick or list."""
    filled = [node for node in nodes if not is_empty(node) and node not in DASHES]
    texts = [node for node in filled if isinstance(node, Text)]
    if not filled or len(texts) < len(filled):
        return "list" if any(isinstance(node, Seq) for node in filled) else "text"
    if _are_ticks({text.lower() for text in texts}):
        return "tick"
    numbers = sum(notation.number(text) is not None for text in texts)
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
    if isinstance(node, WorkedCell) or "{{" in node:
        return [node]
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


def markdown_in(node: Node | None) -> str:
    """A cell on one line of a table."""
    if isinstance(node, Seq):
        return ", ".join(map(markdown_in, node))
    if isinstance(node, Map):
        return ", ".join(f"{key} {markdown_in(value)}".strip() for key, value in node.items())
    return "" if node is None else with_plain_times(uncommented(node))
