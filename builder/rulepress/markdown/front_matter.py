"""The few keys of front matter that a book uses. The rest belongs to other programs and need not be valid."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from math import inf
from typing import Literal

from rulepress.formula.conditions import KEYWORDS, meant_keyword
from rulepress.formula.secrecy import Condition, is_outspoken
from rulepress.formula.values import NO, YES, make_id, read_number
from rulepress.markdown.conditions import (
    READER_KEYS,
    SYNONYMS,
    are_known,
    are_met,
    is_for_everyone,
    keep_under,
    marked_conditions,
    names_readers,
    written_condition,
)
from rulepress.markdown.context import Context
from rulepress.markdown.raw_html import CONTROLS
from rulepress.source.data.notes import PUBLISHING_KEYS
from rulepress.source.files import Source
from rulepress.source.front_matter import read_head
from rulepress.source.yaml import Seq, Text, text_at

ORDER_KEYS = ("order", "nav_order", "weight", "sidebar_position")
_BROKEN = re.compile(r"\s*+-{2,}+ *\n(?:.+\n){0,30}?(only|except|\w+[-_]only|secret|hidden|draft) *:")
LABEL_KEYS = (*READER_KEYS, "cssclass", "cssclasses", "category", "categories", "status")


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
    def draft_mark(self) -> Text | None:
        """The line by which a site or a notes app would leave the file out, such as `draft: true`."""
        for key, text in self.keys.items():
            if (key == "draft" and text.lower() in YES) or (key in PUBLISHING_KEYS and text.lower() in NO):
                return text_at(f"{key}: {text}", text.at)
        return None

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


def is_printed(front: FrontMatter, context: Context, is_named: bool = False) -> bool:
    """`only`, `except` and marks of secrecy decide for the whole file as their blocks do for a part of it.

    `is_named` says that the edition lists this very file. That answers a site's `hidden`, and if the edition has tags,
    it also says whose a secret is.
    """
    if not front.keys and context.audience.known["tag"] and (broken := _BROKEN.match(context.source.text)):
        hint = "Front matter holds only lines of `key: value`, and ends with a line of `---`."
        context.report.error(f"this `{broken[1]}` would hide nothing", context.source.find(broken[1]), hint)
    stated = {text.at: condition for key, text in front.keys.items() if (condition := _stated(key, text, context))}
    decided = [(at, [condition]) for at, condition in stated.items()]
    labels = {key: found for key, text in front.keys.items() if (found := _labels(key, text, is_named))}
    if labels and not is_for_everyone(list(stated.values())):
        all_labels = [label for found in labels.values() for label in found]
        start = front.keys[next(iter(labels))].at
        marked = marked_conditions(all_labels, context, start, is_guarded=True)
        decided.append((start, marked))
        is_listed_for_some = is_named and bool(context.audience.present["tag"])
        if not (marked or is_listed_for_some or names_readers(list(stated.values()), context.audience)):
            hint = "Add the line `only: TAG` here, or `only: everyone` if it is no secret."
            for key, found in labels.items():
                with context.report.collecting():
                    marked_conditions(found, context, front.keys[key].at, False, hint)
    met = [are_met(conditions, context, at) for at, conditions in decided]
    for _, conditions in decided if all(met) else ():
        keep_under(conditions, range(len(context.source.lines) + 1), context)
    return all(met)


def _stated(key: str, text: Text, context: Context) -> Condition | None:
    words = " ".join(re.findall(r"[^\s,\[\]\"'-][^\s,\[\]\"']*", text))
    if key in KEYWORDS or (key in SYNONYMS and are_known(words, context.audience)):
        return written_condition(SYNONYMS.get(key, key), words)
    if (keyword := meant_keyword(key)) and are_known(words, context.audience):
        context.report.error(f"`{key}` looks like a misspelt `{keyword}`", text.at, f"Write `{keyword}: {text}`.")
    return None


def _labels(key: str, text: Text, is_named: bool) -> list[str]:
    """`gm_only: true` is labelled by its key, and `tags: [npc, gm]` by its values."""
    if key == "title":
        return [text] if is_outspoken(text) else []
    if make_id(key) in LABEL_KEYS:
        items = re.split(r"[,#\[\]]", text)
        return [label for item in items for label in (item, *item.replace("/", " ").split()) if label.strip()]
    if text.lower() in NO and make_id(key).startswith("player"):
        return ["not for players"]
    return [key] if text.lower() in YES and not (is_named and key in ("hidden", "hide")) else []
