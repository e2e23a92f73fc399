"""What a sheet's PDF holds, and where."""

import re
import subprocess
from itertools import combinations

import pikepdf
import pypdfium2
import pytest
from PIL import Image, ImageChops

from sheets import field_values, make_sheet, page_texts, type_into, widgets_of
from support import run, run_json, write_game

MILLIMETRE = 72 / 25.4
GAME = """
title: Salt Road
paper: a5
constants: {motto_bonus: 2}
every_attribute:
  roll: 3d6
  derived: {Mod: floor((score - 10) / 2)}
attributes: {Grit: {description: Holding on}, Wits: }
choices:
  Name: [Ada, Bram, Cleo]
  Trade: [Smith, Scout]
  Motto: {from: [Onward], menu: no}
fields:
  Used: {type: tick}
  Pack: {type: list, slots: 2}
sheet:
  sections:
    Motto: {values: [motto, used], text: "Say it for {{ signed(motto_bonus) }}."}
"""
NAME = "Łucja Dvořák-Őri"
HERO = f"name: {NAME}\nvalues: {{grit: 5, wits: 16, used: yes, trade: Кузнец, motto: Εμπρός}}"


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return write_game(tmp_path_factory.mktemp("game"), {"game.yaml": GAME, "hero.yaml": HERO})


@pytest.fixture(scope="module")
def filled(game):
    return make_sheet(game / "filled.pdf", game, "--character", game / "hero.yaml")


@pytest.fixture(scope="module")
def flat(game):
    return make_sheet(game / "flat.pdf", game, "--character", game / "hero.yaml", "--flat")


def print_character(game, folder, text):
    file = write_game(folder, {"hero.yaml": text}) / "hero.yaml"
    return run("sheet", game, "--character", file, "-o", folder / "sheet.pdf")


def words_of(path):
    """(text, middle x, top, bottom) of each word on the first page."""
    html = subprocess.run(
        ["pdftotext", "-bbox", "-l", "1", path, "-"], capture_output=True, text=True, check=True
    ).stdout
    found = re.findall(r'xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)<', html)
    return [(text, (float(x0) + float(x1)) / 2, float(y0), float(y1)) for x0, y0, x1, y1, text in found]


def assert_tidy(path):
    """No field touches another or the 10 mm margin."""
    with pikepdf.open(path) as pdf:
        for page in pdf.pages:
            rects = [[float(side) for side in widget.Rect] for widget in widgets_of(page)]
            width, height = (float(side) for side in page.MediaBox[2:4])
            for left, bottom, right, top in rects:
                assert min(left, bottom, width - right, height - top) > 9.2 * MILLIMETRE
                assert min(right - left, top - bottom) > 3 * MILLIMETRE
            for a, b in combinations(rects, 2):
                assert min(a[2], b[2]) - max(a[0], b[0]) < 1 or min(a[3], b[3]) - max(a[1], b[1]) < 1


def test_fields_have_a_kind_a_tooltip_an_appearance_and_the_order_of_the_page(filled):
    with pikepdf.open(filled) as pdf:
        fields = {str(widget.T): widget for widget in widgets_of(pdf.pages[0])}
        assert " ".join(fields) == "name trade grit grit_mod wits wits_mod motto used pack__1 pack__2 notes"
        assert [str(fields[name].FT) for name in ("name", "used")] == ["/Tx", "/Btn"]
        assert [str(fields[name].TU) for name in ("grit", "grit_mod")] == ["Grit: Holding on", "Grit Mod"]
        assert fields["notes"].Ff & 1 << 12
        assert all("/N" in field.AP and not field.get("/Ff", 0) & 1 for field in fields.values())
        assert [str(field.T) for field in pdf.Root.AcroForm.CO] == ["grit_mod", "wits_mod"]
        assert "/NeedAppearances" not in pdf.Root.AcroForm
        assert "/StructTreeRoot" in pdf.Root
    assert (field_values(filled)["name"], field_values(filled)["grit_mod"]) == (NAME, "-3")
    assert "Say it for +2." in page_texts(filled)[0]
    assert_tidy(filled)


def rendered(engine, path):
    picture = path.with_suffix(f".{engine}.png")
    if engine == "pdfium":
        document = pypdfium2.PdfDocument(path)
        document.init_forms()
        pypdfium2.raw.FPDF_RemoveFormFieldHighlight(document.formenv)
        return document[0].render(scale=2).to_pil().convert("L")
    commands = {
        "poppler": ["pdftoppm", "-r", "144", "-png", "-singlefile", path, picture.with_suffix("")],
        "mupdf": ["mutool", "draw", "-r", "144", "-o", picture, path],
        "ghostscript": ["gs", "-sDEVICE=png16m", "-r144", "-dTextAlphaBits=4", "-o", picture, path],
    }
    subprocess.run(commands[engine], capture_output=True, check=True)
    return Image.open(picture).convert("L")


