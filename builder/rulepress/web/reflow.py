"""Undoes what only suits a printed page, and names the sections that stand in for page numbers."""

from collections.abc import Iterable
from dataclasses import replace

from rulepress.book.model import Block
from rulepress.book.tables import rows_of
from rulepress.markdown.elements import HEADINGS, Element, from_html, is_empty, make, text_of, to_html


def for_a_screen(block: Block) -> Block:
    """Each table and chart gets a frame of its own to scroll in."""
    if "<table" not in block.html and "<svg" not in block.html:
        return block
    holder = make("div")
    holder.extend(from_html(block.html))
    for table in holder.xpath(".//table[not(ancestor::table)]"):
        _unfold(table)
        _mark_first_column(table)
        _framed(table)
    for chart in holder.find_class("chart"):
        _framed(chart)
    return replace(block, html="".join(map(to_html, holder)))


def _framed(element: Element) -> None:
    element.addprevious(frame := make("div", classes="scrolls"))
    frame.tail, element.tail = element.tail, None
    frame.append(element)


def _unfold(table: Element) -> None:
    """A table whose header repeats is one long table, set in two or more parts side by side."""
    header, rows = table.xpath("./thead/tr"), table.xpath("./tbody/tr")
    if len(header) != 1 or not rows or table.xpath(".//*[@colspan or @rowspan] | ./tfoot"):
        return
    titles = [text_of(cell) for cell in header[0]]
    widths = (width for width in range(2, len(titles) // 2 + 1) if titles == titles[:width] * (len(titles) // width))
    if not (width := next(widths, 0)) or not all(titles):
        return
    body = rows[-1].getparent()
    for _ in range(len(titles) // width - 1):
        for row in rows:
            moved = make("tr")
            moved.extend(row[width : 2 * width])
            if not is_empty(moved):
                body.append(moved)
    del header[0][width:]


def _mark_first_column(table: Element) -> None:
    covered = 0
    for row in rows_of(table):
        if covered:
            covered -= 1
        elif len(row) > 1 and row[0].get("colspan", "1") == "1":
            row[0].classes.add("row-label")
            covered = int(row[0].get("rowspan", "1")) - 1


def sections_of(blocks: Iterable[Block]) -> dict[str, str]:
    """For each id, the heading that it stands under. A heading stands under the one above it in rank."""
    sections: dict[str, str] = {}
    above: list[tuple[str, str]] = []
    for block in (block for block in blocks if " id=" in block.html):
        for element in (inner for outer in from_html(block.html) for inner in outer.iter()):
            if element.tag in HEADINGS:
                above = [(tag, title) for tag, title in above if tag < element.tag]
            if id := element.get("id"):
                sections[id] = above[-1][1] if above else text_of(element)
            if element.tag in HEADINGS:
                above.append((element.tag, text_of(element)))
    return sections
