"""In: values with their fields. Out: rows of cells, which templates/base/part-NAME.html draws."""

from rulepress.sheet.parts.base import SheetPart
from rulepress.sheet.parts.boxes import LevelPart, NumberPart, TickPart
from rulepress.sheet.parts.checklist import ChecklistPart, MarksPart, OptionsPart
from rulepress.sheet.parts.clock import ClockPart
from rulepress.sheet.parts.dots import DotsPart
from rulepress.sheet.parts.grid import GridPart
from rulepress.sheet.parts.line import LinePart
from rulepress.sheet.parts.picture import PicturePart
from rulepress.sheet.parts.score import ScorePart
from rulepress.sheet.parts.slots import ListPart
from rulepress.sheet.parts.table import RowsPart
from rulepress.sheet.parts.tiles import TilesPart
from rulepress.sheet.parts.track import TrackPart

PARTS: dict[str, SheetPart] = {
    "score": ScorePart(),
    "number": NumberPart(),
    "level": LevelPart(),
    "line": LinePart(),
    "option-line": OptionsPart(),
    "dots": DotsPart(),
    "track": TrackPart(),
    "clock": ClockPart(),
    "tick": TickPart(),
    "list": ListPart(),
    "grid": GridPart(),
    "checklist": ChecklistPart(),
    "marks": MarksPart(),
    "tiles": TilesPart(),
    "rows": RowsPart(),
    "picture": PicturePart(),
}


def part_named(name: str) -> SheetPart:
    """A part that needs no arithmetic of its own is only a template."""
    return PARTS.get(name) or SheetPart()
