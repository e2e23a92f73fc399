import json
import re
import subprocess
from io import BytesIO
from itertools import pairwise

import pytest
from PIL import Image

from books import build_book, filler, page_texts, picture
from pages import laid_out
from rulepress.diagnostics import Report
from rulepress.layout.book import Rulebook
from rulepress.layout.engine.measuring.folios import filled_share
from rulepress.layout.engine.pictures import wrapping
from rulepress.layout.engine.press import Press
from rulepress.theme.reading import read_reference
from support import load_edition

LINE = 13.6 / 0.75
LOW = "210x130mm"
"""Two columns of 17 lines."""


def lines(count, word="line"):
    return "<br>".join(f"{word}{number}" for number in range(count))


def table(rows, columns=2, cell="x"):
    body = "".join(f"|row{number}|{f'{cell}|' * (columns - 1)}\n" for number in range(rows))
    return f"|{'Head|' * columns}\n|{'-|' * columns}\n{body}"


def place(pages, pattern):
    """The page and the column of a text."""
    ((number, spot),) = [(number, spot) for number, page in enumerate(pages) for spot in page.texts(pattern)]
    return number, spot.column


@pytest.fixture
def set_text(make_game):
    def lay_out(text, css="", paper=LOW, **overrides):
        files = {"a.md": f"# A\n\n{text}", "a.png": picture((300, 200))} | ({"theme/book.css": css} if css else {})
        return laid_out(make_game(files), paper=paper, **overrides)

    return lay_out


@pytest.mark.parametrize("block", ["![a](a.png)", f"::: statblock\n{lines(9, 'box')}\n:::", "![a](a.png){.wide}"])
def test_text_closes_up_behind_what_does_not_fit(set_text, block):
    pages = set_text(f"{lines(6, 'introduction')}\n\n{block}\n\n{lines(40, 'after')}")
    assert place(pages, "after0") == (0, 0)
    assert max(spot.bottom for spot in pages[0].texts()) > pages[0].foot - 2 * LINE
    shown = [
        (number, spot.column) for number, page in enumerate(pages) for spot in page.tagged("img") + page.classed("box")
    ]
    assert shown == [(1, 0) if "wide" in block else (0, 1)]


def test_nothing_moves_out_of_its_section(set_text):
    pages = set_text(f"## One\n\n{lines(4, 'introduction')}\n\n![a](a.png)\n\n## Two\n\n{lines(30, 'after')}")
    (shown,) = pages[0].tagged("img")
    assert place(pages, "Two") > (0, shown.column) or pages[0].texts("Two")[0].top > shown.bottom


def test_lines_align_across_columns_that_end_level(set_text):
    parts = [f"## Part\n\n{filler(50)}\n\n- {filler(9)}\n- road\n\n{table(3)}\n### Less\n\n{filler(70)}"] * 6
    pages = set_text("\n\n".join(parts), paper="letter")
    for page in pages:
        baselines = [spot.baseline for spot in page.texts("(road|salt|walk|dune|well).*")]
        assert all(abs(((one - baselines[0]) / LINE + 0.5) % 1 - 0.5) < 0.02 for one in baselines)
    feet = [max(spot.bottom for spot in pages[0].texts() if spot.column == column) for column in (0, 1)]
    assert abs(feet[0] - feet[1]) < LINE


@pytest.mark.parametrize("before", range(8, 14))
def test_a_short_list_is_not_split(set_text, before):
    pages = set_text(f"{lines(before)}\n\n- {lines(2, 'one')}\n- {lines(2, 'two')}\n- three\n\n{lines(30, 'after')}")
    assert place(pages, "one0") == place(pages, "three")


def test_a_tiny_chapter_is_not_split(set_text):
    (page,) = set_text(f"{filler(45)}\n\n# B\n\nMore.")
    assert {spot.column for spot in page.texts()} == {0}


@pytest.mark.parametrize("before", [10, 14, 20])
def test_no_chapter_opens_at_the_foot_of_a_page(set_text, before):
    pages = set_text(f"{lines(before)}\n\n# B\n\n{lines(60, 'after')}", paper="210x160mm")
    number, _ = place(pages, "B")
    assert len(pages[number].texts(r"after\d+")) >= 16


