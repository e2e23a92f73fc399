"""Lays a unit out until no text is astray, each time more cautiously, or says where that failed."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from rulepress.book.model import Block, Fit
from rulepress.book.units import Repairs
from rulepress.diagnostics import Position, Problem, RulepressError
from rulepress.layout.engine import Document
from rulepress.layout.engine.guarantee import Fault, find_faults, root_of
from rulepress.layout.engine.press import EngineError

TOLD = 5
HINT = "Look in theme/ for CSS that hides, moves or fixes the size of this text; else split the table or box."
VERBS = {"lost": "be lost", "doubled": "be printed twice"}


def lay_out_safely(lay_out: Callable[[Repairs], Document], blocks: Sequence[Block]) -> tuple[Document, Repairs]:
    repairs = Repairs()
    while True:
        try:
            document = lay_out(repairs)
        except EngineError as error:
            if not blocks or repairs.one_column:
                raise EngineError(
                    replace(told, at=told.at or next((block.at for block in blocks), None)) for told in error.problems
                ) from error
            repairs = Repairs(repairs.fits, frozenset(range(len(blocks))), one_column=True)
            continue
        faults = _placed(find_faults(document), document, len(blocks))
        if not faults:
            return document, repairs
        if (safer := _safer(repairs, faults, blocks)) != repairs:
            repairs = safer
        elif harms := [(fault, index, line) for fault, index, line in faults if fault.kind != "too wide"]:
            raise RulepressError(_problems(harms, blocks))
        else:
            return document, repairs


def _placed(faults: list[Fault], document: Document, count: int) -> list[tuple[Fault, int | None, int | None]]:
    """Each fault with the number of its block, and its line."""
    parents = {child: parent for parent in root_of(document).iter() for child in parent} if faults else {}
    placed: list[tuple[Fault, int | None, int | None]] = []
    for fault in faults:
        chain = [fault.element]
        while chain[-1] in parents:
            chain.append(parents[chain[-1]])
        index, line = (
            next((int(text[:9]) for element in chain if (text := element.get(name, "")).isdecimal()), None)
            for name in ("data-block", "data-line")
        )
        placed.append((fault, index if index is not None and index < count else None, line))
    return placed


def _safer(repairs: Repairs, faults: list[tuple[Fault, int | None, int | None]], blocks: Sequence[Block]) -> Repairs:
    fits, plain = dict(repairs.fits), set(repairs.plain)
    for fault, index, _ in faults:
        if index is None:
            continue
        fit = repairs.fits.get(index, blocks[index].fit)
        if blocks[index].kind == "table" and fault.kind not in VERBS and fit < Fit.SQUEEZED:
            fits[index] = Fit(fit + 1)
        else:
            plain.add(index)
    safer = replace(repairs, fits=fits, plain=frozenset(plain))
    harmed = any(fault.kind != "too wide" for fault, _, _ in faults)
    return replace(repairs, one_column=True) if safer == repairs and harmed and blocks else safer


def _problems(faults: list[tuple[Fault, int | None, int | None]], blocks: Sequence[Block]) -> list[Problem]:
    problems: dict[Position | None, Problem] = {}
    for fault, index, line in faults:
        at = None if index is None else blocks[index].at
        if at and line and line != at.line:
            at = Position(at.file, line)
        text = fault.text.strip()
        message = f"this text would {VERBS.get(fault.kind, f'run {fault.kind}')}: “{text[:60]}{'…' * (len(text) > 60)}”"
        problems.setdefault(at, Problem("error", message, at, HINT))
    return list(problems.values())[:TOLD]
