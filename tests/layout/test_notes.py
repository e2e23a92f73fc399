"""Footnotes and margin notes: each on the page of its mark, and no word lost."""

import re
from collections import Counter
from random import Random

import pytest

from books import build_book, page_texts, picture, read
from pages import laid_out
from rulepress.layout.engine.makeup.notes import giving_way
from support import run

WITH_MARGIN = "paper: a5\nmargin_notes: 30mm"


def lines(count, word="line"):
    return "<br>".join(f"{word}{number}" for number in range(count))


def only(page, pattern):
    (spot,) = page.texts(pattern)
    return spot


def test_a_footnote_stands_at_the_foot_of_its_own_column(make_game):
    text = f"# A\n\nLeft^[First]\n\n\\column\n\nRight^[Second]\n\n{lines(30)}"
    page, following = laid_out(make_game({"a.md": text}), paper="210x130mm")
    first, second = only(page, "First"), only(page, "Second")
    assert (first.column, second.column) == (0, 1)
    assert first.bottom == second.bottom == pytest.approx(page.foot, abs=2)
    assert max(spot.bottom for spot in page.texts(r"line\d+")) < page.classed("note-rule")[1].top - 5
    assert not following.classed("note-rule")


def test_chapters_that_share_a_page_share_a_count_and_one_may_gather_its_notes(make_game):
    files = {
        "a.md": "# A\n\nOne[^a] and again[^a].\n\n[^a]: First[^b]\n[^b]: Nested",
        "b.md": "# B\n\nTwo^[Third]",
        "c.md": "---\nfootnotes: end\n---\n# C\n\nThree^[Gathered]",
    }
    book = read(make_game(files))
    assert book.texts(".//div[@class='footnote']") == ["1First2", "2Nested", "3Third"]
    assert book.texts("./p/sup") == ["1", "1", "3", "1"]
    assert book.texts("./ol[@class='notes']/li") == ["Gathered"]


def test_a_note_too_long_for_a_foot_follows_its_paragraph(make_game):
    pages = laid_out(make_game({"a.md": f"# A\n\nMarked^[{lines(60, 'note')}]\n\nAfter"}), paper="a5")
    assert only(pages[0], "note0").top > only(pages[0], "Marked").top
    assert only(pages[-1], "After").top > only(pages[-1], "note59").top


def test_margin_notes_stand_outside_beside_their_paragraphs_and_give_way(make_game):
    def note(text):
        return f"\n\n::: margin\n{text}\n:::\n\n"

    text = f"# A\n\nFirst{note(lines(4, 'tall'))}Second{note('pushed')}{lines(40)}\n\nThird{note('overleaf')}"
    right, left = laid_out(make_game({"game.yaml": WITH_MARGIN, "a.md": text}))
    assert only(right, "tall0").left > right.box.content_box_x() + right.box.width
    assert only(right, "tall0").top == pytest.approx(only(right, "First").top, abs=10)
    assert only(right, "pushed").top > only(right, "tall3").bottom
    assert only(left, "overleaf").right < left.box.content_box_x()
    assert only(left, "overleaf").top == pytest.approx(only(left, "Third").top, abs=10)


def test_notes_rise_from_the_foot_of_the_page():
    assert giving_way([10, 15, 90, 95], [20, 20, 20, 20], head=0, foot=100) == [10, 30, 60, 80]


def test_without_the_key_a_margin_note_is_a_box(make_game):
    book = read(make_game({"a.md": "# A\n\nText\n\n::: margin\nAside\n:::\n\nMore"}))
    assert book.texts("./*") == ["A", "Text", "Aside", "More"]


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("margin_notes: 30mm\nmargins: {outer: 30mm}", "the outer margin is too narrow for these notes"),
        ("margin_notes: 120mm\npaper: a5", "these notes leave no room for the text"),
    ],
)
def test_notes_that_cannot_fit_are_refused(make_game, keys, said):
    result = run("check", make_game({"game.yaml": keys, "a.md": "Text"}))
    assert f"game.yaml:1:15: error: {said}" in result.stderr


