"""In: values with their fields. Out: rows of cells, which templates/base/part-NAME.html draws."""

from rulepress.sheet.parts.base import Part
from rulepress.sheet.parts.boxes import LevelPart, NumberPart, TickPart, TrackPart
from rulepress.sheet.parts.line import LinePart
from rulepress.sheet.parts.score import ScorePart
from rulepress.sheet.parts.slots import ListPart

PARTS: dict[str, Part] = {
    "score": ScorePart(),
    "number": NumberPart(),
    "level": LevelPart(),
    "line": LinePart(),
    "track": TrackPart(),
    "tick": TickPart(),
    "list": ListPart(),
}
"""In the order that they take in a standard section."""


def part_named(name: str) -> Part:
    """A part that needs no arithmetic of its own is only a template."""
    return PARTS.get(name) or Part()


def rank_of(name: str) -> int:
    return list(PARTS).index(name) if name in PARTS else len(PARTS)
