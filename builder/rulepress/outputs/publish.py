"""Makes a release of each edition: a zip for buyers, a store page's pictures, each printer's files, and a record."""

from collections.abc import Iterable
from pathlib import Path

from rulepress.diagnostics import Report
from rulepress.game.game import Edition
from rulepress.game.labels import load_labels
from rulepress.importers.opening import open_game
from rulepress.outputs.archives import zipped
from rulepress.outputs.build import chosen_editions
from rulepress.outputs.check import RulesCheck
from rulepress.outputs.history import HISTORY, RecordOrder, VersionHistory
from rulepress.outputs.keeping import clear_stale, write_outputs
from rulepress.outputs.kinds import released_outputs
from rulepress.outputs.kinds.printing import BackOrder
from rulepress.outputs.kinds.rulebook import RulebookOutput
from rulepress.outputs.kinds.web_page import WebPageOutput
from rulepress.outputs.orders import Order, Output, Progress, Setup, silent
from rulepress.outputs.printers import deliveries
from rulepress.outputs.read_me import read_me
from rulepress.outputs.results import Results
from rulepress.pdf.printing import imposition
from rulepress.pdf.store_page import store_files
from rulepress.schema.history import read_record
from rulepress.source.cache import ResultCache
from rulepress.source.writing import refuse_links


def publish(
    where: str | Path,
    out: Path,
    *,
    editions: Iterable[str] = (),
    everything: bool = False,
    jobs: int = 1,
    report: Report,
    progress: Progress = silent,
) -> list[Path]:
    """Warnings stop it, and nothing is written until all is made."""
    game = open_game(where, report)
    results = Results(game.folder, report, str(game.file.language), progress)

    def made(orders: Iterable[Order]) -> dict[Order, bytes]:
        files = results.of(orders, jobs)
        report.stop_on_errors(strict=True)
        return files

    def is_output(path: Path) -> bool:
        """Whether its name is that of an edition being published. `gm-screen` is not a file of `gm`."""
        owners = [id for id in game.editions if f"{path.stem}-".startswith(f"{game.id}-{id}-")]
        return everything or max(owners, key=len, default="") in [edition.id for edition in chosen]

    folder = out / game.id / "release"
    history = VersionHistory(out / game.id / HISTORY)
    refuse_links(folder / "store" / "cover", game.folder.root)
    chosen = [game.edition(id) for id in chosen_editions(game, editions, everything)]
    setups = {Setup(str(where), edition.id): edition for edition in chosen}
    made(RulesCheck(setup) for setup in setups)
    released = {setup: _released(edition, setup) for setup, edition in setups.items()}
    # The books come first, since most mistakes show there. The web edition keeps a spare core busy meanwhile.
    data = made(
        order for setup in setups for order in (RulebookOutput(setup, with_ink_saver=True), WebPageOutput(setup))
    )
    books = {setup: data[RulebookOutput(setup)] for setup in setups}
    backs = {setup: BackOrder(setup, imposition.title_of(book)) for setup, book in books.items()}
    printed = {setup: deliveries(edition, setup, books[setup]) for setup, edition in setups.items()}
    others: list[Order] = [order for orders in released.values() for order in orders.values() if order not in data]
    others += [order for each in printed.values() for delivery in each for order in delivery.orders]
    data |= made([*others, *backs.values(), *(RecordOrder(setup, follows_book=True) for setup in setups)])
    files: dict[Path, bytes] = {}
    records: dict[Path, bytes] = {}
    for setup, edition in setups.items():
        name, book = f"{game.id}-{edition.id}", books[setup]
        home_paper = imposition.LETTER if edition.book.paper.at_home == "letter" else imposition.A4
        has_back = bool(edition.book.back_cover)
        made_here = {path: order for path, order in released[setup].items() if order in data}
        spreads, record = imposition.spreads(book), read_record(data[RecordOrder(setup)], name)
        purposes = {f"{name}.pdf": "read_me_rulebook", f"{name}-spreads.pdf": "read_me_spreads"}
        purposes[f"{name}-booklet.pdf"] = "read_me_booklet"
        contents = {
            **read_me(edition, load_labels(edition.book, report), record.title, {**purposes, **made_here}),
            f"{name}.pdf": book,
            f"{name}-spreads.pdf": spreads,
            f"{name}-booklet.pdf": imposition.booklet(book, data[backs[setup]], home_paper, has_back),
            **{path: data[order] for path, order in made_here.items()},
        }
        files[folder / f"{name}.zip"] = zipped(contents)
        files[folder / "store" / f"{name}-web.zip"] = zipped({"index.html": contents[f"{name}.html"]})
        for ending, file in store_files(book, spreads, record.page_words).items():
            files[folder / "store" / f"{name}-{ending}"] = file
        records |= history.addition(record.version, edition.id, data[RecordOrder(setup)], report)
        for delivery in printed[setup]:
            progress(f"Checking the files for {delivery.run.printer.name}", 1)
            for ending, file in delivery.files(data, report).items():
                files[folder / f"{name}-{delivery.run.printer.id}-{ending}"] = file
    report.stop_on_errors()
    for path in records:
        refuse_links(path, game.folder.root)
    write_outputs(files | records, report)
    clear_stale(folder, files, is_output, report)
    return [*files, *records]


def _released(edition: Edition, setup: Setup) -> dict[str, Output]:
    """The list is cached too, since it takes the rules of every sheet to make it."""
    folder, name = edition.game.folder, f"{edition.game.id}-{edition.id}"
    cache, key = ResultCache(folder), f"release: {name} {setup} {edition.book}"
    outputs: dict[str, Output] | None = cache.find(key)
    if outputs is None:
        outputs = released_outputs(edition, setup, name)
        cache.keep(key, outputs, dict(folder.seen))
    return outputs
