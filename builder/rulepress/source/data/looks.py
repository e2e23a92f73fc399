"""The looks of a cell's words that carry meaning, as Markdown."""

import re
from dataclasses import dataclass

STRUCK = "~~"


@dataclass(frozen=True)
class Look:
    is_bold: bool = False
    is_italic: bool = False
    is_struck: bool = False
    position: str = ""
    """`sup` for raised words, `sub` for lowered ones."""

    def marked(self, words: str) -> str:
        """The marks go round each line, inside its spaces."""
        opening = STRUCK * self.is_struck + "**" * self.is_bold + "*" * self.is_italic
        closing = opening[::-1]
        if self.position in ("sup", "sub"):
            opening, closing = f"<{self.position}>{opening}", f"{closing}</{self.position}>"
        return re.sub(r"\S(?:.*\S)?", lambda line: f"{opening}{line[0]}{closing}", words) if opening else words
