"""`sheet.artwork` and `sheet.place`: fields on a designer's own drawing."""

import shutil
import zlib
from io import BytesIO
from random import Random

import pikepdf
import pytest
from pikepdf import Array, Dictionary, Name
from PIL import Image

from books import build_book
from rulepress.diagnostics import Position, RulepressError
from rulepress.pdf.artwork.drawing import page_drawing
from rulepress.pdf.artwork.drawing import page_sizes as sizes_in
from rulepress.pdf.raster import page_picture
from rulepress.source.drawings import read_drawing
from rulepress.source.yaml import text_at
from sheets import field_places, field_values, make_sheet, page_sizes, page_texts, type_into
from support import run, run_json, write_game

MM = 72 / 25.4
RED, WHITE = (255, 0, 0), (255, 255, 255)
FILE = text_at("art.pdf", Position("game.yaml"))
GAME = """
pregens: 0
attributes: {Grit: {roll: 3d6}}
derived: {Carry: grit * 2}
choices:
  Name: [Ada, Bram]
  Moves: {show: checklist, pick: 1, from: [Duck, Weave]}
fields:
  Stress: {type: track, boxes: 4}
  Alarm: {type: track, boxes: 4, show: clock}
  Pack: {type: list, slots: 3}
  Attacks: {type: rows, rows: 2, columns: {Weapon: , Hit: {formula: grit + 1}}}
sheet:
  artwork: art.pdf
  place:
    name: [40, 10, 60, 7]
    grit: [10, 40, 15, 15]
    carry: [30, 40, 15, 15]
    stress: [10, 60, 35, 5]
    alarm: [60, 40, 20, 20]
    pack: [10, 70, 50, 21]
    pack__3: {at: [10, 10, 50, 7], page: 2}
    moves: [100, 40, 4, 20]
    attacks: {at: [10, 100, 80, 14], widths: [3, 1]}
"""


def art_pdf(change=lambda pdf: None, pages=2):
    """A5, with a red square of 20 mm in the top left corner, and all that a drawing should not bring along."""
    pdf = pikepdf.new()
    script = Dictionary(S=Name.JavaScript, JS="app.alert('SMUGGLED')")
    pdf.attachments["a.txt"] = pikepdf.AttachedFileSpec(pdf, b"SMUGGLED")
    layer = pdf.make_indirect(Dictionary(Type=Name.OCG, Name="Guides"))
    pdf.Root.OpenAction, pdf.Root.OCProperties = script, Dictionary(OCGs=[layer], D=Dictionary(OFF=[layer]))
    square = pdf.make_stream(b"/P <</MCID 0>> BDC 1 0 0 rg 0 %.2f %.2f %.2f re f EMC" % (190 * MM, 20 * MM, 20 * MM))
    square.Subtype, square.BBox, square.AA = Name.Form, [0, 0, 600, 600], Dictionary(O=script)
    square.AF, square.PieceInfo = [pdf.attachments["a.txt"].obj], Dictionary(Private=pdf.make_stream(b"SMUGGLED"))
    for _ in range(pages):
        page = pdf.add_blank_page(page_size=(148 * MM, 210 * MM))
        page.Resources = Dictionary(XObject=Dictionary(Square=square), Properties=Dictionary(Guides=layer))
        page.Contents = pdf.make_stream(b"/Square Do /OC /Guides BDC 0 0 600 600 re f EMC")
        link = Dictionary(Subtype=Name.Link, Rect=[0, 0, 99, 99], A=Dictionary(S=Name.URI, URI="x:SMUGGLED"))
        page.AA, page.Annots = Dictionary(O=script), Array([link])
    change(pdf)
    pdf.save(output := BytesIO(), compress_streams=False)
    return output.getvalue()


def color_at(path, page, x, y):
    picture = page_picture(path.read_bytes(), page - 1, page_sizes(path)[page - 1][0] * 2)
    return picture.getpixel((round(x * 2), round(y * 2)))


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    files = {"game.yaml": GAME, "art.pdf": art_pdf(), "one.md": "# One"}
    return write_game(tmp_path_factory.mktemp("art") / "game", files)


