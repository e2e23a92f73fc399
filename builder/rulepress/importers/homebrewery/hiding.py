"""What a browser does not show of a brew, by an element's own style or by the brew's style sheet."""

import re
from dataclasses import dataclass, field

_UNSEEN = re.compile(r"""(?:display\s*:\s*["']?none|visibility\s*:\s*["']?hidden)""", re.IGNORECASE)
_RULE = re.compile(r"([^{}]*+)\{([^{}]*+)\}")
_ONE_NAME = re.compile(r"(?:\.(?:page|phb) +)?(?:div|span)?([.#][\w-]+)")
_FOR_SOME_MEDIA = re.compile(
    r"@media(?![^{}]*\bprint\b)[^{}]*+\{(?:[^{}]*+\{[^{}]*+\})*+[^{}]*+\}|/\*.*?\*/", re.DOTALL
)


@dataclass
class Hiding:
    selectors: set[str] = field(default_factory=set)
    """Such as `.secret` and `#twist`, in small letters."""

    def add_styles(self, css: str) -> None:
        for selectors, declarations in _RULE.findall(_FOR_SOME_MEDIA.sub("", re.sub(r"</?style[^<>]*>", "", css))):
            names = (_ONE_NAME.fullmatch(selector.strip()) for selector in selectors.lower().split(","))
            self.selectors.update(name[1] for name in names if name and _UNSEEN.search(declarations))

    def hides(self, tags: str) -> bool:
        """`tags` are classes, an id and styles, as a curly block lists them."""
        names = {word if word.startswith("#") else f".{word}" for word in re.split(r"[,;\s]+", tags.lower())}
        return bool(_UNSEEN.search(tags) or names & self.selectors)
