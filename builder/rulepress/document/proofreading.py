"""Finds every problem of a game that shows before layout."""

from rulepress.diagnostics import Report
from rulepress.document.book import read_book, read_reference
from rulepress.document.geometry import geometry_of
from rulepress.document.labels import load_labels
from rulepress.document.pictures import checked_picture
from rulepress.document.scope import Setting
from rulepress.rules.check import check_rules
from rulepress.rules.game import Edition, Game
from rulepress.rules.model import Rules
from rulepress.source.fonts import files_named


def proofread(game: Game, report: Report) -> None:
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
