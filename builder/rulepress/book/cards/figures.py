"""Chooses the fields that stand in fixed places on every card of a deck, by what they hold."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import ceil

from rulepress.book.cards.model import CardPage
from rulepress.book.entries.default_layout import FieldShape
from rulepress.book.entries.values import FieldWriter

BADGE_VALUE, BADGE_LABEL, FIGURE_VALUE, USUAL_FACT = 3, 6, 7, 34
"""The most characters of each."""
LETTER, DIGIT = 1.45, 2.0
"""Their widths in millimetres, in a label and in a figure."""
MOST_ACROSS, MOST_FIGURES, FACT_WIDTH = 6, 12, 26
FEWEST_ALIKE = 4
COMMON = 0.6
"""A field that fewer entries have would leave its place empty too often."""


@dataclass(frozen=True)
class FixedPlace:
    shape: FieldShape
    share: float = 1
    """Of its row's width."""


@dataclass(frozen=True)
class CardHead:
    badge: FixedPlace | None
    figures: list[list[FixedPlace]]
    facts: list[list[FixedPlace]]

    @property
    def places(self) -> list[FixedPlace]:
        rows = [*self.figures, *self.facts, [self.badge] if self.badge else []]
        return [place for row in rows for place in row]


def usual_length(shape: FieldShape, writers: Sequence[FieldWriter]) -> int:
    """Nine values in ten are no longer."""
    nodes = [(writer, writer.field((shape.field.id,))) for writer in writers]
    lengths = sorted(len(writer.inline(node)) for writer, node in nodes if node is not None)
    return lengths[int(len(lengths) * 0.9)] if lengths else 0


def key_fields(shapes: Sequence[FieldShape], writers: Sequence[FieldWriter], page: CardPage) -> list[FieldShape]:
    def is_common(shape: FieldShape) -> bool:
        return sum(writer.field((shape.field.id,)) is not None for writer in writers) >= COMMON * len(writers)

    short = [shape for shape in shapes if shape.form in ("brief", "line") and is_common(shape)]
    figures = [shape for shape in short if _is_figure(shape)][:MOST_FIGURES]
    facts = [shape for shape in short if not _is_figure(shape) and usual_length(shape, writers) <= USUAL_FACT]
    rows = 1 if page.is_small or page.width > page.height or len(figures) > MOST_ACROSS else 2
    chosen = sorted(facts, key=_is_listing)[: rows * _facts_across(page)]
    return figures + [shape for shape in facts if shape in chosen]


def _is_listing(shape: FieldShape) -> bool:
    """Its length varies too much for a fixed place, so it gets one only if there is room to spare."""
    return sum(not isinstance(node, str) or ", " in node for node in shape.nodes) > len(shape.nodes) / 2


def card_head(
    shapes: Sequence[FieldShape], badge: FieldShape | None, writers: Sequence[FieldWriter], page: CardPage
) -> CardHead:
    """Unless one is named, a figure that is the only one becomes the badge."""
    figures = [shape for shape in shapes if _is_figure(shape) and shape is not badge]
    facts = [shape for shape in shapes if not _is_figure(shape) and shape is not badge]
    if len(figures) == 1 and not badge and fits_badge(figures[0]):
        badge = figures.pop()
    # One figure would look lost in a row of its own.
    if len(figures) == 1 and facts:
        facts.insert(0, figures.pop())
    rows = [[FixedPlace(shape, 1 / len(row)) for shape in row] for row in _figure_rows(figures, page)]
    return CardHead(FixedPlace(badge) if badge else None, rows, _fact_rows(facts, writers, page))


def fits_badge(shape: FieldShape) -> bool:
    return shape.longest <= BADGE_VALUE and len(shape.field.label) <= BADGE_LABEL and not shape.field.unit


def _is_figure(shape: FieldShape) -> bool:
    is_worded = shape.field.type == "text" and not all(any(map(str.isdigit, str(node))) for node in shape.nodes)
    return shape.longest + len(shape.field.unit) <= FIGURE_VALUE and not is_worded


def _facts_across(page: CardPage) -> int:
    return max(2, int((page.width - 8) / FACT_WIDTH))


def _evenly(shapes: Sequence[FieldShape], most: int) -> list[Sequence[FieldShape]]:
    across = ceil(len(shapes) / ceil(len(shapes) / most)) if shapes else 1
    return [shapes[start : start + across] for start in range(0, len(shapes), across)]


def _figure_rows(figures: Sequence[FieldShape], page: CardPage) -> Iterator[Sequence[FieldShape]]:
    """A run of labels of one length, such as STR DEX CON INT, keeps its own rows, unless one row holds all."""
    if page.columns > 1 and figures and len(figures) <= _most_across(figures, page):
        yield figures
        return
    runs = [list(run) for _, run in groupby(figures, lambda shape: len(shape.field.label))]
    for is_alike, joined in groupby(runs, lambda run: len(run) >= FEWEST_ALIKE):
        shapes = [shape for run in joined for shape in run]
        most = _most_across(shapes, page)
        yield from _evenly(shapes, most if is_alike or page.columns > 1 else min(most, MOST_ACROSS))


def _most_across(shapes: Sequence[FieldShape], page: CardPage) -> int:
    widest = max(max(_label_width(shape), (shape.longest + len(shape.field.unit)) * DIGIT) for shape in shapes)
    return max(1, int((page.width - 9) / (widest + 1)))


def _label_width(shape: FieldShape) -> float:
    return LETTER * max(map(len, shape.field.label.split()), default=1)


def _fact_rows(facts: Sequence[FieldShape], writers: Sequence[FieldWriter], page: CardPage) -> list[list[FixedPlace]]:
    """The rows share their columns, each as wide as its words need."""
    rows = _evenly(facts, _facts_across(page))
    needs = [[max(usual_length(shape, writers), len(shape.field.label)) + 8 for shape in row] for row in rows]
    columns = [max(column) for column in zip(*(row for row in needs if len(row) == len(needs[0])), strict=True)]
    shares = [need / sum(columns) for need in columns]
    return [
        [FixedPlace(shape, shares[n] if n + 1 < len(row) else sum(shares[n:])) for n, shape in enumerate(row)]
        for row in rows
    ]
