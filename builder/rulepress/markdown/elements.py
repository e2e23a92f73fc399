"""Small helpers for trees of HTML."""

from typing import Any, TypeAlias

from lxml import html as lxml_html

from rulepress.diagnostics import Position, fault
from rulepress.source import limits

Element: TypeAlias = Any
"""An lxml.html element; the library has no types for them."""

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
BLOCKS = (*HEADINGS, "p", "div", "ul", "ol", "dl", "table", "blockquote", "pre", "hr", "figure")


def make(tag: str, text: str = "", classes: str = "") -> Element:
    element = lxml_html.Element(tag, {"class": classes} if classes else {})
    element.text = text
    return element


def from_html(html: str) -> list[Element]:
    return list(lxml_html.fragment_fromstring(f"<div>{html}</div>"))


def to_html(element: Element) -> str:
    return str(lxml_html.tostring(element, encoding="unicode", with_tail=False))


def text_of(element: Element) -> str:
    return " ".join(element.text_content().split())


def is_empty(element: Element) -> bool:
    return not element.text_content().strip() and next(element.iter("img", "svg"), None) is None


def is_all_bold(element: Element) -> bool:
    bold = " ".join(text_of(child) for child in element if child.tag in ("strong", "b"))
    return bool(bold) and text_of(element).rstrip(":.") == bold.rstrip(":.")


def line_in(element: Element) -> int:
    """The line of Markdown that the element, or the nearest one around it, came from."""
    for outer in (element, *element.iterancestors()):
        if (line := outer.get("data-line", "")).isdecimal() and len(line) < 9:
            return int(line)
    return 1


def number_lines(root: Element) -> None:
    """Gives each block that has no line that of the one before it, and a note that is typed at its mark that line."""
    line = "1"
    for block in root:
        line = block.get("data-line") or next(iter(block.xpath(".//@data-line")), line)
        block.set("data-line", line)
    if notes := root.xpath("ol[@class='notes']/li[not(.//@data-line)]"):
        marks = {mark.get("href"): mark for mark in root.xpath(".//sup[@class='note-mark']/a")}
        for note in notes:
            if (mark := marks.get(f"#{note.get('id')}")) is not None and len(note):
                note[0].set("data-line", str(line_in(mark)))


def replace(old: Element, new: list[Element]) -> None:
    for element in new:
        old.addprevious(element)
    old.drop_tree()


def wrap_loose_text(parent: Element) -> None:
    """Puts text that stands between blocks into paragraphs."""
    run = None
    if (parent.text or "").strip():
        run, parent.text = make("p", parent.text), None
        parent.insert(0, run)
    for child in list(parent):
        if child is run:
            continue
        if child.tag not in BLOCKS:
            if run is None:
                child.addprevious(run := make("p"))
            run.append(child)
        elif (child.tail or "").strip():
            run, child.tail = make("p", child.tail), None
            child.addnext(run)
        else:
            run = None


def check_size(cells: int, columns: int, at: Position) -> None:
    if columns > limits.TABLE_COLUMNS:
        raise fault(f"this table has over {limits.TABLE_COLUMNS} columns", at, "Split it, or put each row on a line.")
    if cells > (most := limits.TABLE_ROWS * limits.TABLE_COLUMNS):
        raise fault(f"the tables of this file have over {most:,} cells", at, "Split the file.")
