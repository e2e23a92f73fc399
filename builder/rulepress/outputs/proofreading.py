"""Finds every problem of a game that shows before layout."""

from rulepress.book.manuscript import read_book, read_reference
from rulepress.book.scope import Setting
from rulepress.diagnostics import Report
from rulepress.game.checking import check_rules
from rulepress.game.game import Edition, LoadedGame
from rulepress.game.geometry import geometry_of
from rulepress.game.labels import load_labels
from rulepress.rules.model import Rules
from rulepress.source.fonts import files_named
from rulepress.source.pictures import checked_picture


def proofread(game: LoadedGame, report: Report) -> None:
    checked: list[Rules] = []
    for id in game.editions:
        with report.collecting():
            check_rules(game.edition(id), report, checked)
            _proofread(game.edition(id), report)


def _proofread(edition: Edition, report: Report) -> None:
    book = edition.book
    for picture in filter(None, (book.cover, book.logo)):
        with report.collecting():
            checked_picture(edition.game.folder, picture, picture.at)
    for family in book.fonts.values():
        with report.collecting():
            files_named(family, edition.game.folder)
    geometry, labels = geometry_of(book.paper, book.columns), load_labels(book, report)
    setting = Setting(edition, geometry, labels, markup=lambda template, **context: "")
    for read in (read_book, read_reference):
        with report.collecting():
            read(setting, report)