@pytest.mark.parametrize("engine", ["pdfium", "poppler", "mupdf", "ghostscript"])
def test_each_renderer_draws_the_fields_as_it_draws_the_same_words_on_a_flat_sheet(engine, filled, flat):
    form, plain = rendered(engine, filled), rendered(engine, flat)
    with pikepdf.open(filled) as pdf:
        rects = {str(field.T): [2 * float(side) for side in field.Rect] for field in pdf.Root.AcroForm.Fields}
    for name in ("name", "trade", "motto", "grit_mod", "used"):
        left, bottom, right, top = rects[name]
        box = left + 1, form.height - top + 1, right - 1, form.height - bottom - 2
        ours, theirs = (ImageChops.invert(picture.crop(box)) for picture in (form, plain))
        inks = [sum(level * count for level, count in enumerate(crop.histogram())) for crop in (ours, theirs)]
        assert inks[0] > 20 * 255
        assert inks[0] == pytest.approx(inks[1], rel=0.12)


def test_a_flat_sheet_has_its_values_as_tagged_text_and_no_form(flat):
    assert all(text in page_texts(flat)[0] for text in (NAME, "Кузнец", "Εμπρός", "−3", "+3"))
    with pikepdf.open(flat) as pdf:
        assert "/AcroForm" not in pdf.Root
        assert not widgets_of(pdf.pages[0])
        marks = re.findall(rb"/MCID (\d+)", b"".join(part.read_bytes() for part in pdf.pages[0].Contents))
        assert sorted(map(int, marks)) == list(range(len(pikepdf.NumberTree(pdf.Root.StructTreeRoot.ParentTree)[0])))


def test_each_printed_modifier_stands_beside_its_score_and_under_its_label(tmp_path):
    arguments = "generic-2d6", "--genre", "heroic-fantasy", "--seed", 7
    sheet = make_sheet(tmp_path / "sheet.pdf", *arguments, "--pregens", 1, "--flat", "--theme", "clean")
    values, words = run_json("roll", *arguments)[0]["values"], words_of(sheet)
    scores = [word for word in words if word[0].isdigit() and word[3] - word[2] > 20]
    modifiers = [word for word in words if re.fullmatch("[+−][0-9]", word[0])]
    assert len(scores) == 7, "the tracked score's Now is left for the pencil"
    for text, x, top, bottom in scores:
        beside = min((word for word in modifiers if word[1] > x and top < word[2] < bottom), key=lambda word: word[1])
        assert int(beside[0].replace("−", "-")) == (int(text) - 10) // 2
    for label in ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"):
        _, x, _, bottom = next(word for word in words if word[0].lower() == label)
        assert min(scores, key=lambda word: abs(word[1] - x) + abs(word[2] - bottom))[0] == str(values[label])


@pytest.mark.parametrize(("count", "tagged"), [(3, True), (21, False)])
def test_parties_and_piles_hold_the_rolled_characters_and_their_seed(game, count, tagged, tmp_path):
    sheet = make_sheet(tmp_path / "sheet.pdf", game, "--pregens", count, "--seed", 9)
    fields, texts = field_values(sheet), page_texts(sheet)
    assert (len(texts), len(fields)) == (count, 11 * count)
    for number, character in enumerate(run_json("roll", game, "-n", count, "--seed", 9), 1):
        assert fields[f"c{number}__name"] == character["name"]
        assert int(fields[f"c{number}__wits_mod"]) == character["values"]["wits_mod"]
        assert f"Seed 9 · #{number}" in texts[number - 1]
    with pikepdf.open(sheet) as pdf:
        assert ("/StructTreeRoot" in pdf.Root) == tagged
        assert pdf.check_pdf_syntax() == []
    assert make_sheet(tmp_path / "again.pdf", game, "--pregens", count, "--seed", 9).read_bytes() == sheet.read_bytes()


def test_long_values_and_long_lists_get_room(game, tmp_path):
    name, motto = "Wolfeschlegelsteinhausenbergerdorff " * 3 + "III", ("Never again, or not soon. " * 16)[:399] + "!"
    result = print_character(
        game, tmp_path, f"name: {name}\nvalues: {{motto: '{motto}', pack: [a, b, c, d, {'w' * 90}]}}"
    )
    assert (result.exit_code, result.stderr) == (0, "")
    assert field_values(tmp_path / "sheet.pdf")["pack__5"] == "w" * 90
    with pikepdf.open(tmp_path / "sheet.pdf") as pdf:
        for field in (field for field in pdf.Root.AcroForm.Fields if field.FT == "/Tx" and str(field.V)):
            drawing = field.AP.N.read_bytes().decode()
            drawn = bytes.fromhex("".join(re.findall("<(.*?)> Tj", drawing))).decode("utf-16-be").replace("−", "-")
            assert drawn.replace(" ", "") == str(field.V).replace(" ", "")
            assert float(re.search(r"(\S+) Tf", drawing)[1]) >= 6
            assert all(float(x) >= 0 and float(y) > 0 for x, y in re.findall(r"(\S+) (\S+) Tm", drawing))
    assert_tidy(tmp_path / "sheet.pdf")


