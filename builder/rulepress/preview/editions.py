"""One edition, loaded once and good for as long as only its Markdown changes."""

from collections.abc import Mapping
from functools import cached_property

from rulepress.diagnostics import Report, RulepressError, fault
from rulepress.game.checking import check_rules
from rulepress.game.game import LoadedGame
from rulepress.game.printers import Printer, print_runs
from rulepress.layout.book import Rulebook
from rulepress.layout.engine.press import Press
from rulepress.outputs.kinds import built_outputs
from rulepress.outputs.kinds.sheet import SheetOutput
from rulepress.outputs.orders import Setup, fulfil
from rulepress.preview.views import BOOK, BookView, FileView, View


class LoadedEdition:
    def __init__(self, game: LoadedGame, setup: Setup) -> None:
        self.edition, self.loading = game.edition(setup.edition), Report()
        check_rules(self.edition, self.loading)
        self.loading.stop_on_errors()
        self.orders = built_outputs(self.edition, setup)
        self.titles = {name: output.title(self.edition) for name, output in self.orders.items()}
        self.press = Press(self.edition, self.loading)
        self.book = Rulebook(self.press)

    @cached_property
    def printer(self) -> Printer:
        """The one whose bleed and safe area the guides show. A mistake under `print` is for `publish` to tell."""
        try:
            printers = [run.printer for run in print_runs(self.edition) if run.printer.makes == "books"]
        except RulepressError:
            printers = []
        return printers[0] if printers else Printer(id="", name="")

    def view(self, name: str, report: Report) -> View:
        report.extend(self.loading.problems)
        if name not in self.orders:
            raise fault(f"this edition has no `{name}`", hint="Choose something else to show.")
        if name == BOOK:
            self.press.report = report
            return BookView(self.book, self.book.plan(), _files_read(self.edition.game.folder.seen))
        result = fulfil(order := self.orders[name])
        report.extend(result.problems)
        report.stop_on_errors()
        is_artwork = isinstance(order, SheetOutput) and order.is_blank_artwork(self.edition)
        return FileView(result.data or b"", _files_read(result.seen), is_artwork)


def _files_read(seen: Mapping[str, str]) -> list[str]:
    return [key.removeprefix("read:") for key in seen if key.startswith("read:")]
