"""Tidies a chapter's tree: boxes, grids, lists and the small signs of typography."""

import re
from collections.abc import Mapping

from rulepress.markdown.elements import (
    BLOCKS,
    HEADINGS,
    Element,
    is_empty,
    make,
    number_lines,
    text_of,
    wrap_loose_text,
)
from rulepress.markdown.ruby import pair_readings
from rulepress.markdown.stat_blocks import shape_stat_block
from rulepress.markdown.typography import set_signs

BOXES_WITH_LABELS = ("note", "example", "ruling")
LONGEST_UNBROKEN_BOX = 130
"""In words. A longer box may split, or it would leave a large hole above it."""
LONGEST_GRID_CELL = 100
SHORTEST_OPENING = 110
INVISIBLE = " \u00ad\u200b\u200c\u200d\u2060"
_WRAPPERS = "./div[not(@class or @data-part)][h1 or h2 or h3 or table or div] | ./div[@class='centered'][h1 or h2]"
INLINE = ("a", "b", "i", "u", "s", "em", "strong", "small", "span", "strike", "code", "sub", "sup", "mark", "del")
_ADDRESS = re.compile(r"(https?://[^\s<>“”]*[^\s<>“”.,;:!?)\]'’])")


def tidy(root: Element, labels: Mapping[str, str], column_width: float) -> None:
    for element in root.iter("details", "aside", "summary", "section", "article", "header", "footer", "center"):
        classes = {"details": "box plain", "aside": "box plain", "summary": "box-title", "center": "centered"}
        element.classes |= classes.get(element.tag, "").split()
        element.tag = "p" if element.tag == "summary" else "div"
    _end_runaways(root)
    pair_readings(root)
    for element in root.xpath(".//*[@style or @align]"):
        _take_alignment(element)
    for div in list(root.iter("div")):
        _grid(div, column_width)
    _unwrap(root)
    number_lines(root)
    for paragraph in list(root.iter("p", *HEADINGS)):
        if not text_of(paragraph).strip(INVISIBLE):
            paragraph.tag = "p"  # A heading without words would make an empty bookmark.
        if is_empty(paragraph) and not paragraph.xpath("descendant-or-self::*[@id or @name or @data-part]"):
            paragraph.drop_tree()
    for box in root.find_class("box"):
        _box(box, labels)
    for rule in root.xpath("./hr"):
        beside = (rule.getprevious(), rule.getnext())
        if any(other is None or other.tag in HEADINGS for other in beside):
            rule.drop_tree()
    _set_text(root)


def _end_runaways(root: Element) -> None:
    """An unclosed `<b>` or `<a name="x"/>` would make one block of all that follows it."""
    for element in list(root.iter(*INLINE)):
        if next(element.iterdescendants(*BLOCKS), None) is None:
            continue
        if name := element.get("id") or element.get("name"):
            element.addprevious(place := make("span"))
            place.set("id", name)
        element.drop_tag()


def _take_alignment(element: Element) -> None:
    aligned = re.search(r"text-align: ?(\w+)", element.get("style", ""))
    side = (aligned[1] if aligned else element.attrib.pop("align", "")).lower()
    if element.tag == "img" and side in ("left", "right"):
        element.classes.add(side)
    elif side in ("center", "right"):
        element.classes.add("centered" if side == "center" else "flush-right")
    if re.search(r"page-break-\w+: ?always", element.get("style", "")) and element.tag == "div" and is_empty(element):
        element.classes.add("page-break")
    if style := re.sub(r"(?:text-align|page-break-\w+):[^;]*;?", "", element.attrib.pop("style", "")).strip():
        element.set("style", style)


def _unwrap(root: Element) -> None:
    """A site's wrappers mean nothing here, and would hide their headings and tables from the page's flow."""
    while wrappers := root.xpath(_WRAPPERS):
        for wrapper in wrappers:
            wrap_loose_text(wrapper)
            for child in wrapper:
                child.classes |= wrapper.classes
            if name := wrapper.get("id"):
                wrapper[0].append(make("span"))
                wrapper[0][-1].set("id", name)
            wrapper.drop_tag()
    wrap_loose_text(root)


def _grid(div: Element, column_width: float) -> None:
    """Sites make roll tables of many short divs, which their own CSS sets side by side."""
    cells = list(div)
    if len(cells) < 6 or any(cell.tag != "div" or any(child.tag in BLOCKS for child in cell) for cell in cells):
        return
    longest = max(len(text_of(cell)) for cell in cells)
    if longest > LONGEST_GRID_CELL or any((text or "").strip() for text in (div.text, *(cell.tail for cell in cells))):
        return
    across = max(1, min(5, int(column_width / (1.5 * longest + 4))))
    div.tag = "table"
    div.classes.add("grid")
    for start in range(0, len(cells), across):
        div.append(row := make("tr"))
        for cell in cells[start : start + across]:
            cell.tag = "td"
            row.append(cell)


def _box(box: Element, labels: Mapping[str, str]) -> None:
    if box.tag != "div":
        return
    wrap_loose_text(box)
    if "statblock" in box.classes:
        shape_stat_block(box)
        if len(box) and "box-title" in box[0].classes:
            box.set("data-continued", f"{text_of(box[0])} ({labels['continued']})")
    if (
        len(text_of(box).split()) <= LONGEST_UNBROKEN_BOX
        and len(box.xpath(".//tr | .//li | .//p | .//br | .//img")) < 14
    ):
        box.classes.add("whole")
    kind = next((kind for kind in BOXES_WITH_LABELS if kind in box.classes), None)
    if not len(box) or "box-title" not in box[0].classes:
        if kind:
            box.insert(0, make("p", labels[kind], "box-title"))
    elif kind in ("example", "ruling") and not text_of(box[0]).lower().startswith(labels[kind].lower()):
        label = make("span", labels[kind], "box-kind")
        label.tail, box[0].text = f" {box[0].text or ''}", None
        box[0].insert(0, label)


def mark_opening(root: Element) -> None:
    """Gives themes a real element for a drop cap: a floated `::first-letter` crashes WeasyPrint in columns."""
    for paragraph in root.xpath("./h1/following-sibling::*[1][self::p]"):
        text = paragraph.text or ""
        letter = re.match(r"[^\W\d_]['’]?", text)  # An apostrophe goes with it, as in L’aventure.
        if letter and text[0].isupper() and len(text_of(paragraph)) >= SHORTEST_OPENING:
            initial = make("span", letter[0], "initial")
            initial.tail, paragraph.text = text[letter.end() :], None
            paragraph.insert(0, initial)
            paragraph.classes.add("opening")


def _set_text(element: Element, in_link: bool = False) -> None:
    if element.tag in ("code", "pre", "kbd") or (element.tag == "a" and "://" in (element.text or "")):
        return
    in_link = in_link or element.tag == "a"
    children = list(element)
    element.text, links = _set(element.text, True, in_link)
    element[:0] = links
    for child in children:
        _set_text(child, in_link)
        child.tail, links = _set(child.tail, child.tag == "br", in_link)
        for link in reversed(links):
            child.addnext(link)


def _set(text: str | None, starts_line: bool, in_link: bool) -> tuple[str | None, list[Element]]:
    """The text up to its first bare web address, and a link for each address with the text that follows it."""
    if not text or text.isspace():
        return text, []
    first, *rest = [text] if in_link else _ADDRESS.split(text)
    links = []
    for address, following in zip(rest[::2], rest[1::2], strict=True):
        links.append(make("a", address))
        links[-1].set("href", address)
        links[-1].tail = set_signs(following, starts_line=False)
    return set_signs(first, starts_line), links
