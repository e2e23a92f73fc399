"""Tells the language of a manuscript that has no game.yaml to name it."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from rulepress.diagnostics import RulepressError
from rulepress.source.files import Folder

# The languages that have labels. Words that a neighbour shares are left out, so that Italian is not taken for Spanish.
TELLING_WORDS = {
    "en-US": "the and of to you with that are",
    "de": "und nicht ist ein eine oder mit wird sich auf für",
    "es": "y los las él pero puede cuando hay muy también sus",
    "fr": "et est une vous dans pour sur avec aux peut sont",
    "pt": "não uma você ao em com seu são os pode um",
    "ru": "что это или если его из быть как вы при они может чтобы",
}
FILES, LETTERS = 20, 20_000
LEAST_SHARE, FEWEST_KINDS = 0.02, 5


def language_of(folder: Folder, paths: Sequence[str]) -> str:
    """English unless another language is plain to see."""
    words: Counter[str] = Counter()
    for path in paths[:: len(paths) // FILES + 1]:
        with suppress(RulepressError):  # Reading it as a chapter tells what is wrong.
            words.update(re.findall(r"\w+", folder.source(path).text[:LETTERS].lower()))
    found = {
        code: [words[word] for word in telling.split() if word in words] for code, telling in TELLING_WORDS.items()
    }
    best = max(found, key=lambda code: sum(found[code]))
    return best if len(found[best]) >= FEWEST_KINDS and sum(found[best]) >= LEAST_SHARE * words.total() else "en-US"