def test_a_value_that_cannot_fit_is_named_and_nothing_is_written(game, tmp_path):
    result = print_character(game, tmp_path, f"name: Ada\nvalues:\n  motto: {'And another thing. ' * 500}")
    assert result.exit_code == 1
    assert "hero.yaml:3:10: error: Motto (“And another thing." in result.stderr
    assert "does not fit" in result.stderr
    assert not (tmp_path / "sheet.pdf").exists()


def test_letters_that_the_fields_font_lacks_are_printed_as_the_book_prints_them(game, tmp_path):
    result = print_character(game, tmp_path, "name: 太郎 Ada")
    assert (result.exit_code, result.stderr) == (0, "")
    assert field_values(tmp_path / "sheet.pdf")["name"] == "太郎 Ada"
    assert "太郎 Ada" in page_texts(tmp_path / "sheet.pdf")[0]
    flat = make_sheet(tmp_path / "flat.pdf", game, "--character", tmp_path / "hero.yaml", "--flat")
    assert "太郎 Ada" in page_texts(flat)[0]


def test_hostile_words_stay_text_in_pages_strings_and_scripts(make_game):
    hostile = '\\"); app.alert(1); //</script><b>) Tj \\\\ \\u2028 ("'
    text = hostile.replace('\\"', '"').replace("\\\\", "\\").replace("\\u2028", "\u2028").removesuffix('"')
    game = make_game(f"""
        title: "</style><h1>Loud"
        choices:
          Name: ["{hostile}]
          constructor: {{label: "<i>Oath</i>\\" x=\\"", from: {{Plain: {{echo: "{hostile}}}}}}}
        derived: {{toString: constructor.echo}}
    """)
    sheet = make_sheet(game / "sheet.pdf", game, "--pregens", 1)
    assert "</style><h1>Loud" in page_texts(sheet)[0]
    states = type_into(sheet, {"constructor": "Other"}, {"constructor": "Plain"})
    assert [state["tostring"] for state in states] == ["", field_values(sheet)["tostring"]]
    assert field_values(sheet)["name"].split() == text.split()


@pytest.mark.parametrize(("count", "paper"), [(3, "letter"), (14, "a5")])
def test_few_scores_or_many_fill_one_page(make_game, count, paper):
    names = ", ".join(f"Virtue {letter}" for letter in "ABCDEFGHIJKLMN"[:count])
    game = make_game(f"every_attribute: {{roll: 3d6, derived: {{Mod: score - 10}}}}\nattributes: [{names}]")
    sheet = make_sheet(game / "sheet.pdf", game, "--paper", paper)
    with pikepdf.open(sheet) as pdf:
        (page,) = pdf.pages
        assert min(widget.Rect[1] for widget in widgets_of(page)) < 17 * MILLIMETRE
    assert_tidy(sheet)


def test_a_game_too_large_for_a_page_continues_with_nothing_lost(make_game):
    rows = ", ".join(f"Omen{number}" for number in range(60))
    game = make_game(f"""
        paper: a5
        fields: {{Pack: {{type: list, slots: 30}}, Past: {{lines: 60}}, {"And then what? " * 6}: }}
        tables: {{omens: {{rows: [{rows}]}}}}
        sheet: {{sections: {{Signs: {{tables: [omens]}}}}}}
    """)
    sheet = make_sheet(game / "sheet.pdf", game)
    assert len(page_texts(sheet)) > 1
    assert re.findall(r"Omen\d+", " ".join(page_texts(sheet))) == rows.split(", ")
    assert "AND THEN WHAT? " * 6 in " ".join(page_texts(sheet)) + " "
    assert {"pack__30", "past"} <= field_values(sheet).keys()
    assert_tidy(sheet)


def test_an_author_overrides_one_block(make_game):
    block = '{% extends "theme/sheet.html" %}{% block header %}<h1>Our own</h1>BODY{% endblock %}'
    game = make_game({"game.yaml": GAME, "theme/sheet.html": block.replace("BODY", "")})
    assert page_texts(make_sheet(game / "sheet.pdf", game))[0].startswith("Our own")
    for body, message in {
        "{{ parts.field(fields.grit) }}": "two fields for `grit`",
        "<input name=x>": "input `x`",
    }.items():
        (game / "theme/sheet.html").write_text(block.replace("BODY", body))
        result = run("sheet", game, "-o", game / "sheet.pdf")
        assert (result.exit_code, message in result.stderr, "theme/sheet.html:1" in result.stderr) == (1, True, True)


def test_the_command_says_what_it_needs(make_game, tmp_path):
    output = "-o", tmp_path / "sheet.pdf"
    assert "heroic-fantasy, superheroes, horror" in run("sheet", "generic-2d6", *output).stderr
    assert "has no rules" in run("sheet", make_game({"one.md": "# One"}), *output).stderr
    assert "this character has no genre" in print_character("generic-2d6", tmp_path, "name: Ada").stderr
    assert run("sheet", "five-attributes", "-o", tmp_path / "hero.yaml").exit_code == 2
    assert not (tmp_path / "sheet.pdf").exists()
