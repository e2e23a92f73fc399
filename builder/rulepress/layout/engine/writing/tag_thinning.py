"""Takes out of a unit's tag tree what says nothing. That is half of it, and the join copies all that is left."""

from typing import Any

import pydyf

HOLDS_NO_TEXT = ("/Document", "/L", "/LI", "/Table", "/THead", "/TBody", "/TFoot", "/TR", "/Div")


class _Nothing(pydyf.Object):  # type: ignore[misc]
    data = b"null"


def thin_tags(pdf: Any) -> None:
    """WeasyPrint wraps each line in a Span. It also numbers header cells for one PDF alone; their scope is enough."""
    if "StructTreeRoot" not in pdf.catalog:
        return

    def resolve(reference: bytes) -> Any:
        return pdf.objects[int(reference.split()[0])]

    parents = resolve(resolve(pdf.catalog["StructTreeRoot"])["ParentTree"])["Nums"]
    marks_of_page = dict(zip(pdf.page_references, parents[1::2], strict=False))
    tags: list[Any] = [item for item in pdf.objects if isinstance(item, dict) and item.get("Type") == "/StructElem"]
    for tag in tags:
        tag.pop("ID", None)
        if "A" in tag:
            tag["A"].pop("Headers", None)
            if len(tag["A"]) == 1:
                del tag["A"]
        if tag["S"] in HOLDS_NO_TEXT:
            continue
        for index, kid in enumerate(tag["K"]):
            if isinstance(kid, bytes) and _is_one_run(span := resolve(kid)) and span["Pg"] == tag["Pg"]:
                tag["K"][index] = mark = span["K"][0]
                marks_of_page[tag["Pg"]][mark] = tag.reference
                pdf.objects[span.number] = nothing = _Nothing()
                nothing.number = span.number


def _is_one_run(tag: Any) -> bool:
    is_bare = tag.get("S") == "/Span" and tag.keys() <= {"Type", "S", "K", "Pg", "P"}
    return is_bare and len(tag["K"]) == 1 and isinstance(tag["K"][0], int)
