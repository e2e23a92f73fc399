"""The data that directives hand to templates."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from urllib.parse import quote, unquote

from rulepress.markdown.elements import Element, make

_NESTED = re.compile(r'<rp-fragment data-json="([^"]*)"[^>]*><hr></rp-fragment>')


@dataclass(frozen=True)
class Fragment:
    """Something that the theme prints in a directive's place."""

    template: str
    data: Mapping[str, object]
    """What the template sees, beside `page` and what all templates see."""
    table_attributes: Mapping[str, str] = field(default_factory=dict)
    """For the table in what it prints, whichever template that is."""

    def as_element(self) -> Element:
        """Holds its place inside the data of another template, which `with_nested` then fills."""
        element = make("rp-fragment")
        element.set("data-json", quote(json.dumps([self.template, self.data])))
        # So that it does not count as empty.
        element.append(make("hr"))
        return element


def with_nested(html: str, render: Callable[[Fragment], str]) -> str:
    return _NESTED.sub(lambda found: render(Fragment(*json.loads(unquote(found[1])))), html)
