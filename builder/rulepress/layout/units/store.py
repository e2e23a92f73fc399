"""Makes each unit once: it is kept in memory and in the cache, under all that decides it."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, as_completed
from dataclasses import replace

from rulepress.layout.engine.press import Press
from rulepress.layout.units.making import FailedUnit, MadeUnit, UnitTask
from rulepress.layout.units.orders import UnitOrder
from rulepress.layout.units.worker_pool import WorkerPool
from rulepress.source.cache import ResultCache, is_lasting
from rulepress.source.files import digest


class UnitStore:
    def __init__(
        self, press: Press, pool: WorkerPool, result_cache: ResultCache, with_ink_saver: bool, numbers_only: bool
    ) -> None:
        """`with_ink_saver` also leaves in the cache those units of the ink-saver that need no layout of their own.

        With `numbers_only`, a unit that the cache lacks is laid out but not written, and is kept under a key apart.
        """
        self._numbers_only = numbers_only
        self.press, self.pool, self.result_cache = press, pool, result_cache
        own = press.theme().own_files
        self._has_own_templates = any(path.endswith((".html", ".svg")) for path in own)
        self._with_ink_saver = with_ink_saver and not self._has_own_templates
        self._look = repr((press.engine, own))

    def _key(self, order: UnitOrder, ink_saver: bool) -> str:
        return digest(f"{self._look}{ink_saver}{order.fingerprint(self.press.edition, self._has_own_templates)}")

    def units(
        self, orders: Sequence[UnitOrder], chapters: Mapping[str, str], progress: Callable[[float], None]
    ) -> list[MadeUnit]:
        """Their problems go into the press's report, and errors are raised together."""
        report = self.press.report
        keys = [self._key(order, self.press.ink_saver) for order in orders]
        found = {key: made for key in keys if (made := self._find(key))}
        if self._numbers_only:
            keys = [key if key in found else digest(f"unwritten {key}") for key in keys]
            found |= {key: made for key in keys if key not in found and (made := self._find(key))}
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
            order = orders[key]
            twin = self._key(order, ink_saver=True) if self._with_ink_saver and order.can_be_repainted else None
            future = self.pool.submit(UnitTask(order, key, chapters, twin, is_written=not self._numbers_only))
            waiting[future] = key
            if future.done():
                collect(future)
        for future in as_completed(list(waiting)):
            collect(future)
        return results

    def _kept(self, made: MadeUnit) -> MadeUnit:
        """Each font's file is kept once, apart from the units, under its digest."""
        names = {name: f"font:{digest(use.file)}" for name, use in made.pdf.fonts.items()}
        for name, use in made.pdf.fonts.items():
            if not self.result_cache.find(names[name]):
                self.result_cache.keep(names[name], use.file, {})
        if made.ink_saver:
            self._kept(made.ink_saver)
        bare = _with_fonts(replace(made, ink_saver=None), dict.fromkeys(names, b""))
        self.result_cache.keep(made.key, (bare, names), made.seen, is_lasting(made.problems))
        return _with_fonts(bare, {name: self.result_cache.find(key) for name, key in names.items()})

    def _find(self, key: str) -> MadeUnit | None:
        bare, names = self.result_cache.find(key) or (None, {})
        files = {name: self.result_cache.find(font) for name, font in names.items()}
        return _with_fonts(bare, files) if bare and all(files.values()) else None


def _with_fonts(made: MadeUnit, files: Mapping[str, bytes]) -> MadeUnit:
    fonts = {name: replace(use, file=files[name]) for name, use in made.pdf.fonts.items()}
    return replace(made, pdf=replace(made.pdf, fonts=fonts))
