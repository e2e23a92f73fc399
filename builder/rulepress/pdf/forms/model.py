"""What a laid-out sheet tells the PDF about its fields."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rulepress.pdf.forms.field_font import FieldFont
from rulepress.sheet.model import Field
from rulepress.sheet.stored import Filling, SheetKey


@dataclass(frozen=True)
class Widget:
    """A field as the styles left it. Lengths are in points."""

    field: Field
    width: float
    height: float
    size: float
    color: tuple[float, ...]
    align: int = 0
    """0, 1 or 2 for left, centre or right."""
    lines: int = 1
    turned: bool = False
    """Its page lies on its side, with the top at the left."""


@dataclass(frozen=True)
class Form:
    """One character's sheet. In the PDF, a field's name is `prefix` and the name that the other members use."""

    prefix: str
    widgets: Mapping[str, Widget]
    font: FieldFont
    key: SheetKey
    filling: Filling
    pictures: Mapping[str, bytes] = field(default_factory=dict)
    """By the field's name, a PDF of one page of its size."""
