"""Which columns a table's cells lie in, where some reach across or down."""

from rulepress.markdown.elements import Element
from rulepress.source import limits


def rows_of(table: Element) -> list[Element]:
    return list(table.xpath("./thead/tr | ./tbody/tr | ./tfoot/tr | ./tr"))


def span_of(cell: Element, name: str) -> int:
    written = cell.get(name, "1").strip()
    return max(1, min(int(written[:6]), limits.TABLE_COLUMNS)) if written.isdecimal() else 1


def cell_columns(table: Element) -> dict[Element, range]:
    columns: dict[Element, range] = {}
    taken_until: dict[int, int] = {}
    for number, row in enumerate(rows_of(table)):
        column = 0
        for cell in row:
            while taken_until.get(column, 0) > number:
                column += 1
            columns[cell] = range(column, column + span_of(cell, "colspan"))
            taken_until |= dict.fromkeys(columns[cell], number + span_of(cell, "rowspan"))
            column = columns[cell].stop
    return columns


def drop_column(table: Element, column: int) -> list[Element]:
    """Returns the cells that went. One that reaches into other columns only narrows."""
    gone = []
    for cell, own in cell_columns(table).items():
        if column in own and len(own) > 1:
            cell.set("colspan", str(len(own) - 1))
        elif column in own:
            gone.append(cell)
            cell.drop_tree()
    return gone