@pytest.fixture(scope="module")
def blank(game):
    return make_sheet(game.parent / "blank.pdf", game)


def test_fields_lie_where_they_are_placed_and_share_their_rectangles(blank):
    at = field_places(blank)
    assert page_sizes(blank) == [(148, 210)] * 2
    wanted = {
        "name": (1, 40, 10, 100, 17),
        "stress__1": (1, 10, 60, 15, 65),
        "stress__4": (1, 40, 60, 45, 65),
        "pack__2": (1, 10, 77, 60, 84),
        "pack__3": (2, 10, 10, 60, 17),
        "moves__weave": (1, 100, 56, 104, 60),
        "attacks__2__weapon": (1, 10, 107, 70, 114),
        "attacks__1__hit": (1, 70, 100, 90, 107),
    }
    for name, place in wanted.items():
        assert at[name] == pytest.approx(place, abs=0.05), name
    quarters = [(at[f"alarm__{number}"].left > 70, at[f"alarm__{number}"].top > 50) for number in (1, 2, 3, 4)]
    assert quarters == [(True, False), (True, True), (False, True), (False, False)]


def test_only_the_drawing_is_taken_from_a_pdf(blank):
    assert [color_at(blank, page, x, 5) for page in (1, 2) for x in (18, 22)] == [RED, WHITE] * 2
    with pikepdf.open(blank) as pdf:
        parts = [one.read_bytes() if isinstance(one, pikepdf.Stream) else b"" for one in pdf.objects]
        parts += [one.unparse(resolved=True) for one in pdf.objects if isinstance(one, pikepdf.Object)]
        assert b"SMUGGLED" not in b"".join(parts)
        assert {str(one.Subtype) for page in pdf.pages for one in page.Annots} == {"/Widget"}
        assert ("/OpenAction" in pdf.Root, "/StructTreeRoot" in pdf.Root, len(pdf.attachments)) == (False, True, 0)


def test_it_calculates_and_reads_back(blank, tmp_path):
    sheet = shutil.copy(blank, tmp_path / "sheet.pdf")
    typed = {"grit": "6", "moves__weave": True, "alarm__1": True, "pack__3": "Rope", "attacks__1__weapon": "Axe"}
    (state,) = type_into(sheet, typed, save=True)
    assert (state["carry"], state["attacks__1__hit"]) == ("12", "7")
    values = run_json("read", sheet)[0]["values"]
    assert [values[id] for id in ("grit", "moves", "alarm", "pack")] == [6, ["Weave"], 1, ["", "", "Rope"]]
    assert values["attacks"][0]["weapon"] == "Axe"


@pytest.mark.parametrize("flat", [[], ["--flat"]])
def test_a_pile_holds_one_copy_of_the_drawing(game, flat, tmp_path):
    pile = make_sheet(tmp_path / "pile.pdf", game, "--pregens", 21, "--seed", 2, *flat)
    last = run_json("roll", game, "-n", 21, "--seed", 2)[-1]
    assert (len(page_sizes(pile)), color_at(pile, 41, 5, 5)) == (42, RED)
    assert last["name"] in (page_texts(pile)[40] if flat else field_values(pile)["c21__name"])
    with pikepdf.open(pile) as pdf:
        assert sum(b"1 0 0 rg" in one.read_bytes() for one in pdf.objects if isinstance(one, pikepdf.Stream)) <= 2


def test_it_is_scaled_with_its_fields_to_a_book_or_to_the_paper_asked_for(game, tmp_path):
    scale = 279.4 / 210
    left = (215.9 - 148 * scale) / 2
    for path in (build_book(game, "--strict"), make_sheet(tmp_path / "sheet.pdf", game, "--paper", "letter")):
        name = field_places(path)["name"]
        assert set(page_sizes(path)) == {(216, 279)}
        assert (name.left, name.top) == pytest.approx((left + 40 * scale, 10 * scale), abs=0.1)
        assert [color_at(path, name.page, left + x * scale, 5) for x in (18, 22)] == [RED, WHITE]


