"""The directives, by name."""

from collections.abc import Callable, Sequence

from rulepress.book.directives import (
    changes,
    character,
    clock,
    entries,
    entry_list,
    keyed_map,
    odds,
    pregens,
    sheet,
    table,
    track,
)
from rulepress.book.directives.request import Request
from rulepress.book.model import SheetOrder
from rulepress.book.parts import Fragment

DIRECTIVES: dict[str, Callable[[Request], Sequence[Fragment | SheetOrder]]] = {
    "table": table.parts,
    "entries": entries.parts,
    "entry": entries.one_part,
    "list": entry_list.parts,
    "changes": changes.parts,
    "odds": odds.parts,
    "pregens": pregens.parts,
    "character": character.parts,
    "sheet": sheet.parts,
    "map": keyed_map.parts,
    "clock": clock.parts,
    "track": track.parts,
}
NEED_NO_RULES = ("map", "clock", "track")
