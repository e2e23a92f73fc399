"""Makes a file of sheets from copies of empty ones, which costs a hundredth of laying each out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from pikepdf import Array, Dictionary, Page, Pdf

from rulepress.diagnostics import Report
from rulepress.pdf.files import new_pdf
from rulepress.pdf.forms.finishing import Finisher, finish_forms, placeholders, upright
from rulepress.pdf.forms.model import Form
from rulepress.pdf.joining.joiner import Joiner
from rulepress.pdf.joining.model import Landmarks, UnitPdf

SHARED = ("/Type", "/MediaBox", "/TrimBox", "/BleedBox", "/Contents", "/Resources")


@dataclass(frozen=True)
class SheetCopy:
    blank: UnitPdf
    """Its fields have no prefix."""
    landmarks: Sequence[Landmarks]
    form: Form
    bookmark: str


def joined_party(copies: Sequence[SheetCopy], title: str, report: Report, flat: bool, tagged: bool) -> Pdf:
    """Each sheet has pages, tags and a bookmark of its own."""
    pdf = new_pdf()
    joiner = Joiner(pdf, {})
    for copy in copies:
        first, *others = copy.landmarks
        marks = [replace(mark, title=" ".join(copy.bookmark.split())) for mark in first.bookmarks[:1]]
        first = replace(first, bookmarks=(*marks, *first.bookmarks[1:]))
        joiner.add(copy.blank, [first, *others], [0] * len(copy.landmarks))
        for page in pdf.pages[-len(copy.landmarks) :]:
            for name, annotation in placeholders(page.obj):
                annotation.T = copy.form.prefix + name
    joiner.finish()
    _describe(pdf, title, tagged)
    finish_forms(pdf, [copy.form for copy in copies], report, flat)
    return pdf


def stamped_pile(copies: Sequence[SheetCopy], title: str, report: Report, flat: bool) -> Pdf:
    """Sheets of one design share the drawing of their pages, which therefore cannot be tagged."""
    pdf = new_pdf()
    joiner = Joiner(pdf, {})
    indexes: dict[int, range] = {}
    for copy in copies:
        if id(copy.blank) not in indexes:
            count = len(copy.landmarks)
            indexes[id(copy.blank)] = range(len(pdf.pages), len(pdf.pages) + count)
            joiner.add(copy.blank, [Landmarks({}, ())] * count, [0] * count)
    joiner.finish()
    _describe(pdf, title, tagged=False)
    finisher = Finisher(pdf, [copy.form for copy in copies], report, flat)
    originals = [page.obj for page in pdf.pages]

    @cache
    def places(index: int) -> list[tuple[str, Array]]:
        return [(name, upright(annotation.Rect)) for name, annotation in placeholders(originals[index])]

    for copy in copies:
        form = copy.form
        for index in indexes[id(copy.blank)]:
            page = pdf.make_indirect(Dictionary({key: originals[index][key] for key in SHARED}))
            pdf.pages.append(Page(page))
            placed = [
                (pdf.make_indirect(Dictionary(Rect=rect)), form, form.widgets[name]) for name, rect in places(index)
            ]
            page.Annots = Array([annotation for annotation, _, _ in placed])
            finisher.finish_page(page, placed)
    del pdf.pages[: len(originals)]
    finisher.close()
    return pdf


def _describe(pdf: Pdf, title: str, tagged: bool) -> None:
    pdf.docinfo["/Title"] = title
    if tagged:
        with pdf.open_metadata(set_pikepdf_as_editor=False, update_docinfo=False) as metadata:
            metadata["dc:title"] = title
        return
    for key in ("/StructTreeRoot", "/MarkInfo", "/Metadata"):
        del pdf.Root[key]
    for page in pdf.pages:
        for holder in (page.obj, *page.obj.get("/Annots", Array()).as_list()):
            for key in {"/StructParents", "/StructParent"} & set(holder.keys()):
                del holder[key]