def test_a_turned_and_cropped_page_is_taken_as_a_viewer_shows_it():
    def turn(pdf):
        pdf.pages[0].Rotate, pdf.pages[0].CropBox = 90, [10 * MM, 10 * MM, 110 * MM, 210 * MM]

    data = art_pdf(turn, 1)
    assert sizes_in(data, FILE) == [pytest.approx((200, 100))]
    picture = page_picture(page_drawing(data, FILE, 0, 200, 100).data, 0, 200)
    assert [picture.getpixel(point) for point in ((182, 8), (178, 8), (182, 12))] == [RED, WHITE, WHITE]


def test_a_font_that_is_not_embedded_costs_a_sheet_its_tags_and_a_book_nothing(make_game):
    def write(pdf):
        font = Dictionary(Type=Name.Font, Subtype=Name.Type1, BaseFont=Name.Helvetica)
        pdf.pages[0].Resources.Font = Dictionary(F=font)
        pdf.pages[0].contents_add(b" BT /F 12 Tf 50 50 Td (Drawn by hand) Tj ET")

    game = make_game({"game.yaml": GAME, "art.pdf": art_pdf(write), "one.md": "# One"})
    sheet, book = make_sheet(game / "sheet.pdf", game), build_book(game)
    assert "Drawn by hand" in page_texts(sheet)[0]
    with pikepdf.open(sheet) as loose, pikepdf.open(book) as bound:
        assert ("/StructTreeRoot" in loose.Root, "/StructTreeRoot" in bound.Root) == (False, True)
        assert not any(isinstance(one, Dictionary) and one.get("/BaseFont") == "/Helvetica" for one in bound.objects)


SVG = """<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" SIZE>
<rect width="40" height="40" fill="#ff0000"/>
<defs><rect id="name" width="9" height="9"/></defs>
<g transform="translate(20 100) scale(2)" style="display: none">
  <rect id="rect7" inkscape:label="Name" x="10" y="0" width="60" height="7"/>
  <circle data-name="stress" cx="25" cy="22" r="2"/><circle data-name="stress" cx="15" cy="22" r="2"/>
  <rect id="hit_x5F_points" transform="rotate(90)" x="30" y="-20" width="10" height="20"/>
</g></svg>"""


