"""The data that directives hand to templates."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Fragment:
    """Something that the theme prints in a directive's place."""

    template: str
    data: Mapping[str, object]
    """What the template sees, beside `page` and what all templates see."""
