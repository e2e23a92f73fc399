"""A layout, which is Markdown with formulas, filled in for one entry."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from rulepress.book.entries.placed import PlacedLine, text_lines
from rulepress.book.entries.pruning import HEADING, pruned
from rulepress.book.entries.values import FieldWriter, run_in
from rulepress.diagnostics import Position
from rulepress.rules.rows.cells import FORMULA
from rulepress.rules.rows.formulas import EntryFormula
from rulepress.rules.rows.table import Rows
from rulepress.source.yaml import Node, Text, text_at

BETWEEN = " · "
"""Parts a line into pieces that are each left out if their values are empty."""
_MARGIN = re.compile(r"[ >]*")
_LABELLED = re.compile(r"\*\*[^*]*[^*.]\*\*")
_ONE_LINE = re.compile(r"[ >]*(?:#|\||:::)")
_ENDS_IN_WORD = re.compile(r"[^\s*_(\[][*_]*\Z")
_STARTS_WITH_WORD = re.compile(r"[*_]*[^\s*_)\],;.:]")


@dataclass(frozen=True)
class FieldSlot:
    steps: tuple[str, ...]
    unit: str = ""
    if_ticked: str = ""
    """For a tick: what is printed if it is set. If it is not, it is empty."""


Piece: TypeAlias = str | FieldSlot | EntryFormula


@dataclass(frozen=True)
class LayoutLine:
    pieces: tuple[Piece, ...]
    at: Position
    role: str = ""


EntryLayout: TypeAlias = Sequence[LayoutLine]


def parse_layout(text: Text, table: Rows) -> EntryLayout:
    """A formula that names no field stays in the text, to be worked out as in a chapter."""
    layout = []
    for line in text_lines(text):
        pieces: list[Piece] = []
        done = 0
        for match in FORMULA.finditer(line.text):
            if line.text.count("`", 0, match.start()) % 2:
                continue
            formula = table.formula(text_at(match[1], line.at.shifted(match.start(1))))
            if formula.paths:
                pieces += [line.text[done : match.start()], FieldSlot(formula.field) if formula.field else formula]
                done = match.end()
        is_fact = bool(pieces) and bool(_LABELLED.match(line.text)) and "|" not in line.text
        layout.append(LayoutLine((*pieces, line.text[done:]), line.at, "fact" if is_fact else ""))
    return layout


def filled_in(layout: EntryLayout, writer: FieldWriter) -> list[PlacedLine]:
    lines: list[PlacedLine | None] = []
    level = 0
    for line in layout:
        if heading := HEADING.match(str(line.pieces[0])):
            level = len(heading[1])
        own = _line(line, writer, level)
        lines += own or [None]
    return pruned(lines)


def value_in(piece: FieldSlot | EntryFormula, writer: FieldWriter) -> Node | None:
    if isinstance(piece, EntryFormula):
        return writer.result(piece.folded(writer.entry), keeps_spaces=True)
    node = writer.field(piece.steps)
    if piece.if_ticked:
        return text_at(piece.if_ticked, node.at) if node is not None and node == writer.labels["yes"] else None
    if piece.unit and isinstance(node, Text) and node[-1:].isnumeric():
        return text_at(f"{node}\u00a0{piece.unit}", node.at)
    return node


def _line(line: LayoutLine, writer: FieldWriter, level: int) -> list[PlacedLine]:
    if len(line.pieces) == 1:
        return [PlacedLine(str(line.pieces[0]), line.at, line.role)]
    words = [piece for piece in line.pieces if isinstance(piece, str)]
    values = [value_in(piece, writer) for piece in line.pieces if not isinstance(piece, str)]
    if not (given := [value for value in values if value is not None]):
        return []
    blank, last = PlacedLine("", line.at), values[-1]
    margin = _MARGIN.match(words[0])[0]  # type: ignore[index]
    is_open_ended = last is not None and not words[-1].strip() and not _ONE_LINE.match(words[0])
    if last is not None and is_open_ended and words[0] == margin and len(values) == 1:
        blocks = _sunk(writer.blocks(last), level)
        if len(blocks) > 1 or (blocks[:1] and blocks[0].role):
            blocks = [blank, *blocks, blank]
        return [replace(block, text=margin + block.text, role=block.role or line.role) for block in blocks]
    texts = [None if value is None else writer.inline(value) for value in values]
    # Of several cells in a line, a problem is most likely in one with a link, a tag or a formula.
    at = next((value.at for value in given if re.search(r"[\[<{]", str(value))), line.at)
    if isinstance(last, Text) and is_open_ended and "\n" in last:
        lead = PlacedLine(_joined(words[:-1], texts[:-1], False), at)
        first, *rest = run_in(lead, _sunk(writer.blocks(last), level))
        indent = re.sub(r"[^>]", " ", re.match(r"[ >]*(?:[-+*] +|[0-9]+\. +)?", words[0])[0])  # type: ignore[index]
        lines = [first, *(replace(block, text=indent + block.text) for block in [*rest, blank])]
        return [blank, *lines] if line.role else lines
    filled = PlacedLine(_joined(words, texts, words[0].lstrip().startswith("|")), at, line.role)
    return [blank, filled, blank] if line.role else [filled]


def _joined(words: Sequence[str], texts: Sequence[str | None], in_table: bool) -> str:
    """Values between a line's own words. An empty one takes its comma, brackets or label with it."""
    parts: list[list[str | None]] = [[]]
    for index, word in enumerate(words):
        first, *others = [word] if in_table else word.split(BETWEEN)
        parts[-1].append(first)
        parts += [[other] for other in others]
        if index < len(texts):
            parts[-1].append(_on_one_line(texts[index], in_table))
    # A part that opens or closes emphasis for the whole line has to stay.
    kept = [part for part in parts if len(part) == 1 or any(part[1::2]) or "".join(filter(None, part)).count("*") % 2]
    return BETWEEN.join(_closed_up(part, in_table) for part in kept)


