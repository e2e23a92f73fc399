"""Helpers for tests of books: their text before layout, and their pages after it."""

import re
import subprocess
from dataclasses import dataclass
from io import BytesIO

import pikepdf
from lxml import html
from PIL import Image

from rulepress.book.scope import Setting
from rulepress.diagnostics import Report
from rulepress.game.geometry import book_geometry
from rulepress.game.labels import load_labels
from rulepress.theme.reading import read_book
from rulepress.theme.theme import Theme
from support import load_edition, run


@dataclass
class Read:
    manuscript: object
    problems: list

    @property
    def blocks(self):
        return [block for unit in self.manuscript.units for block in unit.blocks]

    @property
    def tree(self):
        """Without the lettering of charts."""
        markup = re.sub(r"(?s)<svg.*?</svg>", "", " ".join(block.html for block in self.blocks))
        return html.fragment_fromstring(f"<main>{markup}</main>")

    @property
    def text(self):
        return " ".join(re.sub(r"</(td|th|p|li|h\d)>", " ", html.tostring(self.tree, encoding="unicode")).split())

    @property
    def words(self):
        return " ".join(html.fromstring(self.text).text_content().split())

    @property
    def messages(self):
        return [f"{problem.at.line}: {problem.severity}: {problem.message}" for problem in self.problems]

    def texts(self, xpath):
        return [" ".join(found.text_content().split()) for found in self.tree.xpath(xpath)]


def read(folder, edition="standard", **overrides):
    """The book as data. With errors, there is no manuscript."""
    loaded, report, manuscript = load_edition(folder, edition, **overrides), Report(), None
    geometry = book_geometry(loaded.book)
    with report.collecting():
        labels = load_labels(loaded.book, report)
        theme = Theme(loaded.book.theme, loaded, labels, report, ink_saver=False)
        manuscript = read_book(theme, Setting(loaded, geometry, labels), report)
    return Read(manuscript, report.problems)


def build_book(folder, *args, edition="standard"):
    """Builds the rulebook beside the game, and returns its path."""
    out = folder.parent / "out"
    result = run("build", folder, "--only", "rulebook", "-e", edition, "-j1", "-o", out, *args)
    assert result.exit_code == 0, result.stderr
    return out / folder.name / edition / "rulebook.pdf"


def page_texts(pdf, mode="-raw"):
    """Of a path or of bytes, with words that were hyphenated made whole."""
    data = pdf if isinstance(pdf, bytes) else pdf.read_bytes()
    text = subprocess.run(["pdftotext", mode, "-", "-"], input=data, capture_output=True, check=True).stdout.decode()
    return text.replace("\u00ad\n", "").replace("\u00a0", " ").split("\f")[:-1]


def prose(pdf):
    return " ".join(" ".join(page_texts(pdf)).split())


def bookmarks(pdf):
    """(depth, title, page number) of each."""

    def walk(items, depth):
        for item in items:
            target = item.destination if item.destination is not None else item.action.D
            yield depth, item.title, pikepdf.Page(target[0]).index + 1
            yield from walk(item.children, depth + 1)

    with pikepdf.open(pdf) as document, document.open_outline() as outline:
        return list(walk(outline.root, 1))


def picture(size=(60, 40), format="PNG", color="teal"):
    output = BytesIO()
    Image.new("RGB", size, color).save(output, format)
    return output.getvalue()


def filler(words):
    return " ".join(["road", "salt", "walk", "dune", "well"][index % 5] for index in range(words))
