import re

import pytest

from books import build_book, page_texts, picture
from pages import laid_out
from rulepress.layout.engine import press
from support import run, write_game

D66 = [tens * 10 + ones for tens in range(1, 7) for ones in range(1, 7)]
LISTS = {
    "late": ("2. late\n3. late\n4. late", [2, 3, 4]),
    "zero": ("0. zero\n1. zero", [0, 1]),
    "gappy": ("2. gappy\n4. gappy\n7. gappy\n8. gappy", [2, 4, 7, 8]),
    "falling": ("3) falling\n2) falling\n1) falling", [3, 2, 1]),
    "lazy": ("1. lazy\n1. lazy\n1. lazy", [1, 2, 3]),
    "padded": ("01. padded\n09. padded\n10. padded\n00. padded", ["01", "09", 10, "00"]),
    "nested": ("5. nested\n\n   7. nested\n   9. nested\n\n6. nested\n   - dot\n8. nested", [5, 7, 9, 6, 8]),
    "parted": ("1. parted\n2. parted\n\nBetween.\n\n3. parted", [1, 2, 3]),
    "boxed": ("::: note\n11. boxed\n12. boxed\n:::", [11, 12]),
    "raw": ('<ol start="4"><li>raw<li value="10">raw<li>raw</ol>', [4, 10, 11]),
    "backwards": ("<ol reversed><li>backwards<li>backwards<li>backwards</ol>", [3, 2, 1]),
    "lettered": ('<ol type="a" start="2"><li>lettered<li>lettered</ol>', ["b", "c"]),
    "dice": ("\n".join(f"{number}. dice" for number in D66), D66),
    "long": ("\n".join(f"{number}. long" for number in range(60, 130)), range(60, 130)),
}


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    text = "# Lists\n\n" + "\n\nNext.\n\n".join(source for source, _ in LISTS.values())
    game = write_game(tmp_path_factory.mktemp("lists") / "game", {"a.md": text})
    return "".join(page_texts(build_book(game, "--strict", "--paper", "a5"), "-layout"))


@pytest.mark.parametrize("word", LISTS)
def test_a_list_is_printed_with_the_numbers_of_its_source(printed, word):
    assert re.findall(rf"(\w+)\. +{word}", printed) == [str(number) for number in LISTS[word][1]]


def test_without_the_numbering_the_build_itself_fails(make_game, monkeypatch):
    monkeypatch.setattr(press, "number_lists", lambda root: None)
    game = make_game({"a.md": "# Fish\n\n2. Eel\n3. Pike"})
    result = run("build", game, "-j1", "--no-cache", "-o", game.parent / "out")
    assert result.exit_code == 1
    assert "a.md:3:1: error: this text would be printed with another number: “2. Eel”" in result.stderr


def test_an_author_s_own_numerals_are_kept(make_game):
    files = {"a.md": "# Fish\n\n4. Eel\n9. Pike", "theme/text.css": "ol { list-style-type: upper-roman }"}
    page = page_texts(build_book(make_game(files), "--strict"), "-layout")[-1]
    assert re.findall(r"(\w+)\. +(\w+)", page) == [("IV", "Eel"), ("IX", "Pike")]


def test_markers_stand_beside_a_floated_picture_and_a_box_closes_round_one(make_game):
    items = "\n".join(f"{number}. item\n   - inner" for number in range(1, 9))
    text = f"# A\n\n![a](a.png){{.left}}\n\n{items}\n\n::: note\n![b](a.png){{.left}}\n\nShort.\n:::\n\nAfter."
    (page,) = laid_out(make_game({"a.md": text, "a.png": picture((300, 200))}), paper="a5")
    beside, boxed = page.tagged("img")
    markers, words = page.texts(r"\d\. "), page.texts("item")
    assert beside.right < markers[0].left < markers[0].right <= words[0].left + 1 < page.texts("inner")[0].left
    assert markers[-1].left < beside.right
    assert boxed.bottom < page.classed("note")[0].bottom < page.texts("After.")[0].top
