"""In: any finished PDF. Out: the same pages with no transparency, in sRGB, CMYK or grey; as PDF/X-1a if asked.

Each page is read as a list of marks, flattened where it needs it, recoloured, and written afresh.
"""

from rulepress.pdf.files import editing, saved
from rulepress.pdf.printing.conversion.flattening import PageFlattener
from rulepress.pdf.printing.conversion.inks import Inks
from rulepress.pdf.printing.conversion.marks import FormMark, State, box_of
from rulepress.pdf.printing.conversion.pdfx import Intent, saved_as_pdfx
from rulepress.pdf.printing.conversion.reading import MarkReader
from rulepress.pdf.printing.conversion.recolouring import Recolourer
from rulepress.pdf.printing.conversion.transparency import TransparencyCheck
from rulepress.pdf.printing.conversion.writing import written

KEPT_IN_PAGE = {"/Type", "/Parent", "/MediaBox", "/BleedBox", "/TrimBox", "/Rotate"}


def converted(data: bytes, inks: Inks, most_ppi: int = 600, intent: Intent | None = None) -> bytes:
    """Links, forms, tags and scripts are left behind. With an `intent`, the result is PDF/X-1a:2001."""
    with editing(data) as pdf:
        reader = MarkReader(pdf)
        transparency = TransparencyCheck(reader)
        flattener, recolourer = PageFlattener(pdf, transparency, most_ppi), Recolourer(pdf, reader, inks, most_ppi)
        for page in pdf.pages:
            box = box_of(page.mediabox)
            form = page.as_form_xobject(handle_transformations=False)
            form.BBox = page.mediabox
            marks = flattener.flattened(FormMark(State(), form), box)
            content, resources = written(pdf, recolourer.recoloured(marks))
            for key in page.obj.keys() - KEPT_IN_PAGE:
                del page.obj[key]
            page.obj.Contents, page.obj.Resources = pdf.make_stream(content), resources
            reader.forget()
        for key in pdf.Root.keys() - {"/Type", "/Pages"}:
            del pdf.Root[key]
        return saved_as_pdfx(pdf, intent) if intent else saved(pdf)
