"""Gives a sheet's fields their places on a designer's own artwork. Lengths are in millimetres."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from rulepress.diagnostics import Position, Report, counted, fault, nearest
from rulepress.formula.values import make_id
from rulepress.game.geometry import POINT
from rulepress.rules.model import Rules
from rulepress.schema.sheet_places import PlaceSpec, Rectangle
from rulepress.sheet.dividing import Division, shared_out
from rulepress.sheet.model import LINE, NOTES, SEED, Field, Item, Sheet
from rulepress.source.yaml import Text

SMALLEST_FIELD = 1.5
SLACK = 0.5
LIKELY_PITCH = (4.0, 12.0)
LARGEST_TEXT, LARGEST_NUMBER = 12.0, 26.0
"""Points."""


@dataclass(frozen=True)
class DrawnShape:
    names: tuple[str, ...]
    rectangle: Rectangle
    at: Position


@dataclass(frozen=True)
class ArtworkPage:
    file: Text
    index: int
    """Among the pages of its file."""
    width: float
    height: float
    drawn: Rectangle
    """The part of the page that the drawing covers."""
    is_pdf: bool = False
    shapes: tuple[DrawnShape, ...] = ()


@dataclass(frozen=True)
class PlacedField:
    field: Field
    page: int
    """From 0."""
    rectangle: Rectangle
    size: float
    """Of the type, in points."""
    align: str
    at: Position


@dataclass(frozen=True)
class _NamedFields:
    """The fields that one name stands for."""

    item: Item
    fields: list[Field]


def place_fields(
    sheet: Sheet, rules: Rules, pages: Sequence[ArtworkPage], seed: Field, report: Report
) -> list[PlacedField]:
    """In the order of the sheet's fields. `place` wins over the drawing's shapes, and a part over its whole."""
    groups = _groups(sheet, seed)
    written = dict(_written(rules, groups, report))
    drawn = dict(_drawn(pages, groups))
    placed_fields: dict[str, PlacedField] = {}
    for name in sorted({**drawn, **written}, key=lambda name: (-len(groups[name].fields), name)):
        with report.collecting():
            placed_fields |= {
                placed.field.name: placed for placed in _placed_fields(name, groups[name], written, drawn, pages)
            }
    _tell_of_unplaced(sheet, rules, placed_fields, report)
    _tell_of_overlaps(list(placed_fields.values()), report)
    return [placed_fields[field.name] for field in [*sheet.fields(), seed] if field.name in placed_fields]


def _groups(sheet: Sheet, seed: Field) -> dict[str, _NamedFields]:
    """By id: `pack`, `pack__2`, and for rows also `attacks__2` and `attacks__hit`."""
    groups: dict[str, _NamedFields] = {}
    items = [item for section in sheet.sections for item in section.items]
    for item in items:
        for field in item.all_fields():
            steps = field.name.split("__")
            names = ["__".join(steps[:end]) for end in range(1, len(steps) + 1)]
            if field.id != item.id and len(steps) > 2:
                names.append(f"{steps[0]}__{steps[2]}")
            # The lines under a checklist are not among its boxes.
            if field.id == item.id and field.control != item.fields[0].control:
                names.pop(0)
            for name in dict.fromkeys(names):
                groups.setdefault(name, _NamedFields(item, [])).fields.append(field)
    groups.setdefault("seed", _NamedFields(Item("line", SEED, seed.label, (seed,)), [seed]))
    return {make_id(name): group for name, group in sorted(groups.items(), key=lambda pair: "__" not in pair[0])}


def _written(rules: Rules, groups: Mapping[str, _NamedFields], report: Report) -> Iterator[tuple[str, PlaceSpec]]:
    known = [*map(make_id, rules.values), NOTES]
    for name, place in rules.arrangement.places.items():
        is_hidden = name in known or any(name.startswith(f"{id}_") for id in known if id not in groups)
        if name in groups:
            yield name, place
        elif not is_hidden and not any(name.startswith(f"{make_id(id)}_") for id in rules.hidden):
            report.error(f"there is no value `{place.key}` to place", place.key.at, nearest(name, groups, "ids"))


def _drawn(
    pages: Sequence[ArtworkPage], groups: Mapping[str, _NamedFields]
) -> Iterator[tuple[str, tuple[int, list[DrawnShape]]]]:
    """Shapes of one name count in reading order, on the first page that has any."""
    for number, page in reversed(list(enumerate(pages))):
        found = defaultdict(list)
        for shape in page.shapes:
            if name := next((id for id in map(make_id, shape.names) if id in groups), None):
                found[name].append(shape)
        for name, shapes in found.items():
            shapes.sort(key=lambda shape: (round(shape.rectangle.top / SMALLEST_FIELD), shape.rectangle.left))
            yield name, (number, shapes)


def _placed_fields(
    name: str,
    group: _NamedFields,
    written: Mapping[str, PlaceSpec],
    drawn: Mapping[str, tuple[int, list[DrawnShape]]],
    pages: Sequence[ArtworkPage],
) -> Iterator[PlacedField]:
    place = written.get(name) or PlaceSpec()
    if place.at:
        number, rectangles, at = (place.page or 1) - 1, place.at, place.key.at
    elif name in drawn:
        number, shapes = drawn[name]
        rectangles, at = tuple(shape.rectangle for shape in shapes), shapes[0].at
    else:
        raise fault(f"`{place.key}` has no rectangle", place.key.at, "Give it `at: [left, top, width, height]`.")
    label = place.key or name
    if number >= len(pages):
        message = f"`{label}` is placed on page {number + 1}, but the artwork has {counted(len(pages), 'page')}"
        raise fault(message, at, "List a file for each page under `artwork`.")
    if len(rectangles) > len(group.fields):
        message = f"`{label}` has {len(rectangles)} rectangles, but only {counted(len(group.fields), 'field')}"
        raise fault(message, at, "A value stands in one place. Remove or rename the others.")
    if place.widths and len(place.widths) != (columns := _columns(group, place)):
        raise fault(f"`{label}` has {counted(columns, 'column')}", at, "Give a number under `widths` for each.")
    division = Division(place.columns, place.widths or (), place.gap)
    for field, rectangle in shared_out(group.fields, group.item, rectangles, division):
        _check(rectangle, pages[number], label, at)
        field = replace(field, lines=place.lines or _lines(field, rectangle))
        align = place.align or ("center" if field.control == "number" else "left")
        yield PlacedField(field, number, rectangle, place.size or _size(field, rectangle), align, at)


def _columns(group: _NamedFields, place: PlaceSpec) -> int:
    ids = {field.id for field in group.fields}
    usual = len({id.rpartition("__")[2] for id in ids}) if len(ids) > 1 else len(place.widths or ())
    return place.columns or usual


def _check(rectangle: Rectangle, page: ArtworkPage, label: str, at: Position) -> None:
    right, bottom = rectangle.left + rectangle.width, rectangle.top + rectangle.height
    beyond = max(-rectangle.left, -rectangle.top, right - page.width, bottom - page.height)
    if not beyond <= SLACK:
        hint = f"The page is {page.width:.0f} × {page.height:.0f} mm. A place is [left, top, width, height]."
        raise fault(f"`{label}` is placed {beyond:.0f} mm beyond the edge of the page", at, hint)
    if not min(rectangle.width, rectangle.height) >= SMALLEST_FIELD:
        size = f"{max(0, rectangle.width):.1f} × {max(0, rectangle.height):.1f} mm"
        hint = f"A field needs {SMALLEST_FIELD} mm each way. Enlarge the rectangle, or change `columns` or `gap`."
        raise fault(f"a field of `{label}` would be only {size}", at, hint)


def _lines(field: Field, rectangle: Rectangle) -> int:
    if field.lines == 1 or (field.id != NOTES and LIKELY_PITCH[0] <= rectangle.height / field.lines <= LIKELY_PITCH[1]):
        return field.lines
    return max(1, round(rectangle.height / LINE))


def _size(field: Field, rectangle: Rectangle) -> float:
    fitting = 0.65 * rectangle.height / field.lines / POINT
    if field.control == "number":
        return min(fitting, 0.55 * rectangle.width / POINT, LARGEST_NUMBER)
    return min(fitting, LARGEST_TEXT)


def _tell_of_unplaced(sheet: Sheet, rules: Rules, placed_fields: Mapping[str, PlacedField], report: Report) -> None:
    values: dict[str, list[Field]] = defaultdict(list)
    for field in sheet.fields():
        values[field.id].append(field)
    at, told = rules.arrangement.artwork[0].at, set()
    for id, fields in values.items():
        missing = [field for field in fields if field.name not in placed_fields]
        if 0 < len(missing) < len(fields):
            hint = f"Add `{missing[0].name}` to `place`. A value needs all its fields, or it would be read wrongly."
            report.error(f"only a part of `{id}` has a place on the artwork", at, hint)
        elif missing and id in rules.values and not missing[0].optional and not report.failed:
            first, *others = id.split("__")
            name = f"{first}__{others[-1]}" if others else id
            hiding = "give its column `hide: yes`" if others else "name it under `hide`"
            if name not in told:
                hint = f"Add `{name}: [left, top, width, height]` to `place`, or {hiding}."
                report.warn(f"`{name}` has no place on the artwork", at, hint, "values without a place")
            told.add(name)


def _tell_of_overlaps(placed_fields: Sequence[PlacedField], report: Report) -> None:
    for first, second in combinations(placed_fields, 2):
        one, other = first.rectangle, second.rectangle
        across = min(one.left + one.width, other.left + other.width) - max(one.left, other.left)
        down = min(one.top + one.height, other.top + other.height) - max(one.top, other.top)
        smaller = min(one.width * one.height, other.width * other.height)
        if first.page == second.page and across > 0 and across * down > smaller / 2:
            message = f"`{second.field.id}` is placed over `{first.field.id}`"
            report.warn(message, second.at, "Move one of them, or give it another `page`.", "overlapping places")
