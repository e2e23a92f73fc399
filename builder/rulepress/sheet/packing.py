"""Packs measured sections onto pages, in full-width bands and pairs of columns. Lengths are in millimetres."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby, product
from math import ceil, inf
from typing import TypeAlias

from rulepress.sheet.model import Width

EVERY_SPLIT_UP_TO = 9
AMPLE_NOTES = 28
WORTH_STARTING, LOST_AT_A_BREAK = 40, 20
# What a choice costs: for each millimetre, and for each section.
HEIGHT_COST, STRETCH_COST, GAP_COST = 0.4, 0.25, 2.5
WIDENING_COST, DISORDER_COST = 22, 20


@dataclass(frozen=True, eq=False)
class SectionMeasure:
    index: int
    heights: Mapping[Width, float]
    """At each width that the section may have."""
    stretch: Mapping[Width, float]
    """How much taller it can grow and still look right. Notes can grow without end."""


@dataclass(frozen=True)
class PackedSection:
    index: int
    width: Width
    extra: float
    """Height to add."""


Column: TypeAlias = tuple[SectionMeasure, ...]
Band: TypeAlias = tuple[Column, ...]


@dataclass(frozen=True)
class PackedPage:
    bands: list[list[list[PackedSection]]]
    spare: float
    """Before anything was stretched. Negative if a section is taller than the page, and runs on."""
    unused: float
    """What is still empty at the foot, when all that can grow has grown."""


def pack(measures: Sequence[SectionMeasure], first_room: float, room: float) -> list[PackedPage]:
    choices = cache(_choices)
    pages: list[PackedPage] = []
    rest = tuple(measures)
    while rest:
        free = room if pages else first_room

        def least(sections: Column) -> float:
            return sum(min(_total(bands) for bands, _ in choices(run)) for run in _runs(sections))

        # A section that is taller than any page runs on, so it may as well start here, and others may follow it.
        count, reach = 0, free
        while count < len(rest):
            needed = least(rest[: count + 1])
            if needed > reach:
                runs_on = min(rest[count].heights.values()) > room and reach - least(rest[:count]) >= WORTH_STARTING
                if count and not runs_on:
                    break
                if runs_on:
                    reach += (room - LOST_AT_A_BREAK) * ceil((needed - reach) / (room - LOST_AT_A_BREAK))
            count += 1
        spare = free - least(rest[:count])
        pages.append(_page([choices(run) for run in _runs(rest[:count])], spare, free, room))
        rest = rest[count:]
    return pages


def _runs(measures: Column) -> Iterator[Column]:
    for narrow, group in groupby(measures, lambda measure: "column" in measure.heights):
        run = tuple(group)
        yield from [run] if narrow else [(measure,) for measure in run]


def _width(band: Band) -> Width:
    return "full" if len(band) == 1 else "column"


def _tall(column: Column, band: Band) -> float:
    return sum(measure.heights[_width(band)] for measure in column)


def _stretch(column: Column, band: Band) -> float:
    return sum(measure.stretch[_width(band)] for measure in column)


def _height(band: Band) -> float:
    return max(_tall(column, band) for column in band)


def _total(bands: Sequence[Band]) -> float:
    return sum(map(_height, bands))


def _choices(run: Column) -> list[tuple[list[Band], float]]:
    """The ways to set a run of sections, each with its cost: full bands, a pair of columns, and more full bands."""
    choices: list[tuple[list[Band], float]] = []
    ends = {(start, end) for start in (0, 1, 2) for end in (len(run) - 1, len(run)) if end - start > 1}
    for start, end in sorted({*ends, (0, 0)}):
        widened = [*run[:start], *run[end:]]
        if all("full" in measure.heights for measure in widened):
            bands: list[Band] = [((measure,),) for measure in widened]
            cost = WIDENING_COST * sum(map(_emptiness, widened))
            for pair, disorder in _splits(run[start:end]) if end else [((), 0)]:
                choices.append(
                    ([*bands[:start], *([pair] if pair else []), *bands[start:]], cost + DISORDER_COST * disorder)
                )
    return choices or [([(run, ())], 0)]


def _emptiness(measure: SectionMeasure) -> float:
    """1 for a section that is as tall at full width as in a column, and 0 for one that uses the width."""
    if measure.stretch["full"] == inf or not measure.heights.get("column"):
        return 0
    return max(0, measure.heights["full"] / measure.heights["column"] - 0.6) / 0.4


def _splits(run: Column) -> Iterator[tuple[Band, int]]:
    """Two columns, and how often the order goes back from the right one to the left."""
    if len(run) > EVERY_SPLIT_UP_TO:
        yield from (((run[:cut], run[cut:]), 0) for cut in range(1, len(run)))
        return
    for later in product((0, 1), repeat=len(run) - 1):
        sides = (0, *later)
        if any(sides):
            pair = tuple(tuple(one for one, at in zip(run, sides, strict=True) if at == side) for side in (0, 1))
            yield pair, sum(before > after for before, after in zip(sides, later, strict=False))


def _is_endless(band: Band) -> bool:
    return any(_stretch(column, band) == inf for column in band)


def _waste(bands: Sequence[Band], spare: float) -> float:
    """What the columns fall short by, if `spare` goes to the band with the notes."""
    waste = 0.0
    for band in bands:
        for column in band:
            short, stretch = _height(band) + spare * _is_endless(band) - _tall(column, band), _stretch(column, band)
            waste += 0 if stretch == inf else GAP_COST * max(0, short - stretch) + STRETCH_COST * min(short, stretch)
    return waste


def _page(runs: Sequence[list[tuple[list[Band], float]]], spare: float, free: float, page_room: float) -> PackedPage:
    """`free` is the height on its first page, and `page_room` that on any to which it runs on."""
    bands: list[Band] = []
    left = max(0, spare)
    for choices in runs:
        room = left + min(_total(choice) for choice, _ in choices)
        costs = [
            (cost + HEIGHT_COST * height + _waste(choice, room - height), index)
            for index, (choice, cost) in enumerate(choices)
            if (height := _total(choice)) <= room
        ]
        best = choices[min(costs)[1]][0]
        bands, left = bands + best, max(0, room - _total(best))
    # What is left goes to the notes and, once they have enough, to the bands whose columns can all take more.
    stretches = [
        max(0, min(_tall(column, band) + _stretch(column, band) for column in band) - _height(band)) for band in bands
    ]
    endless = [inf if _is_endless(band) else 0 for band in bands]
    others = [0 if notes else stretch for notes, stretch in zip(endless, stretches, strict=True)]
    eased = _shared(max(0, left - AMPLE_NOTES) / 2 if any(endless) else left, others, False)
    growth = [sum(pair) for pair in zip(eased, _shared(left - sum(eased), endless, False), strict=True)]
    stretched = []
    for band, more in zip(bands, growth, strict=True):
        # A field cannot run on, so what stands beside a section that does grows only to the foot of the first page.
        stretched.append(_stretched(band, free if _height(band) > page_room else _height(band) + more))
        free -= _height(band) + more
    return PackedPage(stretched, spare, max(0, left - sum(growth)))


def _shared(amount: float, stretches: Sequence[float], whole: bool) -> list[float]:
    """In proportion to what each can take. Unless `whole`, none gets more than that."""
    weights = [float(stretch == inf) for stretch in stretches] if inf in stretches else list(stretches)
    if not sum(weights):
        return [amount * whole * (index == len(stretches) - 1) for index in range(len(stretches))]
    amount = amount if whole or inf in stretches else min(amount, sum(stretches))
    return [amount * weight / sum(weights) for weight in weights]


def _stretched(band: Band, height: float) -> list[list[PackedSection]]:
    columns = []
    for column in band:
        stretches = [measure.stretch[_width(band)] for measure in column]
        extras = _shared(max(0, height - _tall(column, band)), stretches, True)
        columns.append(
            [PackedSection(one.index, _width(band), extra) for one, extra in zip(column, extras, strict=True)]
        )
    return columns
