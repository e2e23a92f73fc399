"""Finds every problem of a game that shows before layout."""

from rulepress.book.cards.deck import read_deck
from rulepress.book.handouts import handouts_of
from rulepress.book.order import sheet_orders
from rulepress.book.scope import Setting
from rulepress.diagnostics import Problem, Report
from rulepress.game.checking import check_rules
from rulepress.game.fingerprint import rules_fingerprint
from rulepress.game.game import Edition, LoadedGame
from rulepress.game.geometry import book_geometry
from rulepress.game.labels import load_labels
from rulepress.game.printers import print_runs
from rulepress.pdf.artwork.pages import art_pages
from rulepress.rules.model import Rules
from rulepress.sheet.model import seed_field
from rulepress.sheet.own_values import with_sheet_values
from rulepress.sheet.placing import place_fields
from rulepress.sheet.sections import make_sheet
from rulepress.source.cache import ResultCache
from rulepress.source.pictures import checked_picture
from rulepress.theme.reading import read_book, read_handout, read_reference
from rulepress.theme.theme import Theme


def proofread(game: LoadedGame, report: Report) -> None:
    result_cache = ResultCache(game.folder)
    report.extend(result_cache.found_or_made(f"rules checked:{rules_fingerprint(game)}", lambda: _rule_problems(game)))
    for id in game.editions:
        with report.collecting():
            _proofread(game.edition(id), report)


def _rule_problems(game: LoadedGame) -> list[Problem]:
    report, checked = Report(), list[Rules]()
    for id in game.editions:
        with report.collecting():
            check_rules(game.edition(id), report, checked)
    return report.problems


def _check_printers(edition: Edition) -> None:
    from rulepress.pdf.printing.finishing import intent_of

    for run in print_runs(edition):
        intent_of(run, edition.game.folder)
        if run.cover:
            edition.game.folder.data(run.cover, run.cover.at)


def _proofread(edition: Edition, report: Report) -> None:
    book = edition.book
    backgrounds = book.page_background.sides().values() if book.page_background else ()
    for picture in filter(None, (book.cover, book.back_cover, book.logo, *backgrounds)):
        with report.collecting():
            checked_picture(edition.game.folder, picture, picture.at)
    if book.print:
        with report.collecting():
            _check_printers(edition)
    geometry, labels = book_geometry(book), load_labels(book, report)
    setting = Setting(edition, geometry, labels)
    theme = Theme(book.theme, edition, labels, report, ink_saver=False)
    theme.proofread(report)
    for read in (read_book, read_reference):
        with report.collecting():
            read(theme, setting, report)
    with report.collecting():
        for handout in handouts_of(edition, report).values():
            read_handout(handout, theme, setting, report)
    for id in book.cards:
        with report.collecting():
            read_deck(id, setting, report)
    for order in sheet_orders(edition):
        with report.collecting():
            rules = with_sheet_values(edition.rules_of(order), labels)
            sheet = make_sheet(rules, [], labels, book.language, report)
            if rules.arrangement.artwork:
                pages = art_pages(rules.arrangement.artwork, edition.game.folder, book.paper)
                place_fields(sheet, rules, pages, seed_field(labels), report)
