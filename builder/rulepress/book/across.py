"""Reads how many parts side by side an author asks of a table: `across=3`, or a `::: across 3` box round it."""

from rulepress.book.scope import Scope
from rulepress.diagnostics import Position, fault
from rulepress.markdown.elements import Element, line_in, text_of

MOST_ACROSS = 10


def read_across(typed: str, at: Position) -> str:
    if not (typed.isascii() and typed.isdecimal() and len(typed) < 3 and 1 <= int(typed) <= MOST_ACROSS):
        hint = f"Give the number of parts side by side, from 1 to {MOST_ACROSS}. 1 keeps the table as it is typed."
        raise fault(f"`across` cannot be `{typed}`" if typed else "`across` needs a number", at, hint)
    return typed


def unbox_across(root: Element, scope: Scope) -> None:
    for box in root.find_class("box-across"):
        at, titles = scope.source.at(line_in(box)), box.find_class("box-title")[:1]
        with scope.report.collecting():
            parts = read_across("".join(map(text_of, titles)), at)
            if not (tables := box.findall("table")):
                raise fault("this `across` box holds no table", at, "Put it round a table, or delete it.")
            for table in tables:
                table.set("data-across", parts)
            titles[0].drop_tree()
            box.drop_tag()
