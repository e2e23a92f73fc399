"""Long tables are folded, short ones share a row, and a result gives the page of the table that it names."""

import pytest

from books import read
from support import run

WORDS = [f"Word{number}" for number in range(1, 101)]
RULES = f"""
paper: 6x9
tables:
  Words: {{rows: [{", ".join(WORDS)}]}}
  Omens: {{rows: [Ash, A bell, Flame, Silence]}}
  Meetings: {{roll: d6, rows: {{1-4: A ghoul, 5-6: {{table: omens}}}}}}
"""


def typed(count, text="Word{}"):
    return f"| d{count} | Word |\n|---|---|\n" + "".join(f"| {n} | {text.format(n)} |\n" for n in range(1, count + 1))


@pytest.fixture
def chapter(make_game):
    return lambda text, **more: read(make_game({"game.yaml": RULES, "one.md": f"# One\n\n{text}"}), **more)


def in_reading_order(book):
    return [
        cell.text_content()
        for table in book.tree.iter("table")
        for column in range(2, len(table.find("thead/tr")) + 1, 2)
        for cell in table.xpath(f"./tbody/tr/td[{column}]")
        if cell.text_content()
    ]


@pytest.mark.parametrize(
    ("text", "parts", "count"),
    [
        ("::table words", [5], 100),
        ("::table words across=3", [3, 3], 100),
        ("::table words across=4", [4], 100),
        ("::table words across=1", [1], 100),
        (typed(20), [4], 20),
        (typed(8), [1], 8),
        (f"::: across 3\n{typed(8)}:::", [3], 8),
    ],
)
def test_a_narrow_table_is_folded_and_keeps_its_order(chapter, text, parts, count):
    book = chapter(text)
    assert not book.messages
    assert [len(header) // 2 for header in book.tree.xpath(".//thead/tr")] == parts
    assert in_reading_order(book) == WORDS[:count]


def test_a_table_of_sentences_is_not_folded(chapter):
    book = chapter(typed(20, "Something long enough to fill most of a line happens here, {}."))
    assert len(book.texts(".//tbody/tr")) == 20


def test_a_long_table_leaves_its_column(chapter):
    assert chapter("::table words", paper="letter").tree.find("table").classes >= {"wide", "folded"}


def test_short_tables_share_a_row_and_name_each_others_pages(chapter):
    book = chapter("::table meetings\n\n::table omens\n\nSee [[Omens]].\n\n## Omens again\n\n::table omens")
    assert not book.messages
    assert book.texts("div[@class='table-row']/div/p") == ["Meetings", "Omens"]
    assert book.texts("div//th") == ["d6", "Result", "d4", "Result"]
    assert book.texts("div//td")[3] == "Omens, d4 (p. 000)"
    assert book.tree.xpath(".//a/@href") == [f"#{book.tree.xpath('div//table/@id')[1]}"] * 2


def test_a_title_is_not_repeated_under_its_heading(chapter):
    assert chapter("## Omens\n\n::table omens").words.count("Omens") == 1


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("::table words across=many", "`across` cannot be `many`"),
        (f"::: across\n{typed(8)}:::", "`across` needs a number"),
        ("::: across 2\nWords.\n:::", "holds no table"),
        ("::: across 2\n| A | B |\n|---|---|\n| one ||\n:::", "cannot be folded"),
    ],
)
def test_a_mistake_in_across(make_game, text, said):
    result = run("check", make_game({"game.yaml": RULES, "one.md": f"# One\n\n{text}"}))
    assert result.exit_code == 1 and said in result.stderr


def test_a_link_s_ending_comes_before_its_page(chapter):
    assert "Omens (p. 000) and Omen’s (p. 000)." in chapter("## Omen\n\nSee [[Omen]]s and [[Omen]]'s.").words


def test_large_type_gets_fewer_parts(make_game):
    book = read(make_game({"game.yaml": f"{RULES}text_size: 16pt", "one.md": "# One\n\n::table words"}))
    assert {len(header) // 2 for header in book.tree.xpath(".//thead/tr")} == {3}
    assert in_reading_order(book) == WORDS


def test_a_short_table_to_roll_on_is_kept_whole(chapter):
    assert "whole" in chapter(typed(10, "A result of six or seven words, {}")).tree.find("table").classes
