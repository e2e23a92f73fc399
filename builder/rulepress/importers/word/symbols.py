"""Letters in Wingdings and its like, as the characters that they look like."""

import re
import unicodedata

from mammoth.docx.dingbats import dingbats

SYMBOL_FONTS = {font for font, _ in dingbats}
PRIVATE_START = 0xF000
"""Word may store a symbol font's letters from here on."""
EMPTY_BOX = "☐"
_USUAL_FORMS = {
    r"WHITE (?:MEDIUM )?SQUARE$|BALLOT BOX$": EMPTY_BOX,
    r"BALLOT BOX WITH .*CHECK": "☑",
    r"BALLOT BOX WITH .*X$": "☒",
    r"CHECK MARK$": "✓",
    r"BALLOT .*X$": "×",
    r"WHITE CIRCLE$|HEAVY CIRCLE$": "○",
    r"(?:MEDIUM|LARGE) BLACK CIRCLE$|BLACK LARGE CIRCLE$": "●",
    r"BLACK MEDIUM SQUARE$": "■",
    r"BLACK MEDIUM (?:DIAMOND|LOZENGE)$": "◆",
    r"FIVE POINTED BLACK STAR$": "★",
    r"LEFTWARDS .*ARROW$": "←",
    r"RIGHTWARDS .*ARROW$": "→",
    r"UPWARDS .*ARROW$": "↑",
    r"DOWNWARDS .*ARROW$": "↓",
}
"""By the character's name. Unicode has a twin for each weight of box and arrow, which few fonts draw."""


def symbol_text(font: str, text: str) -> str:
    return "".join(_symbol(font, letter) for letter in text)


def _symbol(font: str, letter: str) -> str:
    code = dingbats.get((font, ord(letter))) or dingbats.get((font, ord(letter) - PRIVATE_START))
    if not code:
        return letter
    name = unicodedata.name(chr(code), "")
    return next((usual for pattern, usual in _USUAL_FORMS.items() if re.search(pattern, name)), chr(code))
