"""Tells the language of a manuscript that does not name it, and which languages cannot be set."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from rulepress.diagnostics import Position, Report, RulepressError
from rulepress.source.files import Folder
from rulepress.source.yaml import Text, text_at

# The languages that have labels. Words that a neighbour shares are left out, so that Italian is not taken for Spanish.
TELLING_WORDS = {
    "en-US": "the and of to you with that are",
    "de": "und nicht ist ein eine oder mit wird sich auf für",
    "es": "y los las él pero puede cuando hay muy también sus",
    "fr": "et est une vous dans pour sur avec aux peut sont",
    "pt": "não uma você ao em com seu são os pode um",
    "ru": "что это или если его из быть как вы при они может чтобы",
}
TELLING_LETTERS = {"he": re.compile(r"[\u05d0-\u05ea]"), "ar": re.compile(r"[\u0620-\u06d3]")}
RIGHT_TO_LEFT = (
    "ar",
    "arc",
    "ckb",
    "dv",
    "fa",
    "he",
    "iw",
    "ji",
    "ks",
    "nqo",
    "prs",
    "ps",
    "sd",
    "syr",
    "ug",
    "ur",
    "yi",
)
RIGHT_TO_LEFT_SCRIPTS = ("adlm", "arab", "aran", "hebr", "nkoo", "rohg", "syrc", "thaa")
FILES, LETTERS = 20, 20_000
LEAST_SHARE, FEWEST_KINDS = 0.02, 5


def language_of(folder: Folder, paths: Sequence[str]) -> str:
    """English unless another language is plain to see."""
    words: Counter[str] = Counter()
    for path in paths[:: len(paths) // FILES + 1]:
        with suppress(RulepressError):  # Reading it as a chapter tells what is wrong.
            words.update(re.findall(r"\w+", folder.source(path).text[:LETTERS].lower()))
    for code, letter in TELLING_LETTERS.items():
        if sum(count for word, count in words.items() if letter.match(word)) * 2 > words.total():
            return text_at(code, Position(folder.name(paths[0])))
    found = {
        code: [words[word] for word in telling.split() if word in words] for code, telling in TELLING_WORDS.items()
    }
    best = max(found, key=lambda code: sum(found[code]))
    return best if len(found[best]) >= FEWEST_KINDS and sum(found[best]) >= LEAST_SHARE * words.total() else "en-US"


def check_direction(language: str | None, report: Report) -> None:
    if not isinstance(language, Text):
        return
    code, *parts = language.lower().split("-")
    script = next((part for part in parts if len(part) == 4 and part.isalpha()), None)
    is_right_to_left = code in RIGHT_TO_LEFT
    if script:
        is_right_to_left = script in RIGHT_TO_LEFT_SCRIPTS
    if is_right_to_left:
        message = f"`{language}` is written from right to left, but rulepress sets text from left to right only"
        hint = "Clauses would be out of order. If the book is mainly in another language, name that one as `language`."
        report.error(message, language.at, hint)
