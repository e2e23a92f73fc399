"""A PDF's page as a picture."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from io import BytesIO

import pypdfium2
from PIL import Image


def page_picture(data: bytes, index: int, width: int, with_form: bool = True, bleed: float = 0) -> Image.Image:
    """With `bleed`, in points, it reaches that far beyond the cut."""
    with closing(pypdfium2.PdfDocument(data)) as pdf:
        if bleed:
            with closing(pdf[index]) as page:
                left, bottom, right, top = page.get_trimbox()
                page.set_mediabox(left - bleed, bottom - bleed, right + bleed, top + bleed)
        if with_form:
            pdf.init_forms()
            if pdf.formenv:
                pypdfium2.raw.FPDF_SetFormFieldHighlightAlpha(pdf.formenv, 0)
        page = pdf[index]
        picture: Image.Image = page.render(scale=width / page.get_width(), draw_annots=with_form).to_pil()
        return picture.convert("RGB")


def card_pictures(data: bytes, indexes: Sequence[int], ppi: int) -> Iterator[tuple[bytes, bytes]]:
    """Two PNGs of each page: whole, and as it is cut, at half the resolution."""
    with closing(pypdfium2.PdfDocument(data)) as pdf:
        for index in indexes:
            page, scale = pdf[index], ppi / 72
            size = round(page.get_width() * scale), round(page.get_height() * scale)
            # PDFium rounds a size up, which can add a row of pixels to what a printer asks for.
            whole = page.render(scale=scale).to_pil().convert("RGB").crop((0, 0, *size))
            left, _, right, _ = (edge * scale for edge in page.get_trimbox())
            cut = whole.resize(
                (round((right - left) / 2), round(size[1] / 2 - left)),
                Image.Resampling.BOX,
                (left, left, right, size[1] - left),
            )
            yield _png(whole, ppi), _png(cut, ppi / 2)


def _png(picture: Image.Image, ppi: float) -> bytes:
    picture.save(output := BytesIO(), "PNG", dpi=(ppi, ppi), compress_level=4)
    return output.getvalue()
