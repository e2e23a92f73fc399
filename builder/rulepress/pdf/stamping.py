"""Makes a pile of sheets by copying laid-out pages, which costs a hundredth of laying each out."""

from collections.abc import Sequence
from functools import cache

from pikepdf import Array, Dictionary, Object, Pdf

from rulepress.diagnostics import Report
from rulepress.pdf.form_model import Form
from rulepress.pdf.forms import Finisher, placeholders, upright

SHARED = ("/Type", "/Parent", "/MediaBox", "/TrimBox", "/BleedBox", "/Contents", "/Resources")


def stamp_pile(pdf: Pdf, copies: Sequence[tuple[range, Form]], report: Report, flat: bool = False) -> None:
    """Replaces the pages of an untagged PDF, whose fields have no prefix, with a copy of some of them for each form."""
    finisher = Finisher(pdf, [form for _, form in copies], report, flat)
    originals = [page.obj for page in pdf.pages]

    @cache
    def places(index: int) -> list[tuple[str, Array]]:
        return [(name, upright(annotation.Rect)) for name, annotation in placeholders(originals[index])]

    pages: list[Object] = []
    for indexes, form in copies:
        for index in indexes:
            pages.append(page := pdf.make_indirect(Dictionary({key: originals[index][key] for key in SHARED})))
            placed = [
                (pdf.make_indirect(Dictionary(Rect=rect)), form, form.widgets[name]) for name, rect in places(index)
            ]
            page.Annots = Array([annotation for annotation, _, _ in placed])
            finisher.finish_page(page, placed)
    # pikepdf's own list of pages takes quadratic time to fill.
    pdf.Root.Pages.Kids, pdf.Root.Pages.Count = Array(pages), len(pages)
    if "/Outlines" in pdf.Root:
        del pdf.Root["/Outlines"]
    finisher.close()
