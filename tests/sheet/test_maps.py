"""`sheet.layout` and `sheet.orientation`: sections where a map draws them."""

import re
from itertools import combinations
from math import inf
from random import Random
from textwrap import indent

import pikepdf
import pypdfium2
import pytest

from books import build_book
from rulepress.diagnostics import Position, RulepressError
from rulepress.schema.sheet_map import maps_of
from rulepress.sheet.mapping import fit_map, tallest_stack, without_absent
from rulepress.source.yaml import text_at
from sheets import field_places, make_sheet, page_sizes, page_texts, type_into
from support import SAMPLE_GAMES, run, run_json

RULES = """
paper: a5
pregens: 0
attributes: {Grit: {roll: 3d6}, Wits: {roll: 3d6}}
derived: {Carry: grit * 2}
fields:
  Pack: {type: list, slots: 3}
  Stress: {type: track, boxes: 4}
  Past: {lines: 2}
sheet:
"""


def with_maps(*maps, more="", rules=RULES):
    pages = "".join("    - |\n" + indent(page.replace(" / ", "\n"), " " * 6) + "\n" for page in maps)
    return f"{rules}{more}  layout:\n{pages}"


def map_of(text):
    return maps_of(text_at(text.replace(" / ", "\n"), Position("game.yaml")))[0]


def test_sections_stand_where_the_maps_put_them_and_the_rest_follows(make_game):
    maps = "identity identity pack / scores scores pack / stress . notes", "past"
    game = make_game(with_maps(*maps, more="  orientation: landscape\n"))
    sheet = make_sheet(game / "sheet.pdf", game)
    at = field_places(sheet)
    assert page_sizes(sheet) == [(210, 148)] * 2
    assert at["name"].right < 140 < at["pack__1"].left
    assert at["name"].bottom < at["grit"].top < at["wits"].bottom < at["stress__1"].top
    assert at["stress__4"].right < 70
    assert at["notes"].top > at["pack__3"].bottom
    assert (at["notes"].left, at["notes"].right, at["notes"].bottom) == pytest.approx((140.7, 200, 134), abs=1.5)
    assert (at["past"].page, at["carry"].page) == (2, 2)
    assert at["carry"].top > at["past"].bottom


@pytest.mark.parametrize("page", ["identity / scores / notes", "identity identity / scores notes"])
def test_notes_in_a_map_take_the_room_that_the_sections_after_it_leave(make_game, page):
    game = make_game(with_maps(page, more="  hide: [pack, past, stress]\n", rules=RULES.replace("a5", "a4")))
    at = field_places(make_sheet(game / "sheet.pdf", game))
    assert at["notes"].bottom < at["carry"].top
    assert (at["carry"].page, at["carry"].bottom) == pytest.approx((1, 275), rel=0.05)


def test_a_full_playbook_fits_one_landscape_page(make_game):
    rules = (SAMPLE_GAMES / "playbook" / "game.yaml").read_text(encoding="utf-8")
    rules = re.sub(r"^  (?:orientation|layout):.*\n(?:    .*\n)*", "", rules, flags=re.MULTILINE)
    page = "identity identity moves / actions harm moves / actions gear notes"
    game = make_game(with_maps(page, more="  orientation: landscape\n", rules=rules))
    sheet = make_sheet(game / "sheet.pdf", game)
    (text,) = page_texts(sheet)
    assert "how long you have to get well clear of it" in text
    at = field_places(sheet)
    assert at["chart__1"].right < at["stress__1"].left < at["moves__door_opener"].left
    assert at["notes"].top > at["moves__one_good_blow"].bottom


def test_a_lone_table_keeps_its_title_where_a_map_places_it(make_game):
    rules = "tables: {fate: {title: Omens, rows: {1-3: Rain, 4-6: Sun}}}\n"
    rules += "rolls: {test: {roll: 1d6, outcomes: fate}}\nattributes: {Grit: 3d6}\nsheet:\n"
    game = make_game(with_maps("identity tables", rules=rules))
    (text,) = page_texts(make_sheet(game / "sheet.pdf", game))
    assert ("omens" in text.lower(), "tables" in text.lower()) == (True, False)


def test_a_wide_page_with_no_map_has_three_columns_in_the_given_order(make_game):
    lists = ", ".join(f"{name}: {{type: list, slots: 8}}" for name in ("One", "Two", "Three"))
    game = make_game(f"fields: {{{lists}}}\nsheet: {{orientation: landscape, hide: [notes]}}")
    at = field_places(make_sheet(game / "sheet.pdf", game))
    assert at["one__1"].right < at["two__1"].left < at["two__1"].right < at["three__1"].left


def test_a_section_that_is_too_tall_is_named_with_what_it_lacks(make_game):
    def lacking(slots):
        rules = RULES.replace("slots: 3", f"slots: {slots}").replace("sheet:", "sheet:\n  paper: a5")
        result = run("sheet", game := make_game(with_maps("identity pack", rules=rules)), "-o", game / "sheet.pdf")
        assert (result.exit_code, (game / "sheet.pdf").exists()) == (1, False)
        message = r"game.yaml:13:10: error: `pack` does not fit in the map: it needs (\d+) mm more height"
        return int(re.search(message, result.stderr)[1])

    assert lacking(60) - lacking(58) == pytest.approx(2 * 7, abs=1)


