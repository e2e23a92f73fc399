"""The geometry of charts. A template gives them their colours."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil

WIDTH = 240
"""Units are about points when a chart fills a column."""
LETTER = 3.9
PLOT_HEIGHT = 72
BAND, BAND_GAP = 11, 3


@dataclass(frozen=True)
class Bar:
    x: float
    y: float
    width: float
    height: float
    shade: float
    """From 0, the lightest, to 1."""


@dataclass(frozen=True)
class Label:
    x: float
    y: float
    text: str
    anchor: str = "middle"
    on_shade: float = 0
    strong: bool = False
    small: bool = False


@dataclass
class Chart:
    description: str
    width: float = WIDTH
    height: float = 0
    bars: list[Bar] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    baseline: float | None = None

    def add_legend(self, names: Sequence[str]) -> None:
        x, rooms = 0.0, [20 + len(name) * LETTER for name in names]
        if sum(rooms) - 8 > WIDTH:
            # On several lines, the names stand in columns.
            rooms = [max(rooms)] * len(names)
        for index, (name, room) in enumerate(zip(names, rooms, strict=True)):
            if x and x + room - 8 > WIDTH:
                x, self.height = 0, self.height + 11
            self.bars.append(Bar(x + 0.5, self.height + 1, 7, 7, _shade(index, len(names))))
            self.labels.append(Label(x + 11, self.height + 7.2, name, "start"))
            x += room
        self.height += 15


def _shade(index: int, count: int) -> float:
    return index / (count - 1) if count > 1 else 0.8


def columns(
    description: str, axis: str, names: Sequence[str], series: Sequence[tuple[str, Sequence[tuple[float, str]]]]
) -> Chart:
    """Upright bars. Each series has a name, and a height and its label for each of `names`."""
    chart = Chart(description)
    if len(series) > 1:
        chart.add_legend([name for name, _ in series])
    heights = [height for _, points in series for height, _ in points]
    top, bottom = max([*heights, 0]), min([*heights, 0])
    scale = PLOT_HEIGHT / ((top - bottom) or 1)
    zero, slot = chart.height + 10 + top * scale, WIDTH / len(names)
    foot = chart.baseline = chart.height + 10 + PLOT_HEIGHT
    width = min(slot * 0.82 / len(series), 34)
    pitch = slot if len(series) == 1 else width
    room = pitch / (max(len(text) for _, points in series for _, text in points) * LETTER)
    for number, (_, points) in enumerate(series):
        for index, (height, text) in enumerate(points):
            x = slot * (index + 0.5) + width * (number - len(series) / 2)
            y = zero - max(height, 0) * scale
            chart.bars.append(Bar(x, y, width, abs(height) * scale, _shade(number, len(series))))
            if room > 1.1 or (len(series) == 1 and index == heights.index(max(heights))):
                chart.labels.append(Label(min(max(x + width / 2, 6), WIDTH - 6), y - 2.5, text, small=room < 1.5))
    every = ceil((max(map(len, names)) * LETTER + 3) / slot)
    chart.labels += [Label(slot * (index + 0.5), foot + 9, name, strong=True) for index, name in enumerate(names)][
        ::every
    ]
    chart.labels.append(Label(WIDTH / 2, foot + 19, axis))
    chart.height = foot + 22
    return chart


def bands(description: str, outcomes: Sequence[str], rows: Sequence[tuple[str, Sequence[tuple[float, str]]]]) -> Chart:
    """One band for each row, shared out among the outcomes."""
    chart = Chart(description)
    chart.add_legend(outcomes)
    left = min(max(len(name) for name, _ in rows) * LETTER + 8, WIDTH / 2)
    for name, shares in rows:
        x, y = left, chart.height
        chart.labels.append(Label(left - 4, y + 8.2, name, "end", strong=True))
        for index, (share, text) in enumerate(shares):
            width, shade = share * (WIDTH - left - 0.5), _shade(index, len(outcomes))
            if width:
                chart.bars.append(Bar(x, y, width, BAND, shade))
            if width > len(text) * LETTER + 3:
                chart.labels.append(Label(x + width / 2, y + 8.2, text, on_shade=shade))
            x += width
        chart.height += BAND + BAND_GAP
    return chart