class NotedChapter:
    """Every word is different. `m7x` marks the note that runs from `n7x` to `e7x`."""

    def __init__(self, seed):
        self.random, self.count, self.notes = Random(seed), 0, 0

    def words(self, fewest, most):
        first, self.count = self.count, self.count + self.random.randint(fewest, most)
        return " ".join(f"w{number}x" for number in range(first, self.count))

    def note(self):
        self.notes += 1
        return f"m{self.notes}x", f"n{self.notes}x {self.words(0, self.random.choice([5, 40]))} e{self.notes}x"

    def footnoted(self, most):
        mark, note = self.note()
        return f"{self.words(0, most)} {mark}^[{note}] {self.words(0, most)}"

    def with_margin_note(self):
        mark, note = self.note()
        inside = self.random.choice(["", "![a](a.png)\n\n"])
        return f"{mark} {self.words(0, 50)}\n\n::: margin\n{inside}{note}\n:::"

    def table(self, rows, columns):
        cells = [[self.words(1, 1) for _ in range(columns)] for _ in range(rows)]
        self.random.choice(cells)[0] += self.footnoted(0)
        body = "".join(f"|{key}|{'|'.join(row)}|\n" for key, row in enumerate(cells, 1))
        return f"|d{rows}|{'Head|' * columns}\n|-|{'-|' * columns}\n{body}"

    def block(self):
        makers = [
            lambda: self.footnoted(60),
            lambda: " ".join(self.footnoted(4) for _ in range(4)),
            self.with_margin_note,
            self.with_margin_note,
            lambda: f"## Part\n\n{self.words(5, 80)}",
            lambda: f"- {self.footnoted(9)}\n- {self.footnoted(9)}",
            lambda: f"::: {self.random.choice(['note', 'wide'])}\n{self.footnoted(20)}\n:::",
            lambda: f"![a](a.png){self.random.choice(['', '{.wide}', '{.left}', '{.top}', '{.bottom}'])}",
            lambda: self.table(self.random.choice([20, 36]), 1),
            lambda: self.table(3, 8),
        ]
        return self.random.choice(makers)()

    def game(self):
        paper, columns = self.random.choice([("a5", 1), ("letter", 2), ("6x9", 1), ("a4", 1)])
        keys = f"paper: {paper}\ncolumns: {columns}\nmargin_notes: 28mm"
        start = self.random.choice(["left", "right"])
        text = "\n\n".join([f"---\nstart: {start}\n---\n# Chapter", *(self.block() for _ in range(18))])
        return {"game.yaml": keys, "a.md": text, "a.png": picture((300, 120))}


@pytest.mark.parametrize("seed", range(3))
def test_among_tables_and_pictures_each_note_is_whole_on_the_page_of_its_mark(make_game, seed):
    chapter = NotedChapter(seed)
    pages = page_texts(build_book(make_game(chapter.game()), "--strict"))
    assert Counter(re.findall(r"w(\d+)x", "".join(pages))) == Counter(map(str, range(chapter.count)))
    found = [[sorted(re.findall(rf"{letter}(\d+)x", page)) for letter in "mne"] for page in pages]
    assert all(marks == starts == ends for marks, starts, ends in found)
    assert sum(len(marks) for marks, _, _ in found) == chapter.notes


def test_in_columns_a_margin_note_and_its_paragraph_share_a_letter(make_game):
    text = "# A\n\nOne\n\n::: margin\nFirst\n:::\n\n- Two\n\n::: margins Title\nSecond\n:::"
    book = read(make_game({"game.yaml": "margin_notes: 30mm", "a.md": text}))
    assert [book.texts(f".//*[@data-letter='{letter}']") for letter in "ab"] == [["One", "First"], ["Two", "Title"]]


def test_a_mark_without_a_note_is_told(make_game):
    book = read(make_game({"a.md": "Four[^nope] and `[^code]`."}))
    assert book.messages == ["1: warning: this is not a note's mark, so it is printed as typed"]
