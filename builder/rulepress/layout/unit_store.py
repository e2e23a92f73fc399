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
from rulepress.source.cache import Keeper, is_lasting
from rulepress.source.files import digest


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
        return MadeUnit(key, survey, pdf, laid.form, tuple(report.problems), seen)
    return FailedUnit(tuple(report.problems))


class UnitStore:
    def __init__(self, press: Press, crew: Crew, keeper: Keeper) -> None:
        self.press, self.crew, self.keeper = press, crew, keeper
        own = press.theme().own_files
        self._has_own_templates = any(path.endswith((".html", ".svg")) for path in own)
        self._look = repr((press.engine, press.ink_saver, own))

    def units(
        self, orders: Sequence[UnitOrder], chapters: Mapping[str, str], progress: Callable[[float], None]
    ) -> list[MadeUnit]:
        """Their problems go into the press's report, and errors are raised together."""
        edition, report = self.press.edition, self.press.report
        keys = [digest(self._look + order.fingerprint(edition, self._has_own_templates)) for order in orders]
        found = {key: made for key in keys if (made := self._find(key))}
        missing = {key: order for key, order in zip(keys, orders, strict=True) if key not in found}
        results = {**found, **self._make(missing, chapters, progress)}
        report.extend(problem for key in keys for problem in results[key].problems)
        made_units = [result for key in keys if isinstance(result := results[key], MadeUnit)]
        if len(made_units) < len(keys):
            report.stop_on_errors()
        return made_units

    def _make(
        self, orders: Mapping[str, UnitOrder], chapters: Mapping[str, str], progress: Callable[[float], None]
    ) -> dict[str, MadeUnit | FailedUnit]:
        total, done = sum(order.effort for order in orders.values()) or 1, 0
        results: dict[str, MadeUnit | FailedUnit] = {}
        waiting: dict[Future[MadeUnit | FailedUnit], str] = {}

        def collect(future: Future[MadeUnit | FailedUnit]) -> None:
            nonlocal done
            key, result = waiting.pop(future), future.result()
            results[key] = self._kept(result) if isinstance(result, MadeUnit) else result
            done += orders[key].effort
            progress(done / total)

        # The longest go first, so that no worker is left with one at the end.
        for key in sorted(orders, key=lambda key: -orders[key].effort):
            waiting[future := self.crew.submit(partial(make_unit, orders[key], key, chapters))] = key
            if future.done():
                collect(future)
        for future in as_completed(list(waiting)):
            collect(future)
        return results

    def _kept(self, made: MadeUnit) -> MadeUnit:
        """Each font's file is kept once, apart from the units, under its digest."""
        names = {name: f"font:{digest(use.file)}" for name, use in made.pdf.fonts.items()}
        for name, use in made.pdf.fonts.items():
            if not self.keeper.find(names[name]):
                self.keeper.keep(names[name], use.file, {})
        bare = _with_fonts(made, dict.fromkeys(names, b""))
        self.keeper.keep(made.key, (bare, names), made.seen, is_lasting(made.problems))
        return _with_fonts(bare, {name: self.keeper.find(key) for name, key in names.items()})

    def _find(self, key: str) -> MadeUnit | None:
        bare, names = self.keeper.find(key) or (None, {})
        files = {name: self.keeper.find(font) for name, font in names.items()}
        return _with_fonts(bare, files) if bare and all(files.values()) else None


def _with_fonts(made: MadeUnit, files: Mapping[str, bytes]) -> MadeUnit:
    fonts = {name: replace(use, file=files[name]) for name, use in made.pdf.fonts.items()}
    return replace(made, pdf=replace(made.pdf, fonts=fonts))
