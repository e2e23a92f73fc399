"""Opens and saves PDFs that we made."""

from io import BytesIO

import pikepdf


def editing(data: bytes) -> pikepdf.Pdf:
    return pikepdf.open(BytesIO(data))


def new_pdf() -> pikepdf.Pdf:
    return pikepdf.new()


def saved(pdf: pikepdf.Pdf) -> bytes:
    """Compressed, and the same bytes for the same content."""
    output = BytesIO()
    pdf.save(
        output,
        min_version="1.7",
        deterministic_id=True,
        object_stream_mode=pikepdf.ObjectStreamMode.generate,
        fix_metadata_version=False,
    )
    return output.getvalue()


def is_made_by_us(data: bytes) -> bool:
    try:
        with editing(data) as pdf:
            return bool(pdf.docinfo.get("/Creator") == "rulepress")
    except (pikepdf.PdfError, pikepdf.PasswordError):
        return False
