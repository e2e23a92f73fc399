"""Puts units in order, and lays each page's decorations under it."""

import re
from collections.abc import Callable, Mapping, Sequence

from pikepdf import Array, Dictionary, Name, Object, Page, Pdf

from rulepress.diagnostics import fault
from rulepress.pdf.files import editing
from rulepress.pdf.joining.citations import PageNumberWriter
from rulepress.pdf.joining.fonts import SharedFonts
from rulepress.pdf.joining.model import POINTS_A_PIXEL, STAYS_PUT, Bookmark, Landmarks, UnitPdf
from rulepress.pdf.joining.navigation import destination, make_outline, name_destinations
from rulepress.pdf.joining.tags import TagTree
from rulepress.source.files import digest

ABOUT_THE_BOOK = ("/Lang", "/MarkInfo", "/Metadata", "/ViewerPreferences")
_PATTERN = re.compile(rb"^(/p\d+) (?:scn|SCN)$", re.MULTILINE)


class Joiner:
    """Builds the book in `pdf`, which starts empty. `folios` gives the page number of each id."""

    def __init__(self, pdf: Pdf, folios: Mapping[str, int]) -> None:
        self.pdf, self.folios = pdf, folios
        self._fonts, self._tags = SharedFonts(pdf), TagTree(pdf)
        self._pictures: dict[str, Object] = {}
        self._reduced: dict[str, str] = {}
        self._pages: list[Object] = []
        self._destinations: dict[str, Array] = {}
        self._linked_from: dict[str, Object] = {}
        self._bookmarks: list[tuple[Bookmark, Array]] = []
        self._cited: list[tuple[str, str | None]] = []

    def add(self, unit: UnitPdf, landmarks: Sequence[Landmarks], shifts: Sequence[float]) -> None:
        """Adds a unit's pages, each moved to the right by its shift. The first unit gives the book its title."""
        citations = PageNumberWriter(unit.slots, self.folios)
        with editing(unit.data) as source:
            if not self._pages:
                self._describe_like(source)
            for page, marks, shift in zip(source.pages, landmarks, shifts, strict=True):
                copy = self._copied(page, citations, shift)
                for id, (x, y) in marks.anchors.items():
                    self._destinations.setdefault(id, destination(copy, x + shift, y))
                self._bookmarks += [(mark, destination(copy, mark.x + shift, mark.y)) for mark in marks.bookmarks]
            if "/StructTreeRoot" in source.Root:
                self._tags.add(source)
        self._finish_unit(unit, citations)

    def add_alone(self, unit: UnitPdf, index: int, shift: float) -> None:
        """Adds one page of a unit, only to be looked at."""
        citations = PageNumberWriter(unit.slots, self.folios)
        with editing(unit.data) as source:
            page = source.pages[index]
            page.obj.Annots = Array([one for one in page.obj.get("/Annots", ()) if one.Subtype == Name.Link])
            self._copied(page, citations, shift)
        self._finish_unit(unit, citations)

    def _finish_unit(self, unit: UnitPdf, citations: PageNumberWriter) -> None:
        # The pages of a unit share their resources.
        resources = self._pages[-1].Resources
        if len(citations.printed) < len(unit.slots):
            citations.write_into_groups(resources)
        self._cited += [(slot.target, citations.printed.get(number)) for number, slot in enumerate(unit.slots)]
        self._share(resources, unit)

    def _describe_like(self, source: Pdf) -> None:
        self.pdf.trailer.Info = self.pdf.copy_foreign(source.docinfo)
        for key in ABOUT_THE_BOOK:
            if key in source.Root:
                holder = source.make_indirect(Array([source.Root[key]]))
                self.pdf.Root[key] = self.pdf.copy_foreign(holder)[0]

    def _copied(self, page: Page, citations: PageNumberWriter, shift: float) -> Object:
        self.pdf.pages.append(page)
        copy = self.pdf.copy_foreign(page.obj)
        self._pages.append(copy)
        content = copy.Contents.read_bytes()
        content = content.replace(b"\n%b\n" % STAYS_PUT, b"\n1 0 0 1 %.3f 0 cm\n" % (-shift / POINTS_A_PIXEL))
        if shift:
            # A pattern is placed on the page, and does not move with what it fills.
            for name in set(_PATTERN.findall(content)):
                matrix = copy.Resources.Pattern[name.decode()].Matrix
                matrix[4] = round(float(matrix[4]) + shift, 3)
        copy.Contents.write(b"q 1 0 0 1 %.3f 0 cm\n%b\nQ" % (shift, citations.written_in(content)))
        if "/StructParents" in copy:
            copy.StructParents = int(copy.StructParents) + self._tags.next_key
        for annotation in copy.get("/Annots", Array()).as_list():
            left, top, right, bottom = (float(side) for side in annotation.Rect.as_list())
            left_move, right_move = citations.link_moves(annotation)
            sides = (left + shift + left_move, top, right + shift + right_move, bottom)
            annotation.Rect = Array([round(side, 3) for side in sides])
            if "/StructParent" in annotation:
                annotation.StructParent = int(annotation.StructParent) + self._tags.next_key
            if "/Dest" in annotation:
                self._linked_from.setdefault(str(annotation.Dest), copy)
        return copy

    def _share(self, resources: Object, unit: UnitPdf) -> None:
        for name, use in unit.fonts.items():
            resources.Font[f"/{name}"] = self._fonts.add(use)
        self._reduced |= unit.reduced
        self._share_pictures(resources)

    def _share_pictures(self, resources: Object) -> None:
        for kind in ("/XObject", "/Pattern"):
            for name, item in sorted(resources.get(kind, Dictionary()).items()):
                if item.get("/Subtype") == Name.Image:
                    # Its name stands for its address, and its data tells its size apart.
                    key = f"{name}:{digest(item.read_raw_bytes())}"
                    resources[kind][name] = self._pictures.setdefault(key, item)
                elif "/Resources" in item:
                    self._share_pictures(item.Resources)

    def decorate(self, decorations: UnitPdf, indexes: Sequence[int]) -> None:
        """Lays each page of `decorations` under the book's page of that index, which also takes its bleed."""
        with editing(decorations.data) as source:
            for page, index in zip(source.pages, indexes, strict=True):
                drawing = self.pdf.make_stream(page.obj.Contents.read_bytes(), Type=Name.XObject, Subtype=Name.Form)
                drawing.Resources = resources = self.pdf.copy_foreign(page.obj.Resources)
                target = self._pages[index]
                drawing.BBox = target.MediaBox = target.BleedBox = Array(list(page.mediabox.as_list()))
                name = f"/Decorations{index}"
                target.Resources.XObject[name] = drawing
                under = f"/Artifact BMC {name} Do EMC\n".encode()
                target.Contents.write(under + target.Contents.read_bytes())
        self._share(resources, decorations)

    def restore_pictures(self, whole: Callable[[str], bytes]) -> None:
        """Puts each original in the place of its small copy. `whole` gives a PDF of the picture at an address."""
        for key, copy in self._pictures.items():
            if url := self._reduced.get(key.partition(":")[0]):
                with editing(whole(url)) as source:
                    (picture,) = (item for _, item in source.pages[0].Resources.XObject.items())
                    original = self.pdf.copy_foreign(picture)
                    copy.write(original.read_raw_bytes())
                for name in (set(copy.keys()) - set(original.keys())) - {"/Length"}:
                    del copy[name]
                for name in set(original.keys()) - {"/Length"}:
                    copy[name] = original[name]

    def embed_fonts(self) -> None:
        self._fonts.embed()

    def finish(self) -> None:
        self._check_citations()
        for id, page in self._linked_from.items():
            # A template may link to an id that nothing has. Such a link stays on its own page.
            self._destinations.setdefault(id, Array([page, Name.Fit]))
        name_destinations(self.pdf, self._destinations)
        make_outline(self.pdf, self._bookmarks)
        self._tags.finish()
        self.embed_fonts()
        # What finishes the forms expects this.
        if any(annotation.Subtype == Name.Widget for page in self._pages for annotation in page.get("/Annots", ())):
            self.pdf.Root.AcroForm = Dictionary(Fields=[])

    def _check_citations(self) -> None:
        """Each number is compared with the place of its target among the joined pages."""
        numbers = {page.obj.objgen: str(number) for number, page in enumerate(self.pdf.pages, 1)}
        for id, printed in self._cited:
            if id not in self._destinations:
                hint = "Look in theme/ for CSS or a template that leaves this heading out."
                raise fault(f"the book gives a page number for `{id}`, which is on no page", hint=hint)
            if printed != (number := numbers[self._destinations[id][0].objgen]):
                message = f"`{id}` is on page {number}, but a reference to it would print {printed or 'nothing'}"
                raise fault(message, hint="Look in theme/ for CSS that changes `.folio`.")
