"""The pages of a printed cover: the back with the spine, the front, or the author's picture of both."""

from dataclasses import dataclass

from rulepress.book.manuscript import Manuscript
from rulepress.diagnostics import fault
from rulepress.game.printers import BARCODE_INSET
from rulepress.layout.engine import Page
from rulepress.layout.engine.press import Press
from rulepress.layout.typesetter import Typesetter
from rulepress.pdf.printing.barcode import bars
from rulepress.pdf.printing.wrap import Wrap
from rulepress.schema.printing import isbn_digits
from rulepress.source.pictures import checked_picture
from rulepress.source.yaml import Text


@dataclass(frozen=True)
class Barcode:
    """In millimetres from the back's upper left corner."""

    left: float
    top: float
    width: float
    height: float
    digits: str
    bars: list[tuple[int, int]]


def _barcode(isbn: str, wrap: Wrap) -> Barcode | None:
    if not isbn or not wrap.barcode:
        return None
    left, top = (side - BARCODE_INSET * wrap.face[0] - room for side, room in zip(wrap.face, wrap.barcode, strict=True))
    return Barcode(left, top, *wrap.barcode, isbn_digits(isbn), bars(isbn))


def _alone(pages: list[Page], *texts: str) -> list[Page]:
    """The longest of the `texts` on it is blamed if there is a second page."""
    if len(pages) > 1:
        longest = max(texts, key=len)
        at = longest.at if isinstance(longest, Text) else None
        raise fault("the text of the cover does not fit on it", at, "Shorten `description` or `subtitle`.")
    return pages


def _back(press: Press, title: str, wrap: Wrap) -> list[Page]:
    book = press.edition.book
    named = book.back_cover
    pages = Typesetter(press, (wrap.face[0] + wrap.between, wrap.face[1])).cover_part(
        "back.html",
        title=title,
        picture=checked_picture(press.edition.game.folder, named, named.at) if named else "",
        spine=wrap.between,
        spine_has_text=wrap.spine_text > 0,
        spine_text=wrap.spine_text,
        barcode=_barcode(book.isbn, wrap),
    )
    return _alone(pages, book.description, book.subtitle, book.title)


def back_pdf(press: Press, title: str) -> bytes:
    """The back by itself, with no spine."""
    paper = press.edition.book.paper
    return press.write(_back(press, title, Wrap((paper.width, paper.height))), title, tagged=False)


def back_and_front_pdf(press: Press, title: str, wrap: Wrap) -> bytes:
    book = press.edition.book
    front = _alone(Typesetter(press).cover(Manuscript(title, "", (), (), ())), book.subtitle, book.title)
    return press.write(_back(press, title, wrap) + front, title, tagged=False)


def whole_picture_pdf(press: Press, title: str, wrap: Wrap, picture: str) -> bytes:
    pages = Typesetter(press, wrap.size).cover_part("picture-cover.html", title=title, picture=picture)
    return press.write(pages, title, tagged=False)
