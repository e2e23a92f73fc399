"""Makes each unit once: it is kept in memory and in the cache, under all that decides it."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, as_completed
from dataclasses import dataclass, replace
from functools import partial

from rulepress.diagnostics import Problem
from rulepress.layout.crew import Crew
from rulepress.layout.engine.press import Press, collector_paused
from rulepress.layout.engine.survey import UnitSurvey, survey_and_strip, survey_whole
from rulepress.layout.engine.unit_pdf import write_unit
from rulepress.layout.typesetter import Typesetter
from rulepress.layout.unit_orders import UnitOrder
from rulepress.pdf.forms.model import Form
from rulepress.pdf.joining.model import UnitPdf
from rulepress.source.cache import is_lasting, program_fingerprint, recall, remember
from rulepress.source.files import digest
from rulepress.source.pictures import SUFFIXES


@dataclass(frozen=True)
class MadeUnit:
    key: str
    survey: UnitSurvey
    pdf: UnitPdf
    form: Form | None
    problems: tuple[Problem, ...]
    seen: Mapping[str, str]
    """The files that its layout read, as `Folder.seen` holds them."""


@dataclass(frozen=True)
class FailedUnit:
    problems: tuple[Problem, ...]


def make_unit(order: UnitOrder, key: str, chapters: Mapping[str, str], press: Press) -> MadeUnit | FailedUnit:
    """`chapters` is the part of `Folder.seen` that stands for the book's text, where a warning may find its line."""
    folder = press.edition.game.folder
    folder.seen.update(chapters)
    with press.afresh() as report, report.collecting(), folder.watching() as seen, collector_paused():
        setter = Typesetter(press)
        laid = order.lay_out(setter)
        survey = survey_and_strip(press, laid.pages, setter.styles) if order.is_furnished else survey_whole(laid.pages)
        pdf = write_unit(press, laid.pages, order.book.title, tagged=True)
        report.stop_on_errors()
        if order.reads_rules:
            # Rules are compiled once for many units, so any file that has been read may have gone into them.
            others = (key for key in folder.seen if key not in chapters and not key.lower().endswith(SUFFIXES))
            seen |= {key: folder.seen[key] for key in others}
        return MadeUnit(key, survey, pdf, laid.form, tuple(report.problems), seen)
    return FailedUnit(tuple(report.problems))


class UnitStore:
    """With `recalling` off, nothing is taken from the cache."""

    def __init__(self, press: Press, crew: Crew, recalling: bool) -> None:
        self.press, self.crew, self.recalling = press, crew, recalling
        self._folder = folder = press.edition.game.folder
        self._made: dict[str, MadeUnit] = {}
        self._fonts: dict[str, bytes] = {}
        """Font files by their digests. The cache holds each once, apart from the units."""
        own = {path: digest(folder.data(path)) for path in folder.files("theme", ("",))}
        self._has_own_templates = any(path.endswith((".html", ".svg")) for path in own)
        # A message about a file names it as the user would, from where the command is run.
        self._look = repr((program_fingerprint(), press.engine, press.ink_saver, own, folder.name("")))

    def units(
        self, orders: Sequence[UnitOrder], chapters: Mapping[str, str], progress: Callable[[float], None]
    ) -> list[MadeUnit]:
        """Their problems go into the press's report, and errors are raised together."""
        edition = self.press.edition
        keys = [digest(self._look + order.fingerprint(edition, self._has_own_templates)) for order in orders]
        missing = {key: order for key, order in zip(keys, orders, strict=True) if not self._find(key)}
        failed = self._make(missing, chapters, progress)
        for key in keys:
            self.press.report.extend((failed.get(key) or self._made[key]).problems)
        if failed:
            self.press.report.stop_on_errors()
        return [self._made[key] for key in keys]

    def keep_only(self, keys: set[str]) -> None:
        self._made = {key: made for key, made in self._made.items() if key in keys}

    def _find(self, key: str) -> bool:
        made = self._made.pop(key, None) or (self._recalled(key) if self.recalling else None)
        if made and self._folder.is_unchanged(made.seen):
            self._made[key] = made
        return key in self._made

    def _make(
        self, orders: Mapping[str, UnitOrder], chapters: Mapping[str, str], progress: Callable[[float], None]
    ) -> dict[str, FailedUnit]:
        total, done = sum(order.effort for order in orders.values()) or 1, 0
        failed: dict[str, FailedUnit] = {}
        waiting: dict[Future[MadeUnit | FailedUnit], str] = {}

        def collect(future: Future[MadeUnit | FailedUnit]) -> None:
            nonlocal done
            key, result = waiting.pop(future), future.result()
            if isinstance(result, FailedUnit):
                failed[key] = result
            else:
                self._keep(result)
            done += orders[key].effort
            progress(done / total)

        # The longest go first, so that no worker is left with one at the end.
        for key in sorted(orders, key=lambda key: -orders[key].effort):
            waiting[future := self.crew.submit(partial(make_unit, orders[key], key, chapters))] = key
            if future.done():
                collect(future)
        for future in as_completed(list(waiting)):
            collect(future)
        return failed

    def _keep(self, made: MadeUnit) -> None:
        self._folder.seen.update(made.seen)
        digests = {name: digest(use.file) for name, use in made.pdf.fonts.items()}
        for name, use in made.pdf.fonts.items():
            if not self._font(digests[name]):
                self._fonts[digests[name]] = use.file
                remember(f"font:{digests[name]}", use.file)
        if is_lasting(made.problems):
            remember(f"unit:{made.key}", (_with_fonts(made, dict.fromkeys(digests, b"")), digests))
        self._made[made.key] = _with_fonts(made, {name: self._fonts[digests[name]] for name in digests})

    def _font(self, key: str) -> bytes | None:
        if key not in self._fonts and (file := recall(f"font:{key}")):
            self._fonts[key] = file
        return self._fonts.get(key)

    def _recalled(self, key: str) -> MadeUnit | None:
        made, digests = recall(f"unit:{key}") or (None, {})
        if not made or not all(map(self._font, digests.values())):
            return None
        return _with_fonts(made, {name: self._fonts[digests[name]] for name in digests})


def _with_fonts(made: MadeUnit, files: Mapping[str, bytes]) -> MadeUnit:
    fonts = {name: replace(use, file=files[name]) for name, use in made.pdf.fonts.items()}
    return replace(made, pdf=replace(made.pdf, fonts=fonts))