def test_a_section_that_is_too_narrow_is_named_too(make_game):
    game = make_game(with_maps("stress" + " pack" * 9))
    result = run("sheet", game, "--paper", "a5", "-o", game / "sheet.pdf")
    assert re.search(r"error: `stress` does not fit in the map: it needs about \d+ mm more width", result.stderr)


@pytest.mark.parametrize(
    ("maps", "message"),
    [
        (["identity pack / scores"], "game.yaml:13:1: error: this row of the map has 1 name, but the first has 2"),
        (["pack pack / pack scores"], "game.yaml:13:1: error: `pack` does not make a rectangle"),
        (["identity pak"], "game.yaml:12:10: error: there is no section or value `pak`"),
        (["pack", "pack"], "game.yaml:14:1: error: `pack` is on two pages"),
        ([". ."], "this map names no section"),
        (["pack " * 25], "this map is too large"),
    ],
)
def test_a_map_that_is_wrongly_drawn_gets_its_line(make_game, maps, message):
    result = run("check", make_game(with_maps(*maps)))
    assert (result.exit_code, message in result.stderr) == (1, True), result.stderr


def test_a_section_of_another_option_leaves_its_cells_to_its_neighbours(make_game):
    files = {"game.yaml": with_maps("identity identity / pack spells"), "options/magic.yaml": "fields: {Spells: }"}
    game = make_game(files)
    assert field_places(make_sheet(game / "plain.pdf", game))["pack__1"].right > 130
    assert field_places(make_sheet(game / "magic.pdf", game, "--with", "magic"))["pack__1"].right < 75


def test_a_landscape_sheet_lies_on_its_side_in_a_book_and_still_works(make_game):
    game = make_game({"game.yaml": with_maps("identity pack", more="  orientation: landscape\n"), "one.md": "# One"})
    book, loose = build_book(game, "--strict"), field_places(make_sheet(game / "sheet.pdf", game))
    assert set(page_sizes(book)) == {(148, 210)}
    for name, bound in field_places(book).items():
        assert (bound.left, 210 - bound.bottom) == pytest.approx((loose[name].top, loose[name].left), abs=0.1)
    with pikepdf.open(book) as pdf:
        assert {int(field.MK.R) for field in pdf.Root.AcroForm.Fields} == {90}
    assert type_into(book, {"grit": "7"}, save=True)[0]["carry"] == "14"
    assert run_json("read", book)[0]["values"]["grit"] == 7


def test_a_sheet_on_its_side_keeps_its_drawings_to_the_far_edge(make_game):
    def ink(pdf, rotation):
        *_, last = pypdfium2.PdfDocument(pdf)
        picture = last.render(grayscale=True, rotation=rotation).to_pil()
        far_end = picture.crop((picture.width * 3 // 4, 0, picture.width, picture.height))
        return sum((255 - grey) * count for grey, count in enumerate(far_end.histogram()))

    rules = with_maps("identity identity identity pack", more="  orientation: landscape\n")
    game = make_game({"game.yaml": f"theme: sci-fi{rules}", "one.md": "# One"})
    assert ink(build_book(game), 90) == pytest.approx(ink(make_sheet(game / "sheet.pdf", game), 0), rel=0.05)


def random_map(random):
    """Rectangles laid one after another, which gives pinwheels too."""
    rows, columns = random.randint(1, 6), random.randint(1, 6)
    cells = {}
    for top, left in ((top, left) for top in range(rows) for left in range(columns)):
        if (top, left) not in cells:
            right = left + 1
            while right < columns and (top, right) not in cells and random.random() < 0.5:
                right += 1
            name = "." if random.random() < 0.1 else f"s{top}_{left}"
            cells |= {(y, x): name for y in range(top, random.randint(top + 1, rows)) for x in range(left, right)}
    return " / ".join(" ".join(cells[top, left] for left in range(columns)) for top in range(rows))


def test_in_any_map_sections_keep_their_order_and_their_height_and_fill_the_page():
    random = Random(14)
    for text in filter(lambda text: "s" in text, (random_map(random) for _ in range(150))):
        page = map_of(text)
        page = without_absent(page, [area.id for area in page.areas if area is page.areas[0] or random.random() < 0.8])
        heights = {area.id: random.uniform(5, 60) for area in page.areas}
        gives = {id: random.choice([0, 10, 40, inf]) for id in heights}
        room = tallest_stack(page, heights).height + random.choice([0, 5, 100])
        places = fit_map(page, heights, gives, room)
        assert all(places[id][1] >= heights[id] for id in heights), text
        assert max(map(sum, places.values())) == pytest.approx(room, abs=0.05), text
        for one, other in combinations(sorted(page.areas, key=lambda area: area.top), 2):
            if one.left < other.right and other.left < one.right:
                assert one.bottom <= other.top, text
                assert sum(places[one.id]) <= places[other.id][0] + 0.001, text


def test_no_typing_in_a_map_gives_a_traceback():
    random, outcomes = Random(3), set()
    for _ in range(500):
        try:
            outcomes.add(bool(map_of("".join(random.choices("ab. \n\t|,#é\0", k=random.randint(1, 12))) + "a").areas))
        except RulepressError:
            outcomes.add(False)
    assert outcomes == {True, False}


def test_a_portrait_fills_its_place_in_a_map(make_game):
    rules = RULES.replace("  Past:", "  Face: {type: picture, lines: 2}\n  Past:")
    game = make_game(with_maps("identity identity / scores face / pack face / notes face", rules=rules))
    at = field_places(make_sheet(game / "sheet.pdf", game))

    assert at["face"][4] == pytest.approx(at["notes"][4], abs=4)
