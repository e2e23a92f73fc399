"""A collection as a plain table, for a sheet to print."""

from rulepress.formula.field_tables import FieldPath
from rulepress.formula.library import Row, Table
from rulepress.formula.ranges import Key
from rulepress.formula.values import escaped, typeset
from rulepress.rules.collections.compendium import Compendium
from rulepress.rules.collections.selection import value_of

LONGEST_CELL = 120


def summary_table(compendium: Compendium) -> Table:
    """Each entry's name, and the fields that are short."""
    columns: dict[str, list[str]] = {}
    for field in compendium.fields.values():
        typed = (str(record.fields.get(field.id, "")) for record in compendium.records)
        if field.hidden or any(len(text) > LONGEST_CELL for text in typed):
            continue
        values = [value_of(compendium, record, FieldPath((field.id,))) for record in compendium.records]
        texts = ["✓" if value is True else "" if value is False else escaped(typeset(value)) for value in values]
        if any(texts):
            columns[f"{field.label} ({field.unit})" if field.unit else field.label] = texts
    rows = tuple(
        Row((Key(escaped(record.name)),), (), tuple(texts[index] for texts in columns.values()), record.at)
        for index, record in enumerate(compendium.records)
    )
    return Table(compendium.id, rows, title=compendium.label, headings=("", *columns), at=compendium.at)
