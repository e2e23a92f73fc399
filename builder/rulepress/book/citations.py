"""Finds where the books that a supplement is based on print a thing: "Rust (Barrowlight, p. 12)"."""

from dataclasses import replace
from functools import cached_property
from html import escape

from rulepress.book.links import Links
from rulepress.book.model import CitedBook, Link
from rulepress.book.scope import Setting
from rulepress.diagnostics import Report
from rulepress.game.supplements import split_address
from rulepress.source.files import BASE


class Citations:
    """The books are only read, and laid out, once a link needs them."""

    def __init__(self, setting: Setting) -> None:
        self.setting, self.folder = setting, setting.edition.game.folder

    @cached_property
    def _books(self) -> list[tuple[CitedBook, Links]]:
        books = self.setting.cited_books() if self.setting.cited_books else ()
        return [(book, Links(book.chapters, Report())) for book in books]

    def claims(self, link: Link) -> bool:
        """Whether it means the base, whatever headings the supplement has: it names that game, or was typed there."""
        named, _ = split_address(link.address, self.setting.edition.game)
        return bool(named or (link.at and self.folder.path_of(link.at.file).startswith(BASE)))

    def of(self, link: Link) -> str:
        """The HTML that follows the link's words, or nothing if no book prints it."""
        if link.made_for in ("row", "key"):
            return ""
        named, address = split_address(link.address, self.setting.edition.game)
        link = replace(link, address=address)
        for book, links in self._books:
            if named in (None, book.id) and book.chapters and (id := links.target_of(link, 0)):
                page = f", {escape(self.setting.labels['page'])}\u00a0{book.folios[id]}" if id in book.folios else ""
                return f'<span class="page-ref citation"> ({escape(book.title)}{page})</span>'
        return ""


def citations_of(setting: Setting) -> Citations | None:
    return Citations(setting) if setting.edition.base else None
