"""A spreadsheet as the `columns` and `rows` of a table."""

from typing import Any

from rulepress.diagnostics import fault, nearest
from rulepress.formula.ranges import parse_key
from rulepress.schema.collections import field_id
from rulepress.schema.merge import merge
from rulepress.schema.shapes import Replacing
from rulepress.schema.spec import FormulaSpec, TableSpec
from rulepress.source.data.model import Listing
from rulepress.source.yaml import Map, Node, Seq, Text, text_at


def table_keys(listing: Listing, spec: TableSpec, path: Text) -> dict[str, Any]:
    """Its first column is what a row is looked up by. With one column, or a `roll` but no numbers, it is a list."""
    if not listing.name_heading or not listing.entries:
        hint = "Name a .csv, .xlsx or .ods file with its headings in the first row. Other files suit a collection."
        raise fault(f"there is no table in `{path}`", path.at, hint)
    headings = list(listing.columns)
    lines = [_cells(name, fields, listing) for name, fields in listing.entries]
    rows: Map | Seq
    if len(headings) == 1 or (spec.roll and not any(parse_key(line[0], line[0].at).spans for line in lines)):
        headings.insert(0, text_at(spec.roll or f"d{len(lines)}", headings[0].at))
        rows = Seq(_results(line) for line in lines)
    else:
        rows = _keyed(lines, spec.keys_ or len(spec.by or ()) or 1)
    rows.at = lines[0][0].at
    columns = Replacing({field_id(heading): FormulaSpec(key=heading) for heading in headings})
    for id, column in spec.columns.items():
        if id not in columns:
            raise fault(f"`{path}` has no column `{column.key}`", column.key.at, nearest(id, columns, "columns"))
        columns[id] = merge(columns[id], column)
    return {"columns": columns, "rows": rows}


def _cells(name: Text, fields: Map, listing: Listing) -> list[Text]:
    blank = text_at("", name.at)
    blank.quoted = True
    given: dict[Text | None, Node] = {listing.name_heading: name}
    given.update(fields.items())
    return [cell if isinstance(cell := given.get(heading), Text) else blank for heading in listing.columns]


def _results(cells: list[Text]) -> Node:
    results = Seq(cells)
    results.at = cells[0].at
    return results


def _keyed(lines: list[list[Text]], key_count: int) -> Map:
    rows = Map()
    for line in lines:
        key = text_at(", ".join(line[:key_count]), line[0].at)
        if not all(line[:key_count]) or not line[key_count:]:
            raise fault("this row lacks its key or its result", key.at, "Fill in its first cells, or remove it.")
        if key in rows:
            hint = "The first column is what a row is looked up by. For a plain list, give the table a `roll`."
            raise fault(f"two rows start with `{key}`: this one and that at {rows[key].at}", key.at, hint)
        rows[key] = _results(line[key_count:])
    return rows
