"""A chapter's own columns and pages, and the side that a page lies on."""

import re

import pytest

from books import build_book, filler, page_texts, read
from pages import laid_out
from rulepress.diagnostics import RulepressError
from support import run


def chapter(keys, text, title="Wing"):
    return f"---\n{keys}\n---\n# {title}\n\n{text}"


def lines(count, word="line"):
    return "<br>".join(f"{word}{number}" for number in range(count))


def test_a_chapter_has_its_own_columns_among_others(make_game):
    files = {"a.md": chapter("columns: 2", f"{lines(6, 'two')}\n\n\\column\n\nafter"), "b.md": f"# B\n\n{lines(8)}"}
    (page,) = laid_out(make_game(files), paper="a5")
    assert [spot.column for spot in page.texts("two0|after")] == [0, 1]
    assert {spot.column for spot in page.texts(r"line\d")} == {0}


def test_type_shrinks_a_little_to_fit_the_pages_and_never_grows(make_game):
    def pitch(count):
        files = {"a.md": chapter("pages: 1", lines(count)), "b.md": "# Next"}
        page, following = laid_out(make_game(files), paper="a5")
        first, second = page.texts("line[01]")
        assert page.texts(f"line{count - 1}") and following.texts("Next")
        return round((second.baseline - first.baseline) * 0.75, 1)

    assert pitch(3) == 13.6
    assert 12.2 <= pitch(34) < 13.6


def test_a_chapter_that_cannot_fit_says_by_how_many_lines(make_game):
    def lay_out(count):
        text = f"{lines(count)}\n\n\\page\n\nThe key."
        return laid_out(make_game({"a.md": chapter("pages: 2", text)}), paper="a5")

    with pytest.raises(RulepressError) as raised:
        lay_out(45)
    told = re.search(r"a.md:2:8: error: this chapter is (\d+) lines too long for 2 pages", str(raised.value))
    assert len(lay_out(45 - int(told[1]))) == 2
    assert 7 <= int(told[1]) <= 11


@pytest.mark.parametrize("side", ["left", "right"])
def test_a_box_in_the_margin_is_judged_on_its_true_side(make_game, side):
    text = f"{lines(40)}\n\n::: hanging\nOutside words\n:::\n\n{filler(40)}"
    game = make_game(
        {
            "game.yaml": "paper: a5\nmargins: {outer: 45mm}",
            "a.md": chapter(f"start: {'right' if side == 'left' else 'left'}", text),
            "theme/book.css": ".box-hanging { float: right; width: 34mm; margin-right: -45mm; padding: 0 }",
        }
    )
    if side == "right":
        assert "Outside words" in page_texts(build_book(game, "--strict"))[-1]
    else:
        result = run("build", game, "-j1", "-o", game.parent / "out")
        assert "error: this text would run off the page: “Outside words”" in result.stderr


@pytest.mark.parametrize(
    ("language", "terms"),
    [
        ("en", ["An Adder", "Rust", "The Snuffer", "The", "Theft"]),
        ("de", ["Die Asche", "Derwisch", "Der Turm"]),
        ("fr", ["L’Abîme", "Lame", "Le Spectre"]),
        ("es", ["La Bruja", "Cuervo", "El Río"]),
        ("pt", ["O Barco", "Corvo", "A Torre"]),
        ("it", ["A terra", "Corvo"]),
    ],
)
def test_the_index_passes_over_the_articles_of_its_language(make_game, language, terms):
    text = " ".join(f"[{term}]{{.index}}" for term in reversed(terms))
    index = read(make_game({"game.yaml": f"language: {language}", "a.md": text})).manuscript.index
    assert [term.text for term in index] == terms
    assert [term.letter for term in index] == sorted(term.letter for term in index)
