"""Lays out HTML and writes pages as PDF, with the fonts and styles of one edition."""

import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, partial
from html import escape
from typing import Any, TypeAlias
from xml.etree.ElementTree import Element

from weasyprint import CSS, DEFAULT_OPTIONS, HTML, Document, Page, draw, images
from weasyprint.css.counters import CounterStyle
from weasyprint.document import DocumentMetadata
from weasyprint.text.ffi import pango
from weasyprint.text.fonts import FontConfiguration

from rulepress.diagnostics import Position, Problem, Report, RulepressError
from rulepress.game.bleed import widest_bleed
from rulepress.game.game import Edition
from rulepress.game.labels import load_labels
from rulepress.layout.engine.fetcher import BASE_URL, Fetcher
from rulepress.layout.engine.lists import number_lists
from rulepress.layout.engine.log import listening
from rulepress.layout.engine.patches import patched
from rulepress.layout.engine.pictures.edges import draw_picture, frame_pictures
from rulepress.layout.engine.pictures.photographs import Photograph
from rulepress.layout.engine.pictures.wrapping import trace_outlines
from rulepress.layout.engine.shortcuts import Shortcuts
from rulepress.layout.engine.swapping import swapped
from rulepress.layout.engine.writing.ink import save_ink
from rulepress.layout.engine.writing.tags import mend_tags
from rulepress.theme.theme import Theme

Finisher: TypeAlias = Callable[[Document, Any], None]
"""Changes a PDF just before it is written."""


@contextmanager
def collector_paused() -> Iterator[None]:
    """Layout makes millions of boxes that stay alive. Sweeping them again and again costs a fifth of the time."""
    thresholds = gc.get_threshold()
    gc.set_threshold(200_000, 1_000_000, 1_000_000)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


class EngineError(RulepressError):
    """WeasyPrint gave up, as it does on a few kinds of CSS and of markup."""


