"""The few keys of front matter that a book uses. The rest belongs to other programs and need not be valid."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from math import inf
from typing import Literal

from rulepress.formula.conditions import KEYWORDS, holds
from rulepress.formula.values import NO, YES, read_number
from rulepress.markdown.conditions import sole_overlay
from rulepress.markdown.context import Context
from rulepress.markdown.false_conditions import doubt_key
from rulepress.markdown.raw_html import CONTROLS
from rulepress.source.files import Source
from rulepress.source.front_matter import read_head
from rulepress.source.yaml import Seq, Text, text_at

ORDER_KEYS = ("order", "nav_order", "weight", "sidebar_position")


@dataclass(frozen=True)
class FrontMatter:
    keys: Mapping[str, Text]
    """Each value as one line of text with its position, by its key in small letters."""

    @property
    def title(self) -> str:
        return str(self.keys.get("title") or "").strip(">|- ")

    @property
    def order(self) -> float:
        numbers = (read_number(self.keys.get(key, "")) for key in ORDER_KEYS)
        return next((float(number) for number in numbers if number is not None), inf)

    @property
    def new_page(self) -> bool | None:
        written = self.keys.get("new_page", "").lower()
        return written in YES if written in (*YES, *NO) else None

    @property
    def side(self) -> Literal["", "left", "right"]:
        """Other programs use `start` too, so any other value is ignored."""
        written = self.keys.get("start", "").lower()
        return "left" if written == "left" else "right" if written == "right" else ""

    @property
    def permalink(self) -> str:
        return str(self.keys.get("permalink") or self.keys.get("slug") or "")


def split_front_matter(source: Source) -> tuple[FrontMatter, str]:
    """The text keeps its line numbers."""
    head = read_head(source)
    keys = {}
    for key, node in head.keys.items():
        # What YAML has a doubt about, such as `title: &c. and so on`, is taken as it was typed.
        is_clear = isinstance(node, Text) and not head.problems
        text = node if is_clear else head.typed.get(key.lower())
        if isinstance(node, Seq) and key.lower() != "title":
            text = text_at(", ".join(item for item in node if isinstance(item, Text)), key.at)
        if isinstance(text, Text):
            keys[key.lower()] = text_at(" ".join(CONTROLS.sub(" ", text).split()), text.at)
    return FrontMatter(keys), head.body


def is_printed(front: FrontMatter, context: Context) -> bool:
    """`only` and `except` decide for the whole file as their blocks do for a part of it."""
    conditions = {key: text for key, text in front.keys.items() if key in KEYWORDS}
    for key, text in () if conditions else front.keys.items():
        doubt_key(key, text, text.at.line, context)
    printed = True
    for key, text in conditions.items():
        words = " ".join(re.findall(r"[^\s,\[\]\"'-][^\s,\[\]\"']*", text))
        if context.is_bare and not any(context.audience.known[kind] for kind in ("tag", "option", "genre")):
            hint = "Add a game.yaml and an edition with these `tags`, or delete this line."
            context.report.warn(f"this `{key}` hides nothing, as the book has no editions", text.at, hint)
        elif holds(words, context.audience, text.at) != (key == "only"):
            printed = False
        else:
            context.guarded.update(range(1, len(context.source.lines) + 1))
            if key == "only" and (overlay := sole_overlay(words, context.audience)):
                context.overlays.append((range(len(context.source.lines) + 1), *overlay))
    return printed
