"""Makes a release: a zip for buyers and the printer's files, for each edition."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from rulepress.diagnostics import Report
from rulepress.game.game import Edition, load_game
from rulepress.outputs import records
from rulepress.outputs.build import chosen_editions, orders_for
from rulepress.outputs.orders import Order, Progress, silent
from rulepress.outputs.workers import fulfil_all
from rulepress.pdf.printing import imposition, printer
from rulepress.pdf.printing.preflight import printer_report
from rulepress.source.writing import refuse_links, write_files

LOOSE_PAPERS = ("letter", "a4")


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
    """Any warning stops it, and nothing is written until all is made."""

    def made(orders: Iterable[Order]) -> dict[Order, bytes]:
        results = fulfil_all(list(orders), jobs, progress)
        report.extend(problem for result in results.values() for problem in result.problems)
        report.stop_on_errors(strict=True)
        return {order: result.data for order, result in results.items() if result.data}

    game = load_game(where, report)
    folder = out / game.id / "release"
    refuse_links(folder / "zip", game.folder.root)
    books = {
        Order(str(where), edition.id, "rulebook"): edition
        for edition in map(game.edition, chosen_editions(game, editions, everything))
    }
    made(replace(book, kind="check") for book in books)
    # The books come first, since most mistakes show there.
    data = made(books)
    loose = {book: _loose_orders(edition, book) for book, edition in books.items()}
    interiors = {book: replace(book, for_printer=True, flat=True) for book in books}
    data |= made([*interiors.values(), *(order for orders in loose.values() for order in orders.values())])
    covers = {book: replace(book, kind="cover", pages=imposition.page_count(data[interiors[book]])) for book in books}
    data |= made(covers.values())
    files = {}
    for book, edition in books.items():
        name = f"{game.id}-{edition.id}"
        contents = {
            f"{name}.pdf": data[book],
            f"{name}-spreads.pdf": imposition.spreads(data[book]),
            f"{name}-booklet.pdf": imposition.booklet(
                data[book], printer.trimmed_back(data[covers[book]]), _home_paper(edition)
            ),
            **{path.format(name): data[order] for path, order in loose[book].items() if order in data},
        }
        inside, cover = printer.interior(data[interiors[book]]), printer.wrap_round(data[covers[book]])
        findings = printer_report(inside, cover, printer.binding_for(covers[book].pages))
        files[folder / f"{name}.zip"] = _zipped(contents)
        files[folder / f"{name}-lulu-interior.pdf"] = inside
        files[folder / f"{name}-lulu-cover.pdf"] = cover
        files[folder / f"{name}-lulu-report.txt"] = findings.encode()
    write_files(files)
    records.sweep(folder, files, files if everything else None)
    return list(files)


def _loose_orders(edition: Edition, book: Order) -> dict[str, Order]:
    """What goes into the zip beside the book, by path; `{}` stands for the edition's name."""
    orders = {"{}-ink-saver.pdf": replace(book, ink_saver=True), "{}.html": replace(book, kind="web page")}
    for paper in LOOSE_PAPERS:
        for path, order in orders_for(edition, replace(book, paper=paper), ("sheets", "reference")).items():
            stem = Path(path).stem
            if order.kind == "reference":
                orders[f"{{}}-{stem}-{paper}.pdf"] = replace(order, columns=2)
            else:
                orders[f"sheets/{{}}-{stem}-{paper}.pdf"] = order
                orders[f"sheets/{{}}-{stem}-{paper}-flat.pdf"] = replace(order, flat=True)
    return orders


def _home_paper(edition: Edition) -> tuple[float, float]:
    """Letter goes with sizes in whole quarters of an inch."""
    quarters = edition.book.paper.width / printer.INCH * 4
    return imposition.LETTER if abs(quarters - round(quarters)) < 0.01 else imposition.A4


def _zipped(contents: Mapping[str, bytes]) -> bytes:
    output = BytesIO()
    with ZipFile(output, "w") as archive:
        for name, data in contents.items():
            entry = ZipInfo(name)  # Its date is fixed, so the same release is the same bytes.
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, ZIP_DEFLATED)
    return output.getvalue()
