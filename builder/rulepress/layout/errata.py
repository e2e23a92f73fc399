"""Lays out a list of errata, on the book's paper and in its theme."""

from collections.abc import Sequence

from rulepress.book.model import Block, Fit
from rulepress.book.units import Repairs, flow
from rulepress.diagnostics import Position
from rulepress.layout.engine import Document
from rulepress.layout.engine.press import Press
from rulepress.layout.repair import lay_out_safely
from rulepress.layout.typesetter import Typesetter


def errata_pdf(press: Press, lines: Sequence[str], title: str) -> bytes:
    """Each of `lines` is a heading or a paragraph, as HTML."""
    theme, page = press.theme(), Typesetter(press).geometry
    blocks = [_block(html, Position("errata", number)) for number, html in enumerate(lines, 1)]

    def lay_out(repairs: Repairs) -> Document:
        runs = flow(blocks, page.columns, repairs)
        html = theme.render("handout.html", runs=runs, title=title, first_page=1, scale=1, page=page)
        return press.layout(html, press.styles(theme, "book", page=page))

    return press.write(list(lay_out_safely(lay_out, blocks, press.report).pages), title)


def _block(html: str, at: Position) -> Block:
    if html.startswith("<h1"):
        return Block(html, at, "opener", Fit.WIDE)
    return Block(html, at, "heading" if html.startswith("<h") else "text")
