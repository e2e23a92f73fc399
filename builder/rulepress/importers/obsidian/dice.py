"""The Dice Roller plugin's formulas, as a book prints them."""

import re
from collections.abc import Mapping
from urllib.parse import unquote

SETTINGS = ".obsidian/plugins/obsidian-dice-roller/data.json"
_TEXT = re.compile(r"\|text\((.*)\)")
_FLAG = re.compile(r"\|(?:(?:no)?(?:dice|render|form|parens?|avg|none|round|floor|ceil|signed)\b|lookup=[^|]*)")
_LINK = re.compile(r"\[\[([^\[\]|]+)(?:\|[^\[\]]*)?\]\]|\[[^\[\]]*\]\(([^()]+)\)")
_FROM_A_SEARCH = re.compile(r"(?:\d+[Dd]?)?(?:#\S|dv\()")
_HEADER = re.compile(r"^([\s>]*\|?\s*)dice: *(?=[^|]+\|)")


def printed_roll(written: str, saved: Mapping[str, object]) -> str | None:
    """The dice, or a wiki link to what is rolled on. None for a roll among the notes that a search finds."""
    formula = written.replace("\\|", "|").strip()
    if shown := _TEXT.search(formula):
        return shown[1]
    formula = _FLAG.sub("", formula).strip()
    formula = str(saved.get(formula, formula))
    if link := _LINK.search(formula):
        address = re.sub(r"#?\^", "#^", link[1] or unquote(link[2]), count=1)
        return f"[[{address}]]"
    return None if _FROM_A_SEARCH.match(formula) else formula.replace("|", "\\|")


def with_plain_header(text: str) -> str:
    """A table to roll on is headed `dice: 1d6`."""
    return _HEADER.sub(r"\1", text)
