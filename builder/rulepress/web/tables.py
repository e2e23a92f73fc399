"""Readies tables and charts for a screen that may be narrower than they are."""

from rulepress.book.chapter import ChapterTree
from rulepress.book.table_shapes import TableShape
from rulepress.markdown.elements import Element, is_empty, make, text_of
from rulepress.markdown.grids import cell_columns

MANY_COLUMNS, LONGEST_LABEL = 4, 12
LONGEST_UNWRAPPED, LONGEST_SCORE_LINE = 24, 40
"""In letters."""


def frame_tables(text: ChapterTree) -> None:
    """Each table and chart gets a frame of its own to scroll in."""
    for table in text.root.xpath(".//table[not(ancestor::table)]"):
        shape = text.tables[table]
        _join_halves(shape)
        labels = [
            cell for cell, columns in cell_columns(table).items() if columns == range(1) and len(cell.getparent()) > 1
        ]
        for cell in labels:
            cell.classes.add("row-label")
        frame = _frame(table)
        # Squeezed to its longest word, such a cell would make its row very tall.
        for cell in table.iter("th", "td") if shape.period >= MANY_COLUMNS else table.xpath("./thead/tr/th"):
            if len(text_of(cell)) > LONGEST_UNWRAPPED:
                cell.classes.add("wordy")
        if shape.period >= MANY_COLUMNS and "score-table" not in table.classes:
            # Without a script to measure it, the first column is given a width, so that the others can stop beside it.
            longest = max((len(word) for cell in labels for word in text_of(cell).split()), default=1)
            frame.classes.add("many-columns")
            frame.set("style", f"--first: {min(longest, LONGEST_LABEL) * 0.62 + 1:.1f}rem")
    for scores in text.root.find_class("scores"):
        if sum(len(text_of(label)) for label in scores.find_class("score-label")) > LONGEST_SCORE_LINE:
            scores.classes.add("long-labels")
    for chart in text.root.find_class("chart"):
        _frame(chart)


def _frame(element: Element) -> Element:
    element.addprevious(frame := make("div", classes="scrolls"))
    frame.tail, element.tail = element.tail, None
    frame.append(element)
    frame.set("tabindex", "0")  # The arrow keys scroll it. The script takes this off one that fits.
    return frame


def _join_halves(shape: TableShape) -> None:
    """A table that was typed in parts side by side is one long table."""
    table, width = shape.table, shape.period
    rows = table.xpath("./tbody/tr")
    if width == len(shape.columns) or not rows or table.xpath(".//*[@colspan or @rowspan] | ./tfoot"):
        return
    for header in table.xpath("./thead/tr"):
        titles = [text_of(cell) for cell in header]
        if titles != titles[:width] * (len(titles) // width):
            return
    for _ in range(len(shape.columns) // width - 1):
        for row in rows:
            moved = make("tr")
            moved.extend(row[width : 2 * width])
            if not is_empty(moved):
                rows[-1].getparent().append(moved)
    for header in table.xpath("./thead/tr"):
        del header[width:]
