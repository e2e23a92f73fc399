"""Makes a pile of sheets by copying laid-out pages, which costs a hundredth of laying each out."""

from collections.abc import Sequence
from functools import cache

from pikepdf import Array, Dictionary, Page, Pdf

from rulepress.diagnostics import Report
from rulepress.pdf.forms.finishing import Finisher, placeholders, upright
from rulepress.pdf.forms.model import Form

SHARED = ("/Type", "/MediaBox", "/TrimBox", "/BleedBox", "/Contents", "/Resources")


def stamp_pile(pdf: Pdf, copies: Sequence[tuple[range, Form]], report: Report, flat: bool = False) -> None:
    """Replaces the pages of an untagged PDF, whose fields have no prefix, with a copy of some of them for each form."""
    finisher = Finisher(pdf, [form for _, form in copies], report, flat)
    originals = [page.obj for page in pdf.pages]

    @cache
    def places(index: int) -> list[tuple[str, Array]]:
        return [(name, upright(annotation.Rect)) for name, annotation in placeholders(originals[index])]

    for indexes, form in copies:
        for index in indexes:
            page = pdf.make_indirect(Dictionary({key: originals[index][key] for key in SHARED}))
            pdf.pages.append(Page(page))
            placed = [
                (pdf.make_indirect(Dictionary(Rect=rect)), form, form.widgets[name]) for name, rect in places(index)
            ]
            page.Annots = Array([annotation for annotation, _, _ in placed])
            finisher.finish_page(page, placed)
    del pdf.pages[: len(originals)]
    if "/Outlines" in pdf.Root:
        del pdf.Root["/Outlines"]
    finisher.close()
