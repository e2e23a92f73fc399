import re

import pytest

from books import read


@pytest.fixture
def html(make_game):
    def printed(text):
        book = read(make_game({"one.md": f"# One\n\n{text}"}))
        assert book.messages == []
        return "".join(block.html for unit in book.manuscript.units for block in unit.blocks[1:])

    return printed


def rows(html):
    """Each cell as its text, with `>2` if it spans two columns and `v2` if it spans two rows."""

    def cell(match):
        spans = re.findall(r'(col|row)span="(\d+)"', match[0])
        return match[1] + "".join(f"{'>' if way == 'col' else 'v'}{count}" for way, count in spans)

    return [[cell(one) for one in re.finditer(r"<t[hd]\b[^>]*>(.*?)</t[hd]>", row)] for row in html.split("<tr")[1:]]


@pytest.mark.parametrize(
    ("typed", "cells"),
    [
        ("| A | B | C |\n|-|-|-|\n| wide || c |", [["A", "B", "C"], ["wide>2", "c"]]),
        ("| A | B |\n|-|-|\n| a | b |\n| more ^| c |\n|^| d |", [["A", "B"], ["a morev3", "b"], ["c"], ["d"]]),
        (
            "| Level | Slots ||\n| ^| 1st | 2nd |\n|-|-|-|\n| 1 | 2 ||",
            [["Levelv2", "Slots>2"], ["1st", "2nd"], ["1", "2>2"]],
        ),
        ("| A | B | C |\n|-|-|-|\n| a | b ||\n| c | d ^||", [["A", "B", "C"], ["a", "b d>2v2"], ["c"]]),
        ("|A|B|C|\n|-|-|-|\n|1|2||\n||x| |", [["A", "B", "C"], ["1", "2", ""], ["", "x", ""]]),
        ("|||\n|-|-|\n| a | x^ |", [["a", "x^"]]),
        ("| A | B |\n|-|-|\n| a^| b |", [["A", "B"], ["a^", "b"]]),
    ],
)
def test_cells_join_across_and_down(html, typed, cells):
    assert rows(html(typed)) == cells


def test_emphasis_between_east_asian_brackets(html):
    assert "判定は<strong>【体力】</strong>で行う" in html("判定は**【体力】**で行う")


def test_each_reading_stands_over_its_own_word(html):
    printed = html("<ruby>漢<rp>(</rp><rt>かん</rt><rp>)</rp>字<rt>じ</rt></ruby>です")
    assert "<ruby>漢<rt>かん</rt></ruby><ruby>字<rt>じ</rt></ruby>です" in printed


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("和~~删除。~~好", "和<s>删除。</s>好"),
        ("これは==強調==です", "これは<mark>強調</mark>です"),
        ("改行の\nあと。\n次", "改行のあと。次"),
        ("한국\n어", "한국\n어"),
    ],
)
def test_east_asian_text_needs_no_spaces_and_gets_none(html, typed, printed):
    assert printed in html(typed)