def test_a_last_page_does_not_hold_only_a_few_lines(set_text):
    pages = set_text(lines(13 * 2 + 17 * 4 + 4))
    assert len(pages[-1].texts(r"line\d+")) >= 10


@pytest.mark.parametrize("before", [1, 4, 16, 20])
def test_a_chart_stays_with_its_table(make_game, before):
    text = f"# A\n\n{lines(before)}\n\n::odds d4\n\n## Next\n\n{lines(30, 'after')}"
    pages = laid_out(make_game({"game.yaml": "constants: {luck: 1}", "a.md": text}), paper="210x170mm")
    ((number, chart),) = [(number, chart) for number, page in enumerate(pages) for chart in page.classed("chart")]
    assert [spot.column for spot in pages[number].tagged("table")][-1:] == [chart.column]


def test_a_row_taller_than_a_page_has_the_header_above_each_part(set_text):
    pages = set_text(f"|Key|Words|\n|-|-|\n|a|short|\n|b|{lines(50)}|\n|c|last|", columns=1)
    assert len(pages) > 2
    assert all(page.texts("Words")[0].top < min(spot.top for spot in page.texts(r"line\d+|short")) for page in pages)
    assert all(spot.bottom <= page.foot + 2 for page in pages for spot in page.texts())


@pytest.mark.parametrize("css", ["", "table { border-collapse: collapse } td { border: 1px solid }"])
def test_a_table_is_parted_through_a_spanning_cell(make_game, css):
    rows = "".join(f"<tr><td>row{number}</td></tr>" for number in range(1, 40))
    html = f"<table><tr><th>Kind<th>Name</tr><tr><td rowspan=40>all<td>row0</tr>{rows}</table>"
    game = make_game({"a.md": f"# A\n\n{html}", "theme/book.css": css})
    text = "".join(page_texts(build_book(game, "--strict", "--paper", LOW)))
    assert re.findall(r"row(\d+)", text) == [str(number) for number in range(40)]


def test_a_table_of_small_numbers_is_narrow_and_doubled_halves_are_alike(set_text):
    doubled = "|d4|Name|d4|Name|\n|-|-|-|-|\n|1|Al|3|Bartholomew|\n|2|Bo|4|Wilhelmina|"
    (page,) = set_text(f"|Level|XP|\n|-|-|\n|1|0|\n|2|300|\n\nText.\n\n{doubled}", paper="a5")
    narrow, whole = page.tagged("table")
    assert narrow.right - narrow.left == pytest.approx((whole.right - whole.left) / 2, abs=1)
    cells = [box for box in page.boxes if box.element_tag == "td" and hasattr(box, "grid_x")][4:8]
    assert [cell.style["font_weight"] for cell in cells] == [700, 400, 700, 400]
    assert cells[1].border_width() == pytest.approx(cells[3].border_width(), abs=2)


def test_short_names_stay_on_one_line_beside_prose(set_text):
    (page,) = set_text(f"|Name|Load|Use|\n|-|-|-|\n|Spare bottle|2|{'It holds air. ' * 5}|", paper="letter")
    assert page.texts("Spare bottle")


def test_an_author_s_breaks_are_kept(set_text):
    pages = set_text("One.\n\n\\column\n\nTwo.\n\n## Fresh\n\n" + lines(20), "h2 { break-before: page }")
    assert [place(pages, text) for text in ("One.", "Two.", "Fresh")] == [(0, 0), (0, 1), (1, 0)]


@pytest.mark.parametrize("start", ["", "\\page\n\n"])
def test_a_page_picture_before_the_first_heading_leaves_no_empty_page(make_game, start):
    game = make_game({"a.md": f'{start}![a](a.png "Plate"){{.page}}\n\n# Alpha\n\nText.', "a.png": picture()})
    plate, chapter = page_texts(build_book(game, "--strict"))[1:]
    assert ("Plate" in plate, "Text." in plate, "Text." in chapter) == (True, False, True)


