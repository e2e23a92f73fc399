"""The few keys of front matter that a book uses. The rest belongs to other programs and need not be valid."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import inf

from rulepress.formula.values import NO, YES, read_number
from rulepress.markdown.raw_html import CONTROLS
from rulepress.source.files import Source
from rulepress.source.front_matter import read_head
from rulepress.source.yaml import Text, text_at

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
        if isinstance(text, Text):
            keys[key.lower()] = text_at(" ".join(CONTROLS.sub(" ", text).split()), text.at)
    return FrontMatter(keys), head.body