@pytest.mark.parametrize(
    "size", ['width="148mm" height="210mm" viewBox="0 0 296 420"', 'viewBox="0 0 296 420"', 'width="296" height="420"']
)
def test_an_svg_places_values_by_its_shapes_and_a_picture_may_follow(make_game, size):
    Image.new("RGB", (1200, 800), "red").save(back := BytesIO(), "PNG", dpi=(200, 200))
    rules = """
        paper: a5
        fields: {Stress: {type: track, boxes: 2}, Hit points: {type: number}}
        sheet: {artwork: [front.svg, back.png], place: {notes: {at: [10, 10, 100, 70], page: 2}}}
    """
    game = make_game({"game.yaml": rules, "front.svg": SVG.replace("SIZE", size), "back.png": back.getvalue()})
    sheet = make_sheet(game / "sheet.pdf", game)
    at = field_places(sheet)
    assert page_sizes(sheet) == [(148, 210), (152, 102)]
    assert at["name"] == pytest.approx((1, 20, 50, 80, 57), abs=0.05)
    assert at["stress__2"] == pytest.approx((1, 33, 70, 37, 74), abs=0.05)
    assert at["hit_points"] == pytest.approx((1, 10, 80, 30, 90), abs=0.05)
    assert [color_at(sheet, *place) for place in ((1, 18, 18), (1, 22, 18), (2, 150, 100))] == [RED, WHITE, RED]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("    carry: [30, 40, 15, 15]\n", "", "game.yaml:13:12: warning: `carry` has no place on the artwork"),
        ("attacks: {at: [10, 100, 80, 14], widths: [3, 1]}", "attacks__hit: [9, 99, 9, 9]", "`attacks__weapon` has no"),
        ("    pack: [10, 70, 50, 21]\n", "", "error: only a part of `pack` has a place"),
        ("carry: [30,", "cary: [30,", "game.yaml:17:5: error: there is no value `cary` to place"),
        ("[30, 40, 15, 15]", "[140, 40, 15, 15]", "`carry` is placed 7 mm beyond the edge of the page"),
        ("[30, 40, 15, 15]", "[30, 40, 15]", "a place is four numbers"),
        ("[30, 40, 15, 15]", "[30, 40, -15, 15]", "`-15` is not a length"),
        ("[30, 40, 15, 15]", "[11, 40, 15, 15]", "is placed over"),
        ("[10, 60, 35, 5]", "[10, 60, 4, 3]", "a field of `stress` would be only 1.0 × 3.0 mm"),
        ("page: 2", "page: 3", "is placed on page 3, but the artwork has 2 pages"),
        ("[3, 1]", "[3, 1, 1]", "`attacks` has 2 columns"),
        ("art.pdf", "../art.pdf", "leads outside the game's folder"),
        ("art.pdf", "game.yaml", "is damaged, or is no PDF or picture"),
        ("  artwork: art.pdf\n", "", "`place` has no artwork"),
    ],
)
def test_check_tells_what_is_wrong_with_a_place(make_game, old, new, message):
    result = run("check", make_game({"game.yaml": GAME.replace(old, new), "art.pdf": art_pdf()}), "--strict")
    assert (result.exit_code, message in result.stderr) == (1, True), result.stderr


def test_a_hidden_value_needs_no_place_and_may_keep_one(make_game):
    rules = GAME.replace("    carry: [30, 40, 15, 15]\n", "") + "  hide: [carry, pack]"
    assert run("check", make_game({"game.yaml": rules, "art.pdf": art_pdf()}), "--strict").exit_code == 0


def test_a_drawing_that_unpacks_beyond_the_limit_is_refused():
    def swell(pdf):
        pdf.pages[0].Contents.write(zlib.compress(b"q Q " * 6_000_000), filter=Name.FlateDecode)

    with pytest.raises(RulepressError, match="too intricate"):
        page_drawing(art_pdf(swell), FILE, 0, 100, 100)


def test_no_damage_to_artwork_gives_a_traceback():
    random, outcomes = Random(5), set()
    pdf, svg = art_pdf(pages=1), SVG.replace("SIZE", 'width="9cm" height="9cm" viewBox="0 0 9 9"').split('"')
    for _ in range(300):
        start = random.randrange(len(pdf))
        data = (
            pdf[:start] + random.choice([b"", b"0", b"-", b"/", b"[", b" 1 0 R "]) + pdf[start + random.randrange(9) :]
        )
        try:
            outcomes.add(bool(sizes_in(data, FILE) and page_drawing(data, FILE, 0, 100, 100)))
        except RulepressError:
            outcomes.add(False)
        values = list(svg)
        values[random.randrange(5, len(svg), 2)] = random.choice(["", "0", "-1", "9e99", "50%", "scale()", "0 0 0 0"])
        drawing = read_drawing('"'.join(values).encode())
        assert drawing is None or drawing.width > 0
    assert outcomes == {True, False}


def test_a_named_clone_in_an_svg_lies_where_it_is_drawn():
    drawing = read_drawing(b"""
        <svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="99" height="99">
          <defs><circle id="dot" cx="5" cy="5" r="2" transform="scale(2)"/></defs>
          <use id="first" xlink:href="#dot" x="10" transform="translate(0, 20)"/>
          <use id="second" href="#first" x="30"/>
          <use id="endless" href="#endless"/>
        </svg>""")

    assert {shape.names[0]: shape.bounds for shape in drawing.shapes} == {
        "first": (16, 26, 24, 34),
        "second": (46, 26, 54, 34),
    }
