"""Gives laid-out pages the colours and backgrounds of other styles, which spares an ink-saver its own layout."""

from collections.abc import Sequence
from typing import Any

from weasyprint import CSS, Page
from weasyprint.draw.color import get_color
from weasyprint.layout.background import layout_backgrounds

from rulepress.layout.engine.press import Press
from rulepress.layout.engine.writing.ink import save_ink

SIDES = ("top", "right", "bottom", "left")
INHERITED_PAINT = ("color", "text_decoration_color")
PAINT = (
    *INHERITED_PAINT,
    *(f"background_{part}" for part in ("color", "image", "position", "size", "repeat", "origin", "clip")),
    *(f"border_{side}_color" for side in SIDES),
    *("background_attachment", "outline_color", "column_rule_color", "box_shadow"),
)
DRAWING = "{http://www.w3.org/2000/svg}svg"


def repaint(pages: Sequence[Page], press: Press, styles: Sequence[CSS], saver: Press, saving: Sequence[CSS]) -> bool:
    """Turns the pages of `press` into those of `saver`. False, and no change, if more than paint would differ."""
    root = pages[0]._page_box.children[0].element
    if next(root.iter(DRAWING), None) is not None:
        return False  # A template has written its colours into it.
    with press.styling(root, styles) as context:
        before = context.style_for.get_computed_styles()
    with saver.styling(root, saving) as context:
        changes = _changes(before, context.style_for.get_computed_styles())
        if changes is None:
            return False
        restyled: dict[tuple[int, int], tuple[Any, Any]] = {}
        for page in pages:
            _restyle(page._page_box.children[0], changes, restyled)
            layout_backgrounds(page._page_box, context.get_image_from_uri)
    save_ink(pages)
    return True


def _changes(before: dict[Any, Any], after: dict[Any, Any]) -> dict[Any, dict[str, Any]] | None:
    """The new paint of each element and pseudo-element."""
    if before.keys() != after.keys():
        return None
    # Elements that match the same rules share a style. Parents come before their children.
    compared: dict[object, dict[str, Any]] = {}
    spellings: dict[int, object] = {}
    changes = {}
    for key, old in before.items():
        new = after[key]
        if key[1] == "marker" and "list-item" not in old.parent_style["display"]:
            continue
        if (pair := (id(old), id(new))) not in compared:
            names = _declared_differently(old, new, spellings)
            if any(name.startswith("__") for name in names):
                return None
            names.update(compared.get((id(old.parent_style), id(new.parent_style)), ()))
            compared[pair] = {name: new[name] for name in names if new[name] != old[name]}
            if compared[pair] and not _is_only_paint(compared[pair], old, new):
                return None
        if compared[pair]:
            changes[key] = compared[pair]
    return changes


def _declared_differently(old: Any, new: Any, spellings: dict[int, object]) -> set[str]:
    def spelling(style: Any, name: str) -> object:
        value, _ = style.cascaded[name]
        if id(value) not in spellings:
            spellings[id(value)] = _spelled(value)
        return spellings[id(value)]

    shared = old.cascaded.keys() & new.cascaded.keys()
    unlike = {name for name in shared if spelling(old, name) != spelling(new, name)}
    return unlike | set(old.cascaded.keys() ^ new.cascaded.keys())


def _spelled(value: Any) -> object:
    """The tokens of two stylesheets are never equal, but their text is."""
    value = getattr(value, "tokens", value)
    if isinstance(value, list | tuple):
        return [_spelled(part) for part in value]
    return value.serialize() if hasattr(value, "serialize") else value


def _is_only_paint(changed: dict[str, Any], old: Any, new: Any) -> bool:
    if not all(name in PAINT for name in changed):
        return False
    # The colours of a table's collapsed borders are settled before its layout.
    if not any(word.startswith("table") for word in old["display"]):
        return True
    colors = [f"border_{side}_color" for side in SIDES if old[f"border_{side}_width"]]
    return all(get_color(old, name) == get_color(new, name) for name in colors)


def _restyle(box: Any, changes: dict[Any, dict[str, Any]], restyled: dict[tuple[int, int], tuple[Any, Any]]) -> None:
    box = getattr(box, "_box", box)
    own = style = box.style
    while not hasattr(own, "cascaded"):  # An anonymous box has only what it inherits.
        own = own.parent_style
    if paint := changes.get((box.element, own.pseudo_type)):
        key = id(style), id(paint)
        if key not in restyled:
            restyled[key] = style, style.copy()
            restyled[key][1].update({name: paint[name] for name in paint if own is style or name in INHERITED_PAINT})
        box.style = restyled[key][1]
    for child in box.all_children():
        _restyle(child, changes, restyled)
