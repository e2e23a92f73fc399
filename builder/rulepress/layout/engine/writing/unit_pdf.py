"""Writes pages as a PDF that is ready to be joined."""

import zlib
from collections.abc import Sequence
from types import SimpleNamespace
from typing import Any

import pydyf
from weasyprint import Page, pdf
from weasyprint.pdf.fonts import build_fonts_dictionary

from rulepress.layout.engine.press import Press
from rulepress.layout.engine.swapping import swapped
from rulepress.layout.engine.writing.slots import SlotDrawer
from rulepress.layout.engine.writing.tag_thinning import thin_tags
from rulepress.layout.engine.writing.tags import mend_tags
from rulepress.pdf.joining.model import FontUse, UnitPdf

_QUICK_ZLIB = SimpleNamespace(compressobj=lambda level: zlib.compressobj(zlib.Z_BEST_SPEED))
"""The join compresses the pages and tags anew."""
_STOCK_WRITE = pydyf.PDF.write


def write_unit(press: Press, pages: Sequence[Page], title: str, tagged: bool) -> UnitPdf:
    shared: dict[str, FontUse] = {}

    def name_fonts(file: Any, fonts: dict[object, Any], *rest: Any) -> Any:
        odd = {font.hash for font in fonts.values() if _is_odd(font)}
        names = build_fonts_dictionary(file, {key: font for key, font in fonts.items() if font.hash in odd}, *rest)
        for font in fonts.values():
            if font.hash not in odd and font.to_unicode:
                shared[font.hash] = _use_of(font)
                names[font.hash] = pydyf.Dictionary()
        return names

    drawer = SlotDrawer(pages)
    with (
        swapped(pdf, "build_fonts_dictionary", name_fonts),
        swapped(pdf, "resolve_links", _all_links),
        swapped(pydyf, "zlib", _QUICK_ZLIB),
        swapped(pydyf.PDF, "write", _write_without_id),
        drawer.drawing(),
    ):
        data = press.write(pages, title, tagged, _finish)
    return UnitPdf(data, shared, drawer.slots, press.reduced_pictures())


def _write_without_id(file: Any, output: Any, version: str, identifier: object, compress: bool) -> None:
    """To make one, the whole file would be written twice."""
    _STOCK_WRITE(file, output, version, False, compress)


def _finish(document: object, file: Any) -> None:
    mend_tags(document, file)
    thin_tags(file)


def _is_odd(font: Any) -> bool:
    """WeasyPrint has to rebuild such a font, so each unit embeds its own. Only the system's fonts are like that."""
    return bool(font.bitmap or font.png or font.svg or font.colr or font.missing or "fvar" in font.tables)


def _use_of(font: Any) -> FontUse:
    return FontUse(
        file=font.file_content,
        index=font.index,
        name=font.name.decode(),
        family=font.family,
        flags=font.flags,
        ascent=font.ascent,
        descent=font.descent,
        widths=font.widths,
        meanings=font.to_unicode,
    )


def _all_links(pages: Sequence[Page]) -> list[tuple[Any, list[object]]]:
    """Links may lead to other units, and the join names the places."""
    return [(page.links, []) for page in pages]
