"""The page planner by itself. It is only sums, so these chunks have no boxes, and a line is ten pixels tall."""

from math import inf
from random import Random

import pytest

from rulepress.layout.engine.makeup.chunks import LAST_RESORT, Chunk, Cut, Measure, Pending
from rulepress.layout.engine.makeup.columns import ROUNDING, ColumnSetter
from rulepress.layout.engine.makeup.planner import plan_pages

LINE, PAGE = 10, 20
WIDE, TWO = Measure(1, 400), Measure(2, 190)


def block(lines, measure=WIDE, cuts=(), **traits):
    start = Cut(-inf, 0, 0, 0, 0)
    return Chunk(measure, start, lines * LINE, [Cut(*[at * LINE] * 4, 1) for at in cuts], 0, 0, **traits)


def paragraph(lines, measure=WIDE, **traits):
    return block(lines, measure, range(2, lines - 1), **traits)


def heading(measure=WIDE, level=2):
    return block(1, measure, level=level, break_cost=LAST_RESORT)


def picture(lines, measure=WIDE):
    chunk = block(lines, measure, is_display=True)
    chunk.group = chunk
    return chunk


def plan(*chunks, **options):
    queue = tuple(Pending(chunk, chunk.start) for chunk in chunks)
    return plan_pages(queue, ColumnSetter(LINE, PAGE * LINE, has_grid=True), **options)


def columns_of(page):
    return [column for band in page.bands for column in band.columns]


def feet(pages):
    """In lines, for each column of each page."""
    return [[column.end.bottom / LINE for column in columns_of(page)] for page in pages]


def page_of(chunk, pages):
    on = (any(chunk is one.chunk for column in columns_of(page) for one in column.placed) for page in pages)
    return list(on).index(True)


def test_pages_are_filled_and_the_last_columns_end_level():
    assert feet(plan(paragraph(56, TWO))) == [[20, 20], [8, 8]]


def test_a_heading_goes_with_its_text():
    title = heading()
    pages = plan(paragraph(18), title, paragraph(12))
    assert (page_of(title, pages), feet(pages)) == (1, [[18], [13]])


def test_text_closes_up_behind_a_picture_but_not_from_the_next_section():
    shown, text, title = picture(12), paragraph(15), heading()
    shown.section = 2
    pages = plan(paragraph(10), shown, text)
    assert (page_of(text, pages), page_of(shown, pages), feet(pages)[0]) == (0, 1, [20])
    pages = plan(paragraph(10), shown, title, text)
    assert page_of(title, pages) == page_of(shown, pages) == 1


def test_a_last_page_gets_more_than_a_scrap():
    (first,), (last,) = feet(plan(paragraph(22)))
    assert first + last == 22 and last >= PAGE / 4


def test_a_unit_that_runs_on_fills_its_last_page():
    assert feet(plan(paragraph(70)))[-1] == [10]
    assert feet(plan(paragraph(70), runs_on=True))[-1][0] > 14


def test_a_wide_block_stands_under_level_columns():
    assert feet(plan(paragraph(12, TWO), block(4), paragraph(10, TWO))) == [[6, 6, 10, 15, 15]]


def test_a_forced_break_ends_its_column():
    assert feet(plan(paragraph(4, TWO, forced_break="column"), paragraph(12, TWO))) == [[4, 12]]


def test_a_chapter_does_not_open_at_the_foot_of_a_page():
    title = heading(level=1)
    assert page_of(title, plan(paragraph(14), title, paragraph(15))) == 1


def test_what_is_taller_than_a_page_gets_one_to_itself():
    assert feet(plan(paragraph(8), block(30), paragraph(8))) == [[8], [30], [8]]


def test_a_box_is_parted_sooner_than_a_chapter_outgrows_its_pages():
    def chunks():
        box = block(8)
        box.cuts = [Cut(*[4 * LINE] * 4, 100)]
        return paragraph(16), box, paragraph(15)

    assert len(plan(*chunks())) == 3
    assert feet(plan(*chunks(), most_pages=2)) == [[20], [19]]


@pytest.mark.parametrize("seed", range(20))
def test_every_line_is_placed_once_and_within_its_page(seed):
    random, chunks = Random(seed), []
    for _ in range(25):
        measure = random.choice([TWO, TWO, TWO, WIDE])
        kinds = [[paragraph(random.randint(1, 30), measure)], [picture(random.randint(3, 18), measure)]]
        chunks += random.choice([*kinds, [heading(measure), paragraph(random.randint(1, 9), measure)]])
    reached = dict.fromkeys(chunks, 0)
    for column in (column for page in plan(*chunks) for column in columns_of(page)):
        assert column.end.bottom <= PAGE * LINE + ROUNDING
        assert not column.placed[-1].chunk.level
        for chunk, start in column.placed:
            assert start.head == reached[chunk]
            is_cut = column.end.cut and chunk is column.placed[-1].chunk
            reached[chunk] = column.end.cut.at if is_cut else chunk.bottom
    assert reached == {chunk: chunk.bottom for chunk in chunks}


def test_a_spread_with_room_to_spare_turns_the_page_between_sections():
    def chunks():
        return heading(), paragraph(13), heading(), paragraph(12)

    assert feet(plan(*chunks())) == [[20], [7]]
    assert feet(plan(*chunks(), most_pages=2)) == [[14], [13]]
