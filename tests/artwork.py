"""Helpers for tests of art: pictures in one telling colour, and a seeded book of them among numbered words."""

import html
import random
import re
import subprocess
from collections import Counter
from io import BytesIO
from itertools import count

from PIL import Image, ImageChops, ImageDraw

from books import picture
from rulepress.diagnostics import Report
from rulepress.layout.book import Rulebook
from rulepress.layout.engine.press import Press
from rulepress.pdf.raster import page_picture
from support import load_edition

MAGENTA = "#ff00ff"
PLACES = (".top", ".bottom", ".bleed", ".spread", ".left .wrap", ".right .wrap", ".left", ".wide", ".filler", ".page")


def triangle():
    image = Image.new("RGBA", (200, 300))
    ImageDraw.Draw(image).polygon([(0, 0), (199, 299), (0, 299)], fill=MAGENTA)
    image.save(output := BytesIO(), "PNG")
    return output.getvalue()


PICTURES = {
    "art/wide.png": picture((300, 100), color=MAGENTA),
    "art/tall.png": picture((200, 300), color=MAGENTA),
    "art/triangle.png": triangle(),
    "art/disc.svg": f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1" fill="{MAGENTA}"/></svg>',  # noqa: E501
}


def made(game, margins=None, ink_saver=False):
    """The rulebook's bytes, and its warnings."""
    book = Rulebook(Press(load_edition(game), Report(), ink_saver))
    return book.pdf(book.plan(for_printer=bool(margins)), margins), book.press.report.problems


def art_on(pdf, number, width=425):
    """A page as a picture that is white where it shows magenta."""
    red, green, blue = page_picture(pdf, number - 1, width, with_form=False).split()
    return ImageChops.subtract(ImageChops.darker(red, blue), green).point(lambda level: 255 * (level > 200))


def words_by_page(pdf):
    """Each word with its left, top, right and bottom, as shares of the page's width."""
    text = subprocess.run(["pdftotext", "-bbox", "-", "-"], input=pdf, capture_output=True, check=True).stdout.decode()
    pages = []
    for page in text.split("<page width=")[1:]:
        width = float(page.split('"')[1])
        found = re.findall(r'xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)<', page)
        pages.append([(html.unescape(word), [float(side) / width for side in box]) for *box, word in found])
    return pages


def swept_game(seed, blocks=16):
    """The files of a game, and how many numbered words it has."""
    dice, numbers = random.Random(seed), count()

    def words(least, most):
        return " ".join(f"w{next(numbers)}" for _ in range(dice.randint(least, most)))

    def figure():
        place = dice.choice(PLACES)
        caption = f' "{words(1, 9)}"' if dice.random() < 0.3 and place != ".filler" else ""
        width = f" width={dice.randint(25, 85)}%" if "wrap" in place else ""
        return f"![Art]({dice.choice(list(PICTURES))}{caption}){{{place}{width}}}"

    kinds = [
        *[lambda: words(5, 110)] * 5,
        *[figure] * 4,
        lambda: f"{'#' * dice.randint(2, 3)} Part\n\n{words(5, 40)}",
        lambda: "\n".join(f"- {words(2, 25)}" for _ in range(dice.randint(2, 6))),
        lambda: (
            "| a | b |\n|-|-|\n" + "\n".join(f"| {words(1, 2)} | {words(1, 9)} |" for _ in range(dice.randint(2, 14)))
        ),
        lambda: f"::: note\n{words(10, 80)}\n:::",
        lambda: f'::clock 4 title="{words(1, 3)}"',
    ]
    theme = dice.choice(["clean", "fantasy", "horror", "sci-fi", "superhero"])
    files = {**PICTURES, "game.yaml": f"contents: 0\ntheme: {theme}\npaper: {dice.choice(['letter', 'a5', '6x9'])}"}
    for chapter in (1, 2):
        front = dice.choice(["", "", "opener: art/wide.png", "opener: art/tall.png", "start: left"])
        text = "\n\n".join(dice.choice(kinds)() for _ in range(blocks))
        files[f"chapters/{chapter}.md"] = f"---\ntitle: Chapter\n{front}\n---\n# Chapter\n\n{text}\n"
    return files, next(numbers)


def lost_and_hidden(pdf, total, width=600):
    """The numbered words that are not printed once, and the words that have art among their letters."""
    printed, hidden = Counter(), []
    for number, words in enumerate(words_by_page(pdf), 1):
        art = art_on(pdf, number, width)
        for word, shares in words:
            printed.update(re.findall(r"w[0-9]+", word.lower()))
            left, top, right, bottom = (share * width for share in shares)
            body = (left + 1, top + (bottom - top) * 0.3, max(left + 1, right - 1), bottom - (bottom - top) * 0.3)
            if art.crop(body).getbbox():
                hidden.append((number, word))
    return [f"w{index}" for index in range(total) if printed[f"w{index}"] != 1], hidden
