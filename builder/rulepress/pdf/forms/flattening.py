"""Draws values into the page itself, where they take their field's place among the tags."""

from collections.abc import Sequence

from pikepdf import Array, Name, NumberTree, Object, Pdf

from rulepress.pdf.forms.field_font import RESOURCE, EmbeddedFont


class Flattener:
    def __init__(self, pdf: Pdf, font: EmbeddedFont) -> None:
        self.pdf, self.font = pdf, font
        root = pdf.Root.get("/StructTreeRoot")
        self._parents = NumberTree(root.ParentTree) if root else None
        self._save = pdf.make_stream(b"q\n")

    def draw(self, page: Object, drawings: Sequence[tuple[Object, str, str]]) -> None:
        """Replaces each annotation with its drawing, which may be empty, and the words for one that is no text."""
        orders = []
        for annotation, drawing, words in drawings:
            left, top, right, bottom = map(float, annotation.Rect.as_list())
            placed = f"q 1 0 0 1 {min(left, right):.2f} {min(top, bottom):.2f} cm {drawing} Q" if drawing else ""
            orders.append(self._tagged(placed, words, annotation, page))
        if "/Annots" in page:
            gone = {annotation.objgen for annotation, _, _ in drawings}
            page.Annots = Array([annotation for annotation in page.Annots.as_list() if annotation.objgen not in gone])
        if any(orders):
            page.Resources.Font[RESOURCE] = self.font.resources().Font[RESOURCE]
            contents = page.Contents.as_list() if isinstance(page.Contents, Array) else [page.Contents]
            page.Contents = Array([self._save, *contents, self.pdf.make_stream("\n".join(["\nQ", *orders]).encode())])

    def _tagged(self, drawing: str, words: str, annotation: Object, page: Object) -> str:
        if self._parents is None or "/StructParent" not in annotation:
            return drawing
        element = self._parents[int(annotation.StructParent)]
        del self._parents[int(annotation.StructParent)]
        element.S, element.K = Name.Span, Array()
        if not drawing:
            return ""
        marks = self._parents[int(page.StructParents)]
        element.K.append(len(marks))
        marks.append(element)
        if words:
            element.Alt = words
        return f"/Span <</MCID {len(marks) - 1}>> BDC {drawing} EMC"
