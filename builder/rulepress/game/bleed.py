"""How far a picture at the edge of a page must reach past it, in millimetres."""

from rulepress.game.game import Edition
from rulepress.game.printers import INCH, print_runs

USUAL_BLEED = INCH / 8


def widest_bleed(edition: Edition) -> float:
    runs = print_runs(edition) if edition.book.print else []
    return max([USUAL_BLEED, *(run.printer.bleed for run in runs if run.printer.makes == "books")])
