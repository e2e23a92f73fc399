"""Runs the stages and writes the results."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from fnmatch import fnmatch
from functools import partial
from pathlib import Path

from rulepress.diagnostics import Report, fault
from rulepress.game.game import Edition, LoadedGame
from rulepress.importers.opening import open_game
from rulepress.outputs.check import RulesCheck
from rulepress.outputs.keeping import clear_stale, write_outputs
from rulepress.outputs.kinds import ONLY_WORDS, OUTPUTS, built_outputs
from rulepress.outputs.kinds.rulebook import RulebookOutput
from rulepress.outputs.orders import Order, Progress, Setup, silent
from rulepress.outputs.results import Results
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
    since: str | None = None,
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
    orders: dict[Path, Order] = {}
    not_asked: list[Path] = []
    folders = []
    for id in chosen_editions(game, editions, everything):
        edition = game.edition(id, paper=paper, columns=columns, theme=theme)
        setup = Setup(str(where), edition.id, paper, columns, theme, seed)
        checks.append(RulesCheck(setup))
        folder = out / game.id / edition.id
        folders.append(folder)
        for name, output in built_outputs(edition, setup, ONLY_WORDS).items():
            is_usual = not output.on_request or (folder / name).exists()
            if output.only in only or (is_usual and not only):
                orders[folder / name] = _marked(output, since, edition, out) if since else output
            else:
                not_asked.append(folder / name)
    if since and not any(isinstance(order, RulebookOutput) for order in orders.values()):
        raise fault("changes are only marked in the rulebook", hint="Add --only rulebook, or leave out --since.")
    if not orders:
        hint = " ".join(kind.needs for kind in OUTPUTS if kind.only in only)
        raise fault(f"this game has no {' or '.join(only)} to build", hint=hint)
    for path in orders:
        refuse_links(path, game.folder.root)
    results = Results(game.folder, report, str(game.file.language), progress, cache)
    results.of(checks if game.has_rules else [])
    report.stop_on_errors(strict)
    made = results.of(orders.values(), jobs)
    report.stop_on_errors(strict)
    files = {path: made[order] for path, order in orders.items() if order in made}
    written = write_outputs(files, report)
    for folder in folders:
        clear_stale(folder, [*files, *not_asked], partial(_is_output, folder), report)
    if unchanged is not None:
        unchanged.update(path for path in files if path not in written and orders[path] not in results.made_anew)
    return list(files)


def _marked(order: Order, since: str, edition: Edition, out: Path) -> Order:
    from rulepress.outputs.errata import change_marks

    if not isinstance(order, RulebookOutput):
        return order
    return replace(order, change_marks=change_marks(since, edition, order.setup.seed, out))


def _is_output(folder: Path, path: Path) -> bool:
    return any(fnmatch(path.relative_to(folder).as_posix(), pattern) for kind in OUTPUTS for pattern in kind.paths)