@pytest.mark.parametrize("words", [450, 1000])
def test_a_reference_fills_its_page(make_game, words):
    text = "\n\n".join([f"## Rule\n\n{filler(50)}"] * (words // 65))
    press = Press(load_edition(make_game({"game.yaml": "title: T", "reference.md": text})), Report())
    book = Rulebook(press)
    (page,) = book.typesetter.reference(read_reference(press.theme(), book.setting, press.report))
    assert filled_share(page) > 0.9


@pytest.mark.parametrize("theme", ["clean", "fantasy", "horror", "sci-fi", "superhero"])
def test_every_theme_s_styles_hold_on_extreme_papers(make_game, theme):
    game = make_game({"a.md": "# A"})
    for paper in ("297x210mm", "600x90mm", "90x600mm", "90x90mm"):
        press = Press(load_edition(game, paper=paper, theme=theme), Report())
        assert Rulebook(press).typesetter.styles
        assert not press.report.problems, paper


@pytest.mark.parametrize("css", ["@page { background: #223344 }", "html { background: #223344; color: #ffffff }"])
def test_an_ink_saver_is_white_whatever_an_author_paints(make_game, css):
    game = make_game({"a.md": f"# A\n\n{filler(300)}", "theme/book.css": css})
    book = Rulebook(Press(load_edition(game, paper="a5"), Report(), ink_saver=True))
    command = ["pdftoppm", "-gray", "-r", "60", "-f", "2", "-l", "2", "-"]
    page = Image.open(
        BytesIO(subprocess.run(command, input=book.pdf(book.plan()), capture_output=True, check=True).stdout)
    )
    assert page.getpixel((3, 3)) == page.getpixel((page.width // 2, page.height - 50)) == 255
    assert page.crop((60, 120, 280, 200)).getextrema()[0] < 128


def test_labelled_lines_and_an_entry_s_text_are_not_indented(make_game):
    rules = "collections:\n  Spells:\n    entries: {Rust: {level: 1, text: Iron crumbles.}}\n"
    rules += '    layout: "### {{ name }}\\n*Level {{ level }}*\\n\\n{{ text }}"'
    text = f"# A\n\nFirst.\n\n## B\n\n{filler(1)}\n\n**Best** Might\n**Worst** Wits\n\n::entries spells"
    [page] = laid_out(make_game({"game.yaml": rules, "a.md": text}), columns=1)
    best, worst, level, words = (page.texts(start)[0] for start in ("Best", "Worst", "Level 1", "Iron crumbles."))

    assert best.left == worst.left == level.left == words.left
    assert words.top - level.top == pytest.approx(LINE, abs=1)


def test_a_page_picture_keeps_its_caption_and_its_page(set_text):
    first, second = set_text('Before.\n\n![a](a.png "Plate"){.page}\n\nAfter.', paper="letter")
    assert [spot.text for spot in first.texts()] == ["A", "Before.", "After."]
    assert ([spot.text for spot in second.texts()], len(second.tagged("img"))) == (["Plate"], 1)


def test_a_heading_and_its_introduction_stay_with_their_stat_blocks(set_text):
    blocks = "\n\n".join(f"::: statblock\n{lines(7, name)}\n:::" for name in ("ada", "bo", "cy"))
    pages = set_text(f"{lines(20)}\n\n## Heroes\n\n{filler(14)}\n\n{blocks}")
    assert place(pages, "Heroes") == place(pages, "ada0")


def test_a_line_is_not_tried_against_floats_far_above_it(make_game, monkeypatch):
    tried, stock = [], wrapping.avoid_collisions

    def counted(context, *rest):
        tried.append(len(context.excluded_shapes))
        return stock(context, *rest)

    monkeypatch.setattr(wrapping, "avoid_collisions", counted)
    spells = "".join(f"Spell {number},Words\n" for number in range(120))
    game = {"game.yaml": "collections: {Spells: s.csv}", "s.csv": f"Name,Text\n{spells}"}
    laid_out(make_game(game | {"a.md": "# A\n\n::list spells\n\n::entries spells"}))
    assert 0 < max(tried) < 30


@pytest.mark.parametrize("closing", [16, 17])
def test_headings_of_one_rank_keep_one_space_on_a_last_page(set_text, closing):
    rooms = "\n\n".join(f"## Room\n\n{lines(3, 'room')}" for _ in range(4))
    css = ".text p { break-inside: avoid } h2 { margin: 0.3rem 0 0; font-size: 1rem }"
    [page] = set_text(f"{rooms}\n\n## End\n\n{lines(closing)}", css, paper="letter")
    tops = [spot.top for spot in page.texts("room0") if spot.column == 0]
    assert len({round(below - above) for above, below in pairwise(tops)}) == 1


def test_a_height_sizes_a_picture_and_keeps_its_shape(set_text):
    [spot] = set_text("![a](a.png){height=1in}")[0].tagged("img")
    assert (spot.right - spot.left, spot.bottom - spot.top) == pytest.approx((144, 96), abs=0.5)


@pytest.mark.parametrize("theme", ["clean", "fantasy"])
def test_headings_of_one_rank_have_much_the_same_space_whatever_stands_round_them(set_text, theme):
    blocks = [filler(20), "::: note\nBox\n:::", filler(20), table(3), f"::: example\n{lines(2)}\n:::", "- item", "End"]
    (page,) = set_text(
        "Start\n\n" + "".join(f"## Part\n\n{block}\n\n" for block in blocks), paper="120x400mm", theme=theme
    )
    ends = [spot.bottom for tag in ("p", "ul", "table") for spot in page.tagged(tag) + page.classed("box")]
    spaces = [title.top - max(end for end in ends if end <= title.top) for title in page.tagged("h2")]
    assert all(abs(space - spaces[0]) < LINE / 2 for space in spaces)


def test_a_move_s_outcomes_line_up(set_text):
    outcomes = "On a **hit**, choose.\n\n- One\n- Two\n\nOn a **weak hit**, pay.\n\nOn a **miss**, suffer."
    (page,) = set_text(f"## Move\n\nWhen **you act**, roll.\n\n{outcomes}", paper="a5")
    starts = page.texts("When |On a ")
    assert (len(starts), len({spot.left for spot in starts})) == (4, 1)


def test_the_last_line_of_an_entry_is_not_stranded(set_text):
    for before in range(8, 12):
        pages = set_text(f"## One\n\n{lines(before)}\n\nLast\n\n## Two\n\n{lines(30, 'after')}")
        assert place(pages, "Last") == place(pages, f"line{before - 1}")


def test_a_picture_does_not_come_down_inside_an_entry(make_game):
    moves = f"collections: {{Moves: {{entries: {{Strike: {{text: '{lines(30, 'move')}'}}}}}}}}"
    text = f"# A\n\n{filler(12)}\n\n{lines(4)}\n\n![a](a.png)\n\n::entries moves"
    pages = laid_out(make_game({"game.yaml": moves, "a.md": text, "a.png": picture((300, 200))}), paper=LOW)
    assert (pages[0].tagged("img")[0].column, place(pages, "Strike")) != (1, (0, 0))


def test_tables_that_share_a_row_are_not_parted(set_text):
    rows = "".join(f"|{number}|{{0}}{number}|\n" for number in range(1, 11))
    tables = "\n".join(f"|d10|Word|\n|-|-|\n{rows.format(name)}" for name in ("ash", "bell"))
    pages = set_text(f"{lines(5)}\n\n{tables}\n## Next\n\n{lines(40)}")
    assert place(pages, "ash2") == place(pages, "bell10")


def test_the_last_fact_of_an_entry_stays_with_the_one_before(make_game):
    fields = {"time": "swift", "range": "near", "parts": "salt", "lasts": "briefly"}
    layout = "### {{ name }}\n" + "".join(f"**{id}** {{{{ {id} }}}}\n" for id in fields) + "\n{{ text }}"
    spells = {"layout": layout, "entries": {"Rust": fields | {"text": lines(30, "rule")}}}
    for before in range(1, 16):
        files = {"game.yaml": json.dumps({"collections": {"Spells": spells}})}
        game = make_game(files | {"a.md": f"# A\n\n{lines(before)}\n\n::entries spells"}, f"game{before}")
        pages = laid_out(game, paper=LOW)
        assert place(pages, " ?briefly") == place(pages, " ?salt"), before
