"""Lays a unit out until no text is astray, each time more cautiously, and says where that failed or shows."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rulepress.book.model import Block, Fit
from rulepress.book.units import Repairs
from rulepress.diagnostics import Position, Problem, Report, RulepressError
from rulepress.layout.engine import Document
from rulepress.layout.engine.measuring.guarantee import Fault, find_faults, root_of
from rulepress.layout.engine.press import EngineError

MOST_TOLD, LONGEST_QUOTE = 5, 60
HINT = "Look in theme/ for CSS that hides, moves or fixes the size of this text; else split the table or box."
HINTS = {
    "misnumbered": "Look in theme/ for CSS that sets the counters of lists.",
    "off this side": "It would fit on the facing page. Look in theme/ for a negative margin.",
    "over a picture": "If that is meant, give the picture `position: relative; z-index: -1` in theme/book.css.",
}
VERBS = {
    "lost": "be lost",
    "doubled": "be printed twice",
    "misnumbered": "be printed with another number",
    "off this side": "run off the page",
}
TOO_LONG = ("too wide", "off the page", "off this side", "over the next column", "over other text")
"""The faults that a word or a table causes by its width."""
READABLE = ("too wide", "over a picture")
BEYOND_REPAIR = ("misnumbered", "off this side")
"""Only the author's CSS causes these, and a plainer layout would not be what it asks for."""


@dataclass(frozen=True)
class _PlacedFault:
    fault: Fault
    block: int | None
    at: Position | None

    def harm(self) -> str:
        text = self.fault.text.strip()
        quote = text if len(text) <= LONGEST_QUOTE else f"{text[:LONGEST_QUOTE]}…"
        return f"this text would {VERBS.get(self.fault.kind, f'run {self.fault.kind}')}: “{quote}”"


def lay_out_safely(
    lay_out: Callable[[Repairs], Document], blocks: Sequence[Block], report: Report, is_placed: bool = True
) -> Document:
    """`is_placed` says that the pages are on their true sides."""
    repairs = Repairs()
    warnings: list[Problem] = []
    while True:
        try:
            document = lay_out(repairs)
        except EngineError as error:
            start = blocks[0].at if blocks else None
            if not blocks or repairs.one_column:
                raise EngineError(replace(told, at=told.at or start) for told in error.problems) from error
            cause = error.problems[0]
            message = f"the pages from here on are set plainly in one column, because {cause.message}"
            warnings = [Problem("warning", message, start, cause.hint)]
            repairs = replace(repairs, plain=frozenset(range(len(blocks))), one_column=True)
            continue
        faults = _placed(find_faults(document, is_placed), document, blocks)
        safer = _safer(repairs, faults, blocks)
        if safer == repairs:
            break
        warnings += _changes_of_look(repairs, safer, faults, blocks)
        repairs = safer
    if harms := [found for found in faults if found.fault.kind not in READABLE]:
        raise RulepressError(_problems("error", harms))
    report.extend(warnings)
    report.extend(_problems("warning", [found for found in faults if found.fault.kind == "over a picture"]))
    return document


def _placed(faults: list[Fault], document: Document, blocks: Sequence[Block]) -> list[_PlacedFault]:
    parents = {child: parent for parent in root_of(document).iter() for child in parent} if faults else {}
    placed = []
    for fault in faults:
        chain = [fault.element]
        while chain[-1] in parents:
            chain.append(parents[chain[-1]])
        index, line = (
            next((int(text[:9]) for element in chain if (text := element.get(name, "")).isdecimal()), None)
            for name in ("data-block", "data-line")
        )
        if index is None or index >= len(blocks):
            placed.append(_PlacedFault(fault, None, None))
        else:
            at = blocks[index].at
            placed.append(_PlacedFault(fault, index, Position(at.file, line) if line and line != at.line else at))
    return placed


def _safer(repairs: Repairs, faults: list[_PlacedFault], blocks: Sequence[Block]) -> Repairs:
    fits, wrapped, plain = dict(repairs.fits), set(repairs.wrapped), set(repairs.plain)
    for found in faults:
        index, kind = found.block, found.fault.kind
        if index is None or kind == "misnumbered":
            continue
        fit = repairs.fits.get(index, blocks[index].fit)
        if kind in TOO_LONG and blocks[index].kind == "table" and fit < Fit.SQUEEZED:
            fits[index] = Fit(fit + 1)
        elif kind in TOO_LONG and index not in repairs.wrapped:
            wrapped.add(index)
        elif kind not in (*READABLE, *BEYOND_REPAIR):
            plain.add(index)
    safer = replace(repairs, fits=fits, wrapped=frozenset(wrapped), plain=frozenset(plain))
    is_harmed = any(found.fault.kind not in (*READABLE, *BEYOND_REPAIR) for found in faults)
    return replace(repairs, one_column=True) if safer == repairs and is_harmed and blocks else safer


def _changes_of_look(
    before: Repairs, after: Repairs, faults: list[_PlacedFault], blocks: Sequence[Block]
) -> Iterator[Problem]:
    """More width, smaller type and a turned page are a table's usual steps, so they are not told."""
    causes = {found.block: found for found in reversed(faults)}
    for index, found in causes.items():
        if index is None:
            continue
        if index in after.plain - before.plain:
            message = f"this is set plainly, unfloated and free to break anywhere, or {found.harm()}"
            yield Problem("warning", message, blocks[index].at, HINT, "plain blocks")
        elif after.fits.get(index) == Fit.SQUEEZED and before.fits.get(index) != Fit.SQUEEZED:
            message = "this table is too wide even for a turned page, so its words are split"
            yield Problem("warning", message, blocks[index].at, "Split it, or use larger paper.", "squeezed tables")
    if after.one_column and not before.one_column:
        found = next(found for found in faults if found.fault.kind not in READABLE)
        message = f"the pages around this are set in one column, or {found.harm()}"
        yield Problem("warning", message, found.at or blocks[0].at, HINT)


def _problems(severity: Literal["error", "warning"], faults: list[_PlacedFault]) -> list[Problem]:
    problems: dict[Position | None, Problem] = {}
    for found in faults:
        problems.setdefault(found.at, Problem(severity, found.harm(), found.at, HINTS.get(found.fault.kind, HINT)))
    return list(problems.values())[:MOST_TOLD]