def _on_one_line(text: str | None, in_table: bool) -> str | None:
    if text and in_table:
        return re.sub(r"\s*\n\s*", "<br>", re.sub(r"(?<!\\)\|", r"\\|", text))
    return " ".join(text.split("\n")) if text else None


def without_idle_spaces(part: Sequence[str | None]) -> list[str | None]:
    """Words and values by turns. A value's outer space stays only between words, since it would undo emphasis."""
    pieces = list(part)
    for index in range(1, len(pieces), 2):
        if not (value := pieces[index]) or value == value.strip(" "):
            continue
        before, after = "".join(filter(None, pieces[:index])), "".join(filter(None, pieces[index + 1 :]))
        value = value if _ENDS_IN_WORD.search(before) else value.lstrip(" ")
        pieces[index] = value if _STARTS_WITH_WORD.match(after) else value.rstrip(" ")
    return pieces


def _closed_up(part: Sequence[str | None], in_table: bool) -> str:
    text = "".join("\0" if piece is None else piece for piece in without_idle_spaces(part))
    if "\0" in text and not in_table:
        text = re.sub(r" ?\(\0\)", "", text)
        text = re.sub(r"(^|(?<!\S)[*_]+|\()\0(?:[,;]? +\0)*[,;]? +", r"\1", text)
        text = re.sub(r"[,;]? +\0(?!\w)", "", text)
    return text.replace("\0", "")


def _sunk(lines: list[PlacedLine], level: int) -> list[PlacedLine]:
    """A value's own headings go below the layout's heading above it."""
    headings, fenced = {}, False
    for index, line in enumerate(lines):
        fenced = fenced != line.text.startswith(("```", "~~~"))
        if not fenced and (heading := HEADING.match(line.text)):
            headings[index] = len(heading[1])
    shift = level + 1 - min(headings.values(), default=0)
    for index, own in headings.items():
        lines[index] = replace(lines[index], text="#" * min(6, own + shift) + lines[index].text[own:])
    return lines