class Press:
    engine = f"Pango {pango.pango_version()}"
    """Its versions break a few lines differently."""

    def __init__(self, edition: Edition, report: Report, ink_saver: bool = False, for_screen: bool = False) -> None:
        """For a screen, it takes small copies of large pictures."""
        self.edition, self.report, self.ink_saver = edition, report, ink_saver
        self.labels = load_labels(edition.book, report)
        self._folder = edition.game.folder
        self._fetcher = Fetcher(self._folder)
        self._themes: dict[str, Theme] = {}
        self._styles: dict[str, tuple[list[CSS], Report, dict[str, str]]] = {}
        self._word_widths: dict[object, object] = {}
        self._shortcuts = Shortcuts()
        self._pictures: dict[str, object] = {}
        self._for_screen = for_screen

    @cached_property
    def _fonts(self) -> FontConfiguration:
        """A process that only hands work out never needs them."""
        return FontConfiguration()

    @cached_property
    def saver(self) -> "Press":
        """The same edition's press for an ink-saver."""
        return Press(self.edition, Report(), ink_saver=True)

    def theme(self, name: str | None = None) -> Theme:
        name = name or self.edition.book.theme
        if name not in self._themes:
            self._themes[name] = Theme(name, self.edition, self.labels, self.report, self.ink_saver)
        return self._themes[name]

    @contextmanager
    def afresh(self, for_screen: bool = False) -> Iterator[Report]:
        """For work that is cached apart. It gets a report of its own, and reads its pictures anew."""
        was_for_screen, self._for_screen = self._for_screen, for_screen
        outer, self.report, self._pictures = self.report, Report(), {}
        try:
            yield self.report
        finally:
            self.report, self._pictures, self._for_screen = outer, {}, was_for_screen

    def reduced_pictures(self) -> dict[str, str]:
        """The address of each picture that was read as a small copy, by the names that it may have in a PDF."""
        return {
            f"/i{picture.id}{is_smooth}": url
            for url, picture in self._pictures.items()
            if isinstance(picture, Photograph) and picture.is_reduced
            for is_smooth in (0, 1)
        }

    def whole_picture(self, url: str) -> bytes:
        """A PDF that holds it and nothing else."""
        with self.afresh():
            return self._bare_pdf(f'<img src="{escape(url)}" style="width: 1in; height: 1in">')

    def _bare_pdf(self, html: str) -> bytes:
        page = HTML(string=html, base_url=BASE_URL, url_fetcher=self._fetcher)
        with self._running():
            return bytes(page.write_pdf(font_config=self._fonts, cache=self._pictures))

    def styles(self, theme: Theme, kind: str, **context: object) -> list[CSS]:
        """They are parsed once, but their warnings and their files count each time."""
        key = repr((theme.name, kind, context))
        if key not in self._styles:
            report = Report()
            with self._folder.watching() as seen:
                with listening(report, self._folder):
                    styles = [self.parse(theme.font_faces(self._fetcher.font_url) + theme.css(kind, **context))]
                for source in theme.own_css(kind):
                    with listening(report, self._folder, source):
                        styles.append(self.parse(source.text))
            self._styles[key] = styles, report, seen
        styles, report, seen = self._styles[key]
        self.report.extend(report.problems)
        self._folder.seen.update(seen)
        return styles

    def parse(self, css: str) -> CSS:
        with self._guarded():
            return CSS(
                string=css, base_url=f"{BASE_URL}game/theme/", url_fetcher=self._fetcher, font_config=self._fonts
            )

    def load(self, url: str) -> tuple[str, bytes]:
        """The media type and the bytes of a picture that a page refers to."""
        response = self._fetcher.fetch(BASE_URL + url)
        return response.content_type, response.read()

    @contextmanager
    def _running(self) -> Iterator[None]:
        with (
            listening(self.report, self._folder),
            collector_paused(),
            patched(self._word_widths),
            self._shortcuts.taken(),
            swapped(images, "RasterImage", partial(Photograph, self._for_screen)),
            swapped(draw, "draw_replacedbox", partial(draw_picture, self.ink_saver)),
            self._guarded(),
        ):
            yield

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except (RulepressError, OSError):
            raise
        except Exception as error:
            own = [key.removeprefix("read:") for key in self._folder.seen if key.startswith("read:theme/")]
            at = Position(self._folder.name(own[-1])) if own else None
            hint = "Undo the last change to theme/, or to an SVG or some HTML in the text, to find what it cannot take."
            message = f"the layout engine failed ({type(error).__name__}: {str(error)[:100]})"
            raise EngineError([Problem("error", message, at, hint)]) from error

    def layout(self, html: str, styles: Sequence[CSS]) -> Document:
        with self._running():
            page = HTML(string=html, base_url=BASE_URL, url_fetcher=self._fetcher)
        if " data-wrap=" in html:
            trace_outlines(page.etree_element, self._bare_pdf)
        with self._running():
            number_lists(page.etree_element)
            document = page.render(self._fonts, stylesheets=list(styles), pdf_forms=True, cache=self._pictures)
            if " data-place=" in html:
                frame_pictures(document.pages, widest_bleed(self.edition))
            if self.ink_saver:
                save_ink(document.pages)
            return document

    @contextmanager
    def styling(self, root: Element, styles: Sequence[CSS]) -> Iterator[Any]:
        """WeasyPrint's context for HTML that is already parsed, with the style of each element but no boxes."""
        with self._running():
            page = HTML(string="", base_url=BASE_URL, url_fetcher=self._fetcher)
            page.etree_element, page.wrapper_element = root, type(page.wrapper_element).from_html_root(root)
            options = DEFAULT_OPTIONS | {"stylesheets": list(styles), "pdf_forms": True, "cache": self._pictures}
            yield Document._build_layout_context(page, self._fonts, CounterStyle(), {}, options)

    def write(self, pages: Sequence[Page], title: str, tagged: bool = True, finisher: Finisher = mend_tags) -> bytes:
        book = self.edition.book
        metadata = DocumentMetadata(
            title=str(title),
            authors=[str(author) for author in book.authors],
            description=str(book.description) or None,
            generator="rulepress",
            lang=str(book.language),
        )
        for page in pages:
            # What stands inside a link gets a second, untagged one, which PDF/UA forbids.
            page.links = [
                (kind, target, rectangle, box)
                for kind, target, rectangle, box in page.links
                if kind != "attachment" and box.element_tag in ("a", "img")
            ]
        document = Document(list(pages), metadata, self._fetcher, self._fonts, {}, None)
        with self._running():
            return bytes(
                document.write_pdf(pdf_variant="pdf/ua-1" if tagged else None, pdf_forms=True, finisher=finisher)
            )
