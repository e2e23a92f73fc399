"""Spares WeasyPrint work that it repeats for every line of text and every element. None of this changes a page."""

import copy
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from tinyhtml5 import inputstream
from weasyprint import css
from weasyprint.layout import inline
from weasyprint.text import line_break
from weasyprint.text.constants import PANGO_DIRECTION
from weasyprint.text.ffi import ffi, gobject, pango
from weasyprint.text.fonts import font_features, get_font_description
from weasyprint.text.line_break import Layout, split_first_line, strut

from rulepress.layout.engine.needed_styles import NeededStyles
from rulepress.layout.engine.swapping import swapped

FEATURES = (
    *("font_kerning", "font_variant_ligatures", "font_variant_position", "font_variant_caps", "font_variant_numeric"),
    *("font_variant_alternates", "font_variant_east_asian", "font_feature_settings"),
)
"""In the order that `font_features` takes them."""
TEXT_PROPERTIES = (
    *FEATURES,
    *("font_family", "font_style", "font_stretch", "font_weight", "font_size", "font_variation_settings"),
    *("font_language_override", "lang", "direction", "line_height", "letter_spacing", "word_spacing", "tab_size"),
    *("white_space", "overflow_wrap", "word_break", "text_decoration_line"),
    *("hyphens", "hyphenate_character", "hyphenate_limit_chars", "hyphenate_limit_zone"),
)
"""All that WeasyPrint reads of a style to shape and break a line."""
NOT_SHARED = ("style", "layout", "max_width", "justification_spacing")
_STOCK_SETUP = Layout.setup
MOST_LINES = 10_000
"""Enough for the unit that an author is working on."""


class _TextStyle:
    """What is the same for all text in styles that agree in `TEXT_PROPERTIES`."""

    def __init__(self, style: Any) -> None:
        self.strut = strut(style)
        self.setup: dict[str, Any] = {}
        if font_features(*(style[name] for name in FEATURES)):
            return  # Each layout needs its own list of these.
        self.setup = {name: value for name, value in vars(Layout(style)).items() if name not in NOT_SHARED}
        self.description = get_font_description(style)
        self.context = ffi.gc(pango.pango_font_map_create_context(style.font_config.font_map), gobject.g_object_unref)
        pango.pango_context_set_round_glyph_positions(self.context, False)
        pango.pango_context_set_base_dir(self.context, PANGO_DIRECTION[style["direction"]])
        pango.pango_context_set_language(self.context, self.setup["language"])


class _Patterns(dict[tuple[Any, bool], re.Pattern[str]]):
    """The HTML parser files its patterns under the wrong keys, and so makes one anew for each piece of text."""

    def __missing__(self, key: tuple[Any, bool]) -> re.Pattern[str]:
        characters, opposite = re.escape("".join(key[0])), key[1]
        self[key] = re.compile(f"[{characters}]+" if opposite else f"[^{characters}]+")
        return self[key]


class Shortcuts:
    """They hold for one set of fonts."""

    def __init__(self) -> None:
        self._styles: dict[str, _TextStyle] = {}
        self._lines: dict[object, tuple[Any, ...]] = {}
        self._older_lines: dict[object, tuple[Any, ...]] = {}

    @contextmanager
    def taken(self) -> Iterator[None]:
        def setup(layout: Any, style: Any) -> None:
            self._set_up(layout, style)

        with (
            swapped(inputstream, "characters_until_regex", _Patterns()),
            swapped(css, "StyleFor", NeededStyles),
            swapped(Layout, "setup", setup),
            swapped(line_break, "split_first_line", self._split),
            swapped(inline, "strut", lambda style: self._text_style(style).strut),
        ):
            yield

    def _text_style(self, style: Any) -> _TextStyle:
        known: _TextStyle | None = getattr(style, "text_style", None)
        if not known:
            key = repr([style[name] for name in TEXT_PROPERTIES])
            if key not in self._styles:
                with swapped(Layout, "setup", _STOCK_SETUP):
                    self._styles[key] = _TextStyle(style)
            known = style.text_style = self._styles[key]
        return known

    def _set_up(self, layout: Any, style: Any) -> None:
        """WeasyPrint would make a new context and font description for each of a line's several layouts."""
        shared = self._text_style(style)
        if not shared.setup:
            _STOCK_SETUP(layout, style)
            return
        vars(layout).update(shared.setup)
        layout.style = style
        layout.layout = ffi.gc(pango.pango_layout_new(shared.context), gobject.g_object_unref)
        pango.pango_layout_set_auto_dir(layout.layout, False)
        pango.pango_layout_set_font_description(layout.layout, shared.description)

    def _split(self, text: str, style: Any, context: Any, *rest: Any, **named: Any) -> tuple[Any, ...]:
        """After a save, all but a few of a unit's lines are as they were."""
        key = (text, self._text_style(style), *rest, *named.items())
        line = self._lines.get(key) or self._older_lines.get(key)
        if line is None:
            line = split_first_line(text, style, context, *rest, **named)
        if len(self._lines) >= MOST_LINES:
            self._older_lines, self._lines = self._lines, {}
        self._lines[key] = line
        return (copy.copy(line[0]), *line[1:])
