"""Runs the stages and writes the results."""

from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from rulepress.diagnostics import Report, fault
from rulepress.game.game import LoadedGame
from rulepress.importers.opening import open_game
from rulepress.outputs import records
from rulepress.outputs.check import RulesCheck
from rulepress.outputs.keeping import write_outputs
from rulepress.outputs.kinds import OUTPUTS, built_outputs
from rulepress.outputs.orders import Order, Progress, Setup, silent
from rulepress.outputs.workers import fulfil_all
from rulepress.source.writing import refuse_links


def chosen_editions(game: LoadedGame, editions: Iterable[str], everything: bool) -> list[str]:
    return list(game.editions if everything else dict.fromkeys(editions) or ["standard"])


def build(
    where: str | Path,
    out: Path,
    *,
    editions: Iterable[str] = (),
    everything: bool = False,
    only: Collection[str] = (),
    paper: str | None = None,
    columns: int | None = None,
    theme: str | None = None,
    seed: int = 1,
    strict: bool = False,
    cache: bool = True,
    jobs: int = 1,
    report: Report,
    progress: Progress = silent,
    unchanged: set[Path] | None = None,
) -> list[Path]:
    """Returns the paths of all outputs, and adds those that needed no work to `unchanged`. A fault replaces no file."""
    game = open_game(where, report)
    checks: list[Order] = []
    folders = []
    orders: dict[Path, Order] = {}
    for id in chosen_editions(game, editions, everything):
        edition = game.edition(id, paper=paper, columns=columns, theme=theme)
        setup = Setup(str(where), edition.id, paper, columns, theme, seed)
        checks.append(RulesCheck(setup))
        folders.append(out / game.id / edition.id)
        orders |= {folders[-1] / name: order for name, order in built_outputs(edition, setup, only).items()}
    if not orders:
        hint = " ".join(kind.needs for kind in OUTPUTS if kind.only in only)
        raise fault(f"this game has no {' or '.join(only)} to build", hint=hint)
    for path in orders:
        refuse_links(path, game.folder.root)
    run = _Run(game, report, cache, strict, progress)
    run.make(dict.fromkeys(checks) if game.has_rules else {}, jobs=1)
    made = run.make({order: path for path, order in orders.items()}, jobs)
    for folder in folders:
        records.sweep(folder, made, None if only else orders)
    if unchanged is not None:
        unchanged.update(set(orders) - set(made))
    return [path for path in orders if path.exists()]


class _Run:
    def __init__(self, game: LoadedGame, report: Report, cache: bool, strict: bool, progress: Progress) -> None:
        self.folder, self.report, self.cache, self.strict, self.progress = game.folder, report, cache, strict, progress
        self.language = str(game.file.language)

    def make(self, paths: Mapping[Order, Path | None], jobs: int) -> dict[Path, bytes]:
        """Makes and writes the outputs that are out of date."""
        stale = []
        for order, path in paths.items():
            warnings = records.earlier_warnings(order, self.folder, path, self.language) if self.cache else None
            if warnings is None:
                stale.append(order)
            else:
                self.report.extend(warnings)
        results = fulfil_all(stale, jobs, self.progress, self.cache)
        self.report.extend(problem for result in results.values() for problem in result.problems)
        self.report.stop_on_errors(self.strict)
        files = {path: result.data for order, result in results.items() if (path := paths[order]) and result.data}
        write_outputs(files, self.report)
        for order, result in results.items():
            records.record(order, self.folder, paths[order], result, self.language)
        return files
