"""Dashes, minus signs and ellipses as a typesetter would set them."""

import re

_RANGE = re.compile(r"(?<![\w.,/:#+-])(\d{1,4})-(\d{1,4})(?![\w/-]|[.:]\d)")
_MINUS = re.compile(r"(?:(?<=[\s(\[/])|^)[-–](?=\d)")


def _range(match: re.Match[str]) -> str:
    rises = int(match[1]) < int(match[2]) or not int(match[2])
    return f"{match[1]}–{match[2]}" if rises else match[0]


def curled(text: str) -> str:
    """Apostrophes within words, for text that does not pass through Markdown."""
    return re.sub(r"(?<=\w)'(?=\w)", "’", text)


def set_signs(text: str, starts_line: bool = True) -> str:
    """With `starts_line` off, the text follows other text, so a leading hyphen is no minus."""
    text = re.sub(r"(?<!\.)\.\.\.(?!\.)", "…", curled(text))
    text = text.replace("\u2b95", "\u27a1")  # Unicode has this arrow twice, and few fonts have the first.
    if "-" not in text and "–" not in text:
        return text
    text = _MINUS.sub(lambda match: "−" if match.start() or starts_line else match[0], text)
    text = re.sub(r"(?<!-)---(?!-)", "—", text)
    text = re.sub(r"(?<=\s)--?(?=\s)|(?<=\w)--(?=\w)", "–", text)
    return _RANGE.sub(_range, text)
