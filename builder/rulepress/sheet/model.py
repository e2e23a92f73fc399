"""A character sheet as data: sections of items, each with the fields that a player fills in."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from rulepress.schema.sheet_map import SectionMap

Control: TypeAlias = Literal["text", "number", "menu", "tick", "picture", "caption"]
"""A caption is printed for each character, but cannot be typed in."""
Mark: TypeAlias = Literal["tick", "dot", "rising", "falling", "upright", "ring"]
Width: TypeAlias = Literal["column", "full"]

NOTES = "notes"
SEED = "__seed"
"""The names of the fields that belong to the sheet, not to the rules."""
LINE, GUTTER = 7.0, 6.0
"""Millimetres between writing lines, and between columns."""


@dataclass(frozen=True)
class Field:
    name: str
    """The value's id, and for a list or a track the slot: `gear__1`."""
    id: str
    control: Control
    label: str
    description: str = ""
    menu: tuple[str, ...] = ()
    lines: int = 1
    sample: str = ""
    """The longest text that it is known to hold."""
    mark: Mark = "tick"
    """How a tick box is filled in."""
    repeat: int = 1
    """How many linked boxes one tick fills."""
    optional: bool = False
    """An author's own template or artwork need not place it."""

    @property
    def tooltip(self) -> str:
        return f"{self.label}: {self.description}" if self.description else self.label


def seed_field(labels: Mapping[str, str]) -> Field:
    return Field(SEED, SEED, "caption", labels["seed"])


@dataclass(frozen=True)
class Aspect:
    label: str
    field: Field


@dataclass(frozen=True)
class Item:
    kind: str
    """The name of the part that draws it."""
    id: str
    label: str
    fields: tuple[Field, ...]
    description: str = ""
    unit: str = ""
    aspects: tuple[Aspect, ...] = ()
    current: Field | None = None
    current_aspects: tuple[Aspect, ...] = ()
    spare: bool = False
    """Only room to write in, which a crowded sheet can do without."""
    data: Any = None
    """What else its part's template needs."""
    prose: str = ""
    """The description as HTML, in paragraphs and lists."""
    under: tuple["Item", ...] = ()
    """Ticks that stand in a score's tile, or the tracks of a checklist's entries."""

    def all_fields(self) -> list[Field]:
        current = [self.current] if self.current else []
        aspects = [aspect.field for aspect in (*self.aspects, *self.current_aspects)]
        return [*self.fields, *current, *aspects, *(field for item in self.under for field in item.fields)]


@dataclass(frozen=True)
class PrintedTable:
    """All but the title is HTML, and the note is in paragraphs."""

    title: str
    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    note: str = ""


@dataclass(frozen=True)
class SheetSection:
    id: str
    label: str
    """Empty if the section has no heading."""
    items: tuple[Item, ...] = ()
    tables: tuple[PrintedTable, ...] = ()
    text: str = ""
    """HTML, in paragraphs and lists."""
    width: Width | None = None
    """None leaves it to the layout."""

    @property
    def is_blank_notes(self) -> bool:
        """Whether it holds nothing but room to write."""
        return self.id == NOTES and not (self.tables or self.text) and [item.spare for item in self.items] == [True]


@dataclass(frozen=True)
class Sheet:
    sections: tuple[SheetSection, ...]
    maps: tuple[SectionMap, ...] = ()
    """Of its first pages, with only the sections that it has."""
    repeated: tuple[Field, ...] = ()
    """The name, on each page after the first."""

    def fields(self) -> list[Field]:
        items = (item for section in self.sections for item in section.items)
        return [*(field for item in items for field in item.all_fields()), *self.repeated]


@dataclass(frozen=True)
class Density:
    """How tightly a sheet is set. Lengths are in millimetres."""

    name: str
    smallest_shape: float
    largest_shape: float
    narrowest_number: float
    tall_lists: int = 3
    """Lists with up to this many slots keep to one column."""
    box_pitch: float = 5.4
    """From one of a track's boxes to the next, as in sheet.css."""
    padding: float = 6
    """What a theme that frames its sections takes from their width."""

    @property
    def classes(self) -> str:
        """The styles of a dense sheet build on those for `.compact`."""
        return "compact dense" if self.name == "dense" else self.name


ROOMY = Density("roomy", 17, 21, 44, tall_lists=8)
NORMAL = Density("normal", 12.5, 16, 42)
SNUG = Density("snug", 11, 12.5, 38, padding=4.5)
DENSE = Density("dense", 10, 11, 26, box_pitch=4.5, padding=4.5)
DENSITIES = {density.name: density for density in (ROOMY, NORMAL, SNUG, DENSE)}


@dataclass(frozen=True)
class Cell:
    item: Item
    share: float
    """Of the row's width, in percent."""
    label: str
    """Empty where the section's heading says it."""
    label_above: bool = False
    label_width: float = 0
    """Of what stands first in it, so that the cells of a section line up."""
    headed: bool = False
    """Has the captions for the cells below it."""
    below: tuple["Cell", ...] = ()
    """Others that stand in the same place, under it."""


@dataclass(frozen=True)
class ItemRow:
    kind: str
    cells: tuple[Cell, ...]
    shape: float = 0
    """The size of a score's shape."""
    label_size: float = 0
    """Of a score, in points."""
    label_lines: int = 1
    beside: bool = False
    """A score's words stand beside its shapes, not above and below them."""
    titled: bool = False
    """The words of its item stand above the row."""
    hint: str = ""
    """Stands above the row too."""
