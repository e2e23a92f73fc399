"""Finds the entry that a `[[link]]`, a list or a table's row leads to."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TypeAlias

from rulepress.book.model import Outline, Target
from rulepress.formula.values import make_id

Places: TypeAlias = list[tuple[int, Target]]
"""Targets in the order of the book, each with the place of its chapter."""


class EntryPlaces:
    def __init__(self, chapters: Sequence[Outline]) -> None:
        self._whole: dict[str, dict[str, Places]] = defaultdict(dict)
        """By an entry's id, and then by its collection's."""
        self._rows: dict[str, dict[str, Places]] = defaultdict(dict)
        self._rule_rows: dict[str, dict[str, Places]] = defaultdict(dict)
        for place, chapter in enumerate(chapters):
            for target in chapter.entries:
                collection, _, id = target.name.partition("/")
                kept = self._rule_rows if target.is_rule_row else self._rows if target.is_row else self._whole
                kept[id].setdefault(collection, []).append((place, target))

    @property
    def ids(self) -> list[str]:
        return [*self._whole, *self._rows]

    def find(self, address: str, rows: bool = True) -> dict[str, Places]:
        """By collection, where an entry is printed whole, or else as a row. The address is `Rust` or `spells/Rust`."""
        if found := self._named(make_id(address), rows):
            return found
        collection, _, name = address.partition("/")
        found = self._rule_rows.get(make_id(name), {}) | self._named(make_id(name), rows)
        return {id: places for id, places in found.items() if id == make_id(collection)}

    def of(self, address: str, rows: bool) -> Places:
        """For an address that a directive has made of ids."""
        collection, _, id = address.partition("/")
        return ((self._rule_rows.get(id, {}) if rows else {}) | self._named(id, rows)).get(collection, [])

    def in_tables(self, name: str) -> Places:
        places = (place for found in self._rule_rows.get(make_id(name), {}).values() for place in found)
        return sorted(places, key=lambda place: (place[0], place[1].line))

    def _named(self, id: str, rows: bool) -> dict[str, Places]:
        return (self._rows.get(id, {}) if rows else {}) | self._whole.get(id, {})
