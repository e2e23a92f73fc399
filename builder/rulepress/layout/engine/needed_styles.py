"""Spares WeasyPrint the styles of pseudo-elements that cannot exist, which are nine in ten of all that it makes."""

from typing import Any

from weasyprint.css import StyleFor

PAGE_AREAS = ("@footnote", "@note-area")


class NeededStyles(StyleFor):  # type: ignore[misc]
    def set_computed_styles(
        self, element: Any, parent: Any, root: Any = None, pseudo_type: str | None = None, **named: Any
    ) -> None:
        if not pseudo_type or self._may_exist(element, pseudo_type):
            super().set_computed_styles(element, parent, root, pseudo_type, **named)

    def _may_exist(self, element: Any, pseudo_type: str) -> bool:
        """The default stylesheet gives every element markers of all kinds, and every page 16 margin boxes."""
        style, declared = self.get_computed_styles()[element, None], self.get_cascaded_styles()
        if pseudo_type == "marker":
            # What stands before or after an element takes the element's marker.
            return "list-item" in style["display"] or (element, "before") in declared or (element, "after") in declared
        if pseudo_type.startswith("footnote-"):
            return bool(style["float"] == "footnote")
        if pseudo_type.startswith("note-"):
            return bool(style["position"][0] == "note()")
        if pseudo_type.startswith("@") and pseudo_type not in PAGE_AREAS:
            return "content" in declared[element, pseudo_type]
        return True
