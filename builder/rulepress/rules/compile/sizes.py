"""Compiles a list whose items do not all take one slot."""

from rulepress.diagnostics import fault
from rulepress.formula.library import Row, Table, Variable
from rulepress.formula.ranges import Key
from rulepress.formula.tree import Call, Column, Literal, Name
from rulepress.formula.values import show
from rulepress.rules.compile.compiler import Compiler
from rulepress.rules.rows.table import Rows
from rulepress.source import limits
from rulepress.source.yaml import Text


def sizes_of(table: Rows, size: Text, characters_values: frozenset[str]) -> dict[str, int]:
    """By name in lower case, the slots of each entry that does not take one."""
    sizes = {}
    for row, found in zip(table.rows, table.each(size, characters_values), strict=True):
        slots = found.value if isinstance(found, Literal) else "?"
        if not (slots is None or (isinstance(slots, int) and 0 <= slots <= limits.SLOTS)):
            hint = f"Give each entry a whole number from 0 to {limits.SLOTS}, or leave it blank for 1."
            raise fault(f"`{size}` is no number of slots for `{row.printed[0]}`", row.at or size.at, hint)
        if slots not in (None, 1) and isinstance(row.cells[0], Literal):
            sizes[show(row.cells[0].value).lower()] = int(slots)
    return sizes


def slots_used(compiler: Compiler, id: str, sizes: dict[str, dict[str, int]], size: Text) -> None:
    """Adds `<id>_used`: a slot for each item, and the difference for each that is in `sizes[id]`."""
    items = compiler.link(Name(id, at=size.at))
    rows = (Row((Key(name),), (Literal(name), Literal(slots - 1)), (name, "")) for name, slots in sizes[id].items())
    table = Table(f"{id}__sizes", tuple(rows), ("item", "more"), listed=True, inline=True)
    compiler.library.tables[table.id] = table
    rule = Call("sum", (Call("count", (items,), at=size.at), Column(table.id, items, 1, at=size.at)), at=size.at)
    label = compiler.library.values[id].label
    compiler.library.values[f"{id}_used"] = Variable(id=f"{id}_used", label=label, rule=rule, written=rule)
