"""A choice's own list as a collection, so that a book can print it in the same ways."""

from rulepress.diagnostics import Position
from rulepress.formula.library import Library, Table
from rulepress.formula.values import make_id
from rulepress.rules.collections.compendium import Compendium
from rulepress.rules.compile.compiler import Compiler
from rulepress.schema.collections import CollectionSpec, EntrySpec
from rulepress.source.yaml import Node, Text, text_at


def compendium_of(id: str, table: Table, library: Library) -> Compendium:
    at = table.at or Position("game.yaml")
    labels = table.headings[table.key_count + 1 :]
    headings = {column: text_at(label, at) for column, label in zip(table.columns[1:], labels, strict=True)}
    records = {}
    for row in table.rows:
        name, *cells = (text_at(text, row.at or at) for text in row.printed)
        fields: dict[str, tuple[Text, Node]] = {
            column: (heading, cell) for (column, heading), cell in zip(headings.items(), cells, strict=True) if cell
        }
        records[make_id(name) or name] = EntrySpec.model_construct(key=name, fields=fields)
    compiler = Compiler(lenient=False)
    compiler.library = library
    spec = CollectionSpec.model_construct(key=text_at(table.title, at), records=records, headings=headings)
    return Compendium(id, spec, compiler)
