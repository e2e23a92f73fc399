from xml.etree import ElementTree

import pytest

from books import build_book
from rulepress.diagnostics import Report
from rulepress.game.geometry import geometry_of
from rulepress.game.labels import labels_of
from rulepress.pdf.raster import page_picture
from rulepress.theme.theme import Theme
from support import load_edition


@pytest.mark.parametrize("ink_saver", [False, True])
@pytest.mark.parametrize("name", ["clean", "fantasy", "horror", "sci-fi", "superhero"])
def test_each_theme_has_three_drawings(make_game, name, ink_saver):
    edition = load_edition(make_game("title: Mill"))
    theme = Theme(name, edition, labels_of("en"), Report(), ink_saver)
    page = geometry_of(edition.book.paper, 2)
    drawings = {theme.render(file, page=page).strip() for file in ("cover.svg", "cover-2.svg", "cover-3.svg")}
    assert len(drawings) == 3
    assert all(ElementTree.fromstring(drawing).tag.endswith("svg") for drawing in drawings)


def test_the_key_chooses_the_drawing_and_the_first_is_the_usual_one(make_game):
    def cover(name, key):
        game = make_game({"game.yaml": f"title: Mill\n{key}", "one.md": "# One\n"}, f"{name}/game")
        return page_picture(build_book(game).read_bytes(), 0, 100).tobytes()

    assert cover("none", "") == cover("first", "cover_drawing: 1") != cover("third", "cover_drawing: 3")
