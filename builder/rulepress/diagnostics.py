"""A problem as a value: where it is, what is wrong and how to mend it."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from typing import Literal

QUOTE_WIDTH = 100
PLACES_LISTED = 5
ENOUGH_PROBLEMS = 50


@dataclass(frozen=True, slots=True)
class Position:
    file: str
    line: int = 1
    column: int = 1
    quote: str = field(default="", compare=False)
    cell: str = ""
    """In a spreadsheet, such as "cell B7". The quote is then the cell's text."""

    def __str__(self) -> str:
        if self.cell:
            return f"{self.file}:{self.line} ({self.cell})"
        return f"{self.file}:{self.line}:{self.column}"

    def shifted(self, columns: int) -> "Position":
        return replace(self, column=self.column + columns)

    def excerpt(self) -> list[str]:
        """The quoted line, and a caret under the column."""
        if not self.quote.strip():
            return []
        column = min(self.column - 1, len(self.quote))
        start = max(0, column - QUOTE_WIDTH // 2) if len(self.quote) > QUOTE_WIDTH else 0
        shown = "".join(char if char.isprintable() else " " for char in self.quote[start : start + QUOTE_WIDTH])
        gutter = f"{self.line:>5}" if self.line else " " * 5
        return [f"{gutter} | {shown}", f"      | {' ' * (column - start)}^"]


@dataclass(frozen=True)
class Problem:
    severity: Literal["error", "warning"]
    message: str
    at: Position | None = None
    hint: str = ""
    kind: str = ""
    """Warnings of one kind are printed as a group."""
    is_advice: bool = False
    """The page is right as it stands, so even a strict run goes on."""

    def headline(self) -> str:
        return f"{self.at or 'rulepress'}: {self.severity}: {self.message}"

    def __str__(self) -> str:
        lines = [self.headline(), *(self.at.excerpt() if self.at else [])]
        return "\n".join([*lines, f"  hint: {self.hint}"] if self.hint else lines)


class Note(Problem):
    """One line that tells what was left out, as its author meant."""

    def headline(self) -> str:
        return f"{self.at or 'rulepress'}: note: {self.message}"

    def __str__(self) -> str:
        return self.headline()


class RulepressError(Exception):
    """Something is wrong in the content. `problems` says what and where."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return describe(self.problems)


def fault(message: str, at: Position | None = None, hint: str = "") -> RulepressError:
    return RulepressError([Problem("error", message, at, hint)])


class Report:
    """Collects the problems of a stage, each once, so that they are told together."""

    def __init__(self) -> None:
        self._problems: dict[Problem, None] = {}

    @property
    def problems(self) -> list[Problem]:
        return list(self._problems)

    @property
    def failed(self) -> bool:
        return any(problem.severity == "error" for problem in self._problems)

    @property
    def full(self) -> bool:
        """So much is wrong that looking further would only take time."""
        return len(self._problems) >= ENOUGH_PROBLEMS and self.failed

    def extend(self, problems: Iterable[Problem]) -> None:
        self._problems.update(dict.fromkeys(problems))

    def error(self, message: str, at: Position | None = None, hint: str = "") -> None:
        self.extend([Problem("error", message, at, hint)])

    def warn(self, message: str, at: Position | None = None, hint: str = "", kind: str = "") -> None:
        self.extend([Problem("warning", message, at, hint, kind)])

    def note(self, message: str, at: Position | None = None, kind: str = "") -> None:
        self.extend([Note("warning", message, at, kind=kind, is_advice=True)])

    @contextmanager
    def collecting(self) -> Iterator[None]:
        try:
            yield
        except RulepressError as error:
            self.extend(error.problems)

    def stop_on_errors(self, strict: bool = False) -> None:
        if strict and not self.failed and not all(problem.is_advice for problem in self._problems):
            self.error("warnings count as errors in a strict run", hint="Mend the warnings above.")
        if self.failed:
            raise RulepressError(self.problems)


def describe(problems: Iterable[Problem]) -> str:
    """All problems as text, by file and line, with like warnings gathered under the first of them."""
    groups: dict[object, list[Problem]] = {}
    files: dict[str, int] = {}

    def place(problem: Problem) -> tuple[int, int]:
        return (files.setdefault(problem.at.file, len(files)), problem.at.line) if problem.at else (sys.maxsize, 0)

    for problem in sorted(problems, key=place):
        groups.setdefault(problem.kind or problem, []).append(problem)
    lines = []
    for first, *others in groups.values():
        lines.append(str(first))
        lines += [other.headline() for other in others[:PLACES_LISTED]]
        if len(others) > PLACES_LISTED:
            lines.append(f"  … and {len(others) - PLACES_LISTED} more of this kind ({first.kind})")
    return "\n".join(lines)


def counted(count: int, noun: str) -> str:
    """`1 row`, `2 rows`: for messages, which are in English."""
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"


def nearest(word: str, known: Iterable[str], noun: str = "names") -> str:
    """A hint naming the closest known word, or else the known ones."""
    names = list(dict.fromkeys(known))
    spellings = {name.lower(): name for name in reversed(names)}
    if close := get_close_matches(word.lower()[:80], spellings, n=1, cutoff=0.65):
        return f"Did you mean `{spellings[close[0]]}`?"
    if not names:
        return f"There are no {noun}."
    return f"The {noun} are: {', '.join(names[:30])}{', …' if len(names) > 30 else '.'}"
