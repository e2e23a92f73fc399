"""What is changed in WeasyPrint while it works for us: faults mended, and repeated work spared.

All of this touches private functions, which is why WeasyPrint's version is pinned.
"""

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from types import ModuleType, SimpleNamespace
from typing import Any, NamedTuple

import pyphen
from weasyprint import draw, pdf, svg
from weasyprint.layout import block, inline, page, preferred
from weasyprint.layout.block import block_box_layout
from weasyprint.layout.page import remake_page
from weasyprint.pdf.tags import add_tags
from weasyprint.svg.defs import draw_gradient
from weasyprint.text import line_break

from rulepress.layout.engine import lists
from rulepress.layout.engine.hyphens import draw_with_soft_hyphen
from rulepress.layout.engine.makeup.flow import TextFlow, take_over
from rulepress.layout.engine.makeup.galley import forget_passed_floats
from rulepress.layout.engine.paragraphs.lines import paragraph_lines
from rulepress.layout.engine.paragraphs.words import ruler_of
from rulepress.layout.engine.pictures.wrapping import avoid_outlines

WIDTH_PROPERTIES = (
    *("font_size", "letter_spacing", "word_spacing", "white_space", "hyphens", "hyphenate_limit_chars"),
    *("overflow_wrap", "word_break", "font_kerning", "tab_size", "direction", "hyphenate_character", "lang"),
)
MOST_IDLE_PAGES = 5
_UNBREAKABLE = re.compile(r"[A-Za-z0-9]+[.,:]?")
_PYPHEN = SimpleNamespace(Pyphen=pyphen.Pyphen, language_fallback=cache(pyphen.language_fallback))


class FirstLine(NamedTuple):
    """What WeasyPrint's `split_first_line` returns."""

    layout: Any
    length: int
    resume_index: int | None
    width: float
    height: float
    baseline: float

    @property
    def is_whole(self) -> bool:
        return self.resume_index is None


@contextmanager
def patched(word_widths: dict[object, Any]) -> Iterator[None]:
    """`word_widths` may be kept for as long as the fonts are."""
    with ExitStack() as undo:
        for module, name, ours in _changes(word_widths):
            undo.callback(setattr, module, name, getattr(module, name))
            setattr(module, name, ours)
        yield


def _changes(word_widths: dict[object, Any]) -> list[tuple[ModuleType, str, object]]:
    return [
        (block, "block_box_layout", _lay_out_block),
        (block, "iter_line_boxes", partial(paragraph_lines, word_widths)),
        (page, "remake_page", partial(_make_page, [])),
        (inline, "split_first_line", _split_evenly),
        (inline, "avoid_collisions", avoid_outlines),
        (preferred, "split_first_line", partial(_measure, word_widths)),
        (draw.text, "draw_first_line", draw_with_soft_hyphen),
        (line_break, "pyphen", _PYPHEN),
        (pdf, "add_tags", _add_tags),
        (svg, "draw_gradient", _draw_gradient),
    ]


def _lay_out_block(context: Any, box: Any, *rest: Any, **named: Any) -> Any:
    if isinstance(box, TextFlow):
        bottom_space, _, body, _, absolute, _, margins, *_ = rest
        return box.next_page(context, bottom_space, body, absolute, margins)
    if box.element_tag == "body" and box.style is context.style_for(box.element):
        take_over(context, box)
    forget_passed_floats(context, box)
    floats = lists.floats_on_the_left(context) if box.element_tag in lists.LISTS else []
    if not floats:
        return block_box_layout(context, box, *rest, **named)
    with lists.widened(floats, box.padding_left):
        laid_out = block_box_layout(context, box, *rest, **named)
        if laid_out[0]:
            lists.move_markers(laid_out[0], floats)
    return laid_out


def _make_page(places: list[str], index: int, context: Any, *rest: Any) -> Any:
    """Once a float is broken at the foot of a page, WeasyPrint can make empty pages for ever."""
    made, resume = remake_page(index, context, *rest)
    if floats := [broken[-1] for broken in context.broken_out_of_flow.values()]:
        places.append(repr((resume, floats)))
        if places.count(places[-1]) > MOST_IDLE_PAGES:
            raise RuntimeError("a floated block fits on no page")
    return made, resume


def _split_evenly(text: str, style: Any, context: Any, room: float | None, *rest: Any, **named: Any) -> Any:
    """If a run of text fits but for the space that ends it, WeasyPrint breaks the line near the run's start."""

    def first_line(text: str, room: float | None) -> FirstLine:
        return FirstLine(*line_break.split_first_line(text, style, context, room, *rest, **named))

    line = first_line(text, room)
    if not room or line.is_whole or not text.endswith(" "):
        return line
    with_space = first_line(text, room + style["font_size"] / 2)
    if not with_space.is_whole:
        return line
    without_space = first_line(text.rstrip(" "), room)
    fits_without_space = without_space.is_whole and line.width < without_space.width <= room
    return with_space if fits_without_space else line


def _measure(known: dict[object, Any], text: str, style: Any, context: Any, room: Any, *rest: Any, **named: Any) -> Any:
    """A table measures each of its words to find its narrowest width. Words repeat."""
    word, space, following = text.partition(" ")
    if room != 0 or style["white_space"] != "normal" or not word or (space and not following[:1].isalnum()):
        return line_break.split_first_line(text, style, context, room, *rest, **named)
    ruler = ruler_of(style, known)
    may_split = style["hyphens"] == "auto" or style["overflow_wrap"] == "anywhere"
    if ruler.is_plain and not may_split and _UNBREAKABLE.fullmatch(word):
        resume_index = len(word) + 1 if space else None
        return FirstLine(None, len(word), resume_index, ruler.width(word), ruler.height, ruler.baseline)
    text = f"{word} x" if space else word
    font = line_break._font_style_cache_key(style)
    key = (text, font, *rest, *named.values(), *(style[name] for name in WIDTH_PROPERTIES))
    if key not in known:
        known[key] = (None, *line_break.split_first_line(text, style, context, room, *rest, **named)[1:])
    return known[key]


def _draw_gradient(drawing: Any, *rest: Any, **named: Any) -> Any:
    """A gradient is one tile of a pattern. If the tiles touch, Poppler draws nothing, so they are set apart."""
    patterns = drawing.stream._resources["Pattern"]
    earlier = len(patterns)
    is_drawn = draw_gradient(drawing, *rest, **named)
    if len(patterns) > earlier:
        tile = patterns[f"p{earlier}"].extra
        tile["XStep"], tile["YStep"] = 2 * tile["XStep"], 2 * tile["YStep"]
    return is_drawn


def _add_tags(file: Any, *rest: Any) -> None:
    """The list of pages would be made anew for every tag, which takes minutes in a long book."""
    add_tags(
        SimpleNamespace(add_object=file.add_object, catalog=file.catalog, page_references=file.page_references), *rest
    )
