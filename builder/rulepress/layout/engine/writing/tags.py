"""Mends WeasyPrint's tag tree, which copies the HTML's nesting where PDF/UA allows much less."""

from collections import defaultdict
from itertools import groupby
from typing import Any, TypeAlias

Tag: TypeAlias = Any
"""A structure element, as one of pydyf's dictionaries."""

ROW_GROUPS = ("/THead", "/TBody", "/TFoot")
ONLY_IN = {
    "/LI": ("/L",),
    "/LBody": ("/LI",),
    "/Lbl": ("/LI",),
    "/TR": ("/Table", *ROW_GROUPS),
    "/TD": ("/TR",),
    "/TH": ("/TR",),
    **dict.fromkeys(ROW_GROUPS, ("/Table",)),
}
ONLY_HOLDS = {
    "/L": ("/LI", "/L"),
    "/LI": ("/LBody", "/Lbl"),
    "/Table": ("/TBody", "/THead", "/TFoot", "/TR", "/Caption"),
    "/TR": ("/TD", "/TH"),
    **dict.fromkeys(ROW_GROUPS, ("/TR",)),
}
"""Anything else is wrapped in the first of these."""


def mend_tags(document: object, pdf: Any) -> None:
    """A finisher for `write_pdf`. Content keeps its own tag, so the parent tree stays true."""
    if "StructTreeRoot" in pdf.catalog:
        tree = _TagTree(pdf)
        for top in tree.children(tree.resolve(pdf.catalog["StructTreeRoot"])):
            tree.mend(top)


class _TagTree:
    def __init__(self, pdf: Any) -> None:
        self.pdf = pdf

    def resolve(self, reference: bytes) -> Tag:
        return self.pdf.objects[int(reference.split()[0])]

    def children(self, tag: Tag) -> list[Tag]:
        kids = (self.resolve(kid) for kid in tag["K"] if isinstance(kid, bytes))
        return [kid for kid in kids if "S" in kid]

    def _new(self, name: str, parent: Tag, children: list[Tag]) -> Tag:
        tag = type(parent)({"Type": "/StructElem", "S": name, "Pg": parent["Pg"], "P": parent.reference})
        tag["K"] = type(parent["K"])(child.reference for child in children)
        self.pdf.add_object(tag)
        for child in children:
            child["P"] = tag.reference
        return tag

    def mend(self, top: Tag) -> None:
        waiting, tables = [top], []
        while waiting:
            tag = waiting.pop()
            if tag["S"] == "/Figure":
                self._tag_link(tag)
            children = self.children(tag)
            if tag["S"] == "/Table":
                _settle_sections(children)
                tables.append(tag)
            for child in children:
                if tag["S"] not in ONLY_IN.get(child["S"], (tag["S"],)):
                    child["S"] = "/NonStruct"
                    child.pop("A", None)
            waiting += self._wrap_strays(tag, children) if tag["S"] in ONLY_HOLDS else children
        for table in tables:
            self._square(table)

    def _tag_link(self, figure: Tag) -> None:
        """The link on a picture needs a tag of its own."""
        for index, kid in enumerate(figure["K"]):
            if isinstance(kid, bytes) and self.resolve(kid)["Type"] == "/OBJR":
                link = self._new("/Link", figure, [])
                link["K"].append(kid)
                figure["K"][index] = link.reference
                parents = self.resolve(self.resolve(self.pdf.catalog["StructTreeRoot"])["ParentTree"])["Nums"]
                parents[2 * self.resolve(self.resolve(kid)["Obj"])["StructParent"] + 1] = link.reference

    def _wrap_strays(self, tag: Tag, children: list[Tag]) -> list[Tag]:
        allowed = ONLY_HOLDS[tag["S"]]
        mended: list[Tag] = []
        for fits, run in groupby(children, lambda child: child["S"] in allowed):
            tags = list(run)
            mended += tags if fits else [self._new(allowed[0], tag, tags)]
        others = [kid for kid in tag["K"] if not isinstance(kid, bytes) or "S" not in self.resolve(kid)]
        tag["K"][:] = [*others, *(child.reference for child in mended)]
        return mended

    def _square(self, table: Tag) -> None:
        """Every row must be equally long, also where a page's end cuts through a cell of several rows."""
        lengths: list[tuple[Tag, int]] = []
        for group in self.children(table):
            if group["S"] in ROW_GROUPS and not group["K"]:
                group["K"].append(self._new("/TR", group, []).reference)
            rows = self.children(group) if group["S"] in ROW_GROUPS else [group] if group["S"] == "/TR" else []
            lengths += zip(rows, self._place_cells(rows, is_head=group["S"] == "/THead"), strict=True)
        longest = max((length for _, length in lengths), default=0)
        for row, length in lengths:
            row["K"].extend(self._new("/TD", row, []).reference for _ in range(max(longest, 1) - length))

    def _place_cells(self, rows: list[Tag], is_head: bool) -> list[int]:
        """Cuts spans that cross, leave the rows or reach an empty one. Returns how many columns each row fills."""
        taken: dict[int, set[int]] = defaultdict(set)
        empty = [down for down, row in enumerate(rows) if not row["K"]]
        for down, row in enumerate(rows):
            across, end = 0, next((below for below in empty if below > down), len(rows))
            for cell in self.children(row):
                while across in taken[down]:
                    across += 1
                attributes = cell.setdefault("A", type(cell)({"O": "/Table"}))
                wide, tall = 1, max(1, min(attributes.get("RowSpan", 1), end - down))
                while wide < attributes.get("ColSpan", 1) and across + wide not in taken[down]:
                    wide += 1
                for name, span in (("ColSpan", wide), ("RowSpan", tall)):
                    if name in attributes:
                        attributes[name] = span
                if cell["S"] == "/TH":
                    attributes["Scope"] = "/Column" if is_head or down == 0 else "/Row"
                for covered in range(down, down + tall):
                    taken[covered].update(range(across, across + wide))
        return [len(taken[down]) for down in range(len(rows))]


def _settle_sections(sections: list[Tag]) -> None:
    """A table has one caption, at an end, and one head and foot at most, which need a body."""
    seen: set[str] = set()
    has_body = any(section["S"] == "/TBody" for section in sections)
    for index, section in enumerate(sections):
        name = section["S"]
        if name == "/Caption" and (name in seen or 0 < index < len(sections) - 1):
            section["S"] = "/NonStruct"
        elif name in ("/THead", "/TFoot") and (name in seen or not has_body):
            section["S"] = "/TBody"
        seen.add(name)
