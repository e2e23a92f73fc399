"""Chapters of jumbled syntax, in which every open word must be printed once and no secret one at all."""

import random
import re
from itertools import count

from books import picture, read

STARTS = ["", "", "", "# ", "### ", "> ", "- ", "  - ", "1. ", ": ", "> [!note] ", "| ", "<div>", "<table><tr><td>"]
PIECES = [
    *("W", "W", "*W*", "==W==", "[W](#one)", "[W]{.index}", '![](a.png "W")', "^[W]", "[^a]", "[^b]", "*", "|"),
    *("<b>", "</b>", "<a>", "</td>", "<br>", "</div>", "<", "&#12;", '"', "{", "]", "--"),
]
LINES = ["", "", "", "---", "#", "\\page", "{: .x}", "|W|W|\n|-|-|\n|W|W|W|", "\n::: note W\nW\n:::", "\n[^a]: W\n"]


def jumble(rng, letter):
    lines = [
        rng.choice(LINES) if rng.random() < 0.4 else rng.choice(STARTS) + " ".join(rng.choices(PIECES, k=4))
        for _ in range(8)
    ]
    numbers = count()
    return re.sub("W", lambda _: f"{letter}{next(numbers)}q", "\n".join(lines))


def test_no_word_is_lost_or_doubled_and_no_secret_is_printed(make_game):
    files = {"game.yaml": "attributes: [Grit]", "editions/gm-book.yaml": "tags: [gm]", "a.png": picture()}
    for seed in range(150):
        rng = random.Random(seed)
        before, secret, after = (jumble(rng, letter) for letter in "asz")
        before, after = (part.replace("[^a]", "[^c]") for part in (before, after))
        text = f"# One\n\n{before}\n::: only gm\n{secret}\n\n:::\n{after}\n\n[^a]: s99q"
        if "[^a]" not in secret:
            text = text.removesuffix("[^a]: s99q")
        book = read(make_game({**files, "one.md": text}))
        assert sorted(re.findall(r"[az]\d+q", book.words)) == sorted(re.findall(r"[az]\d+q", text)), text
        assert not re.search(r"s\d+q", repr(book.manuscript.contents) + repr(book.manuscript.index) + book.text), text
