"""A PDF's page as a picture."""

from contextlib import closing

import pypdfium2
from PIL import Image


def page_picture(data: bytes, index: int, width: int, with_form: bool = True) -> Image.Image:
    with closing(pypdfium2.PdfDocument(data)) as pdf:
        if with_form:
            pdf.init_forms()
            if pdf.formenv:
                pypdfium2.raw.FPDF_SetFormFieldHighlightAlpha(pdf.formenv, 0)
        page = pdf[index]
        picture: Image.Image = page.render(scale=width / page.get_width(), draw_annots=with_form).to_pil()
        return picture.convert("RGB")
