"""Each rule of the preflight, with a file written by hand that breaks it and no other."""

from dataclasses import replace
from io import BytesIO

import pikepdf
import pytest
from pikepdf import Dictionary, Name
from PIL import Image

from presses import encoded, image_object, orb, page_of
from rulepress.diagnostics import Position
from rulepress.game.geometry import Geometry
from rulepress.game.printers import PrintRun, load_printer
from rulepress.pdf.printing.checks.report import book_preflight, cards_preflight
from rulepress.pdf.printing.conversion.pdfx import Intent, saved_as_pdfx
from rulepress.pdf.printing.imposition import page_count

WIDTH, HEIGHT, BLEED = 432, 648, 9
MARGINS = Geometry(152.4, 228.6, 1, top=19, bottom=20, inner=19, outer=13.2)
PRESS = PrintRun(printer=load_printer("drivethrurpg"), at=Position("game.yaml"), spine=12.7)
LULU = replace(PRESS, printer=load_printer("lulu"))
SPINE = 36
MIDDLE = BLEED + WIDTH + SPINE / 2


def resources(pdf):
    """/E is a font of the file's own, in which every letter is a square of one em."""
    square = pdf.make_stream(b"1000 0 0 0 1000 1000 d1 0 0 1000 1000 re f")
    font = Dictionary(Type=Name.Font, Subtype=Name.Type3, FontBBox=[0, 0, 1000, 1000], FirstChar=97, LastChar=97)
    font.FontMatrix, font.Widths, font.CharProcs = [0.001, 0, 0, 0.001, 0, 0], [1000], {"/a": square}
    font.Encoding = {"/Differences": [97, Name.a]}
    heavy = Image.new("CMYK", (300, 300), (200, 200, 200, 200))
    jpeg = image_object(pdf, heavy)
    jpeg.write(encoded(heavy, "JPEG"), filter=Name.DCTDecode)
    jpeg.Decode = [1, 0] * 4
    clear = image_object(pdf, Image.new("L", (300, 300)))
    clear.SMask = image_object(pdf, orb(8).getchannel("A"))
    blend = Dictionary(FunctionType=2, Domain=[0, 1], C0=[0, 0, 0, 0], C1=[1, 1, 1, 0], N=1)
    tile = pdf.make_stream(b"1 0 0 rg 0 0 5 5 re f", PatternType=1, PaintType=1, TilingType=1, XStep=9, YStep=9)
    tile.BBox = [0, 0, 5, 5]
    return {
        "/Font": {"/E": font, "/F": {"/Type": Name.Font, "/Subtype": Name.Type1, "/BaseFont": Name.Helvetica}},
        "/ExtGState": {"/Half": {"/ca": 0.5}, "/Multiply": {"/BM": Name.Multiply}},
        "/Shading": {
            "/Ramp": Dictionary(ShadingType=2, ColorSpace=Name.DeviceCMYK, Coords=[0, 0, 9, 0], Function=blend)
        },
        "/Pattern": {"/Tile": tile},
        "/ColorSpace": {"/Spot": [Name.Separation, Name.Gold, Name.DeviceCMYK, blend]},
        "/XObject": {
            "/Grey": image_object(pdf, Image.new("L", (300, 300))),
            "/Rgb": image_object(pdf, Image.new("RGB", (300, 300))),
            "/Heavy": image_object(pdf, heavy),
            "/Jpeg": jpeg,
            "/Clear": clear,
            "/Group": pdf.make_stream(b"", Subtype=Name.Form, BBox=[0, 0, 9, 9], Group={"/S": Name.Transparency}),
        },
    }


def text(x, y, size=10, font="E"):
    return f"BT /{font} {size} Tf {x} {y} Td (a) Tj ET "


def picture(name, inches=1):
    return f"q {72 * inches} 0 0 {72 * inches} 99 99 cm /{name} Do Q"


def labelled(data, change=lambda pdf: None):
    with pikepdf.open(BytesIO(data)) as pdf:
        change(pdf)
        return saved_as_pdfx(pdf, Intent("FOGRA39"))


def inside(third="", pages=48, run=PRESS, width=WIDTH, last=""):
    """`third` is what page 3 has beside a letter in its middle."""
    at_spine = BLEED if run.printer.bleed_at_spine else 0

    def trim(number):
        left = at_spine if number % 2 else BLEED
        return left, BLEED, left + width, BLEED + HEIGHT

    def content(number):
        return {3: text(200, 300) + third, pages: last}.get(number, "")

    return labelled(page_of(content, resources, (width + BLEED + at_spine, HEIGHT + 2 * BLEED), trim, pages))


def outside(content="", width=WIDTH, spine=SPINE):
    size = 2 * (width + BLEED) + spine, HEIGHT + 2 * BLEED
    return labelled(page_of(content, resources, size, (BLEED, BLEED, size[0] - BLEED, size[1] - BLEED)))


def preflight(interior=None, cover=None, run=PRESS):
    """The paper is so thick that the spine suits the pages."""
    interior = interior or inside(run=run)
    binding = replace(run.printer.bindings["paperback"], pages_per_inch=2 * page_count(interior), spine_extra=0)
    return book_preflight(interior, cover or outside(), run, binding, MARGINS, run.spine or 0)


def broken(*arguments, **named):
    findings = preflight(*arguments, **named).findings
    return [(file, finding.rule, *finding.pages) for file, found in findings.items() for finding in found]


def test_sound_files_break_no_rule():
    sound = "0.6 0.4 0.4 1 k 0 0 9 9 re f " + picture("Grey") + " " + text(36, 45) + text(386, 611)
    assert broken(inside(sound), outside(text(MIDDLE - 10, 300, 20) + text(30, 30))) == []
    assert broken(inside(picture("Rgb"), run=LULU), run=LULU) == []


@pytest.mark.parametrize(
    ("content", "rule"),
    [
        ("0.7 0.7 0.7 0.31 k 0 0 9 9 re f", "ink"),
        ("/DeviceCMYK CS 1 1 1 1 SCN 0 0 9 9 re S", "ink"),
        (picture("Heavy"), "ink"),
        (picture("Jpeg"), "ink"),
        ("/Ramp sh", "ink"),
        ("0 0 0 rg 0 0 9 9 re f", "colour"),
        (picture("Rgb"), "colour"),
        ("/Pattern cs /Tile scn 0 0 9 9 re f", "colour"),
        ("/Spot cs 1 scn 0 0 9 9 re f", "colour"),
        ("/Half gs", "transparency"),
        ("/Multiply gs", "transparency"),
        (picture("Clear"), "transparency"),
        ("/Group Do", "transparency"),
        (text(99, 99, font="F"), "fonts"),
        (picture("Grey", 2), "resolution"),
        (text(391, 300), "safe area"),
        (text(200, 41), "safe area"),
        (text(200, 615), "safe area"),
        (text(32, 300), "gutter"),
    ],
)
def test_a_page_breaks_a_rule(content, rule):
    assert broken(inside(content)) == [("interior", rule, 3)]


def test_colour_in_a_grey_interior():
    assert broken(inside("1 0 0 0 k"), run=replace(PRESS, interior="grey")) == [("interior", "colour", 3)]


def test_a_link():
    def link(pdf):
        pdf.pages[1].obj.Annots = [Dictionary(Subtype=Name.Link, Rect=[0, 0, 9, 9])]

    assert broken(labelled(inside(), link)) == [("interior", "annotations", 2)]


def test_a_file_that_is_not_pdfx():
    with pikepdf.open(BytesIO(inside())) as pdf:
        del pdf.Root.OutputIntents, pdf.docinfo.Trapped
        pdf.save(file := BytesIO(), force_version="1.7")
    (finding,) = preflight(file.getvalue()).findings["interior"]
    assert finding.fault.endswith("lacks PDF version 1.3, a note on trapping, the name of its press")


@pytest.mark.parametrize(
    ("owner", "key", "value", "wanted"),
    [
        (lambda pdf: pdf.Root.OutputIntents[0], "/OutputConditionIdentifier", list("FOGRA39"), "a string"),
        (lambda pdf: pdf.docinfo, "/Title", Name.Salt, "a string"),
        (lambda pdf: pdf.pages[0].Resources.XObject.Grey, "/Interpolate", 1, "a tick"),
    ],
)
def test_a_key_of_the_wrong_type(owner, key, value, wanted):
    with pikepdf.open(BytesIO(inside())) as pdf:
        owner(pdf)[key] = value
        pdf.save(file := BytesIO(), force_version="1.3")
    (finding,) = preflight(file.getvalue()).findings["interior"]
    assert (finding.refused, finding.fault) == (True, f"it is malformed: {key} should be {wanted}")


def test_bleed_on_the_wrong_side_and_a_page_with_no_trim():
    def spoil(pdf):
        pdf.pages[1].obj.TrimBox = pdf.pages[0].obj.TrimBox
        pdf.pages[4].obj.TrimBox = pdf.pages[4].obj.MediaBox

    assert broken(labelled(inside(), spoil)) == [("interior", "boxes", 2, 5)]


def test_a_size_that_the_printer_does_not_cut():
    (finding,) = preflight(inside(width=425), outside(width=425)).findings["interior"]
    assert (finding.rule, "`paper: 152.4mm x 228.6mm`" in finding.cure) == ("trim size", True)


@pytest.mark.parametrize(
    ("pages", "last", "words"),
    [
        (16, "", "needs at least 18"),
        (844, "", "holds at most 840"),
        (22, "", "no multiple of 4"),
        (20, "0 0 9 9 re f", "needs the last page"),
    ],
)
def test_page_counts(pages, last, words):
    (finding,) = preflight(inside(pages=pages, last=last)).findings["interior"]
    assert (finding.rule, words in finding.fault) == ("page count", True)


def test_a_thick_book_is_told_which_margins_to_set():
    near = text(BLEED + 19 * 72 / 25.4, 300)
    assert broken(inside(near, 150, LULU), run=LULU) == []
    (problem,) = preflight(inside(near, 152, LULU), run=LULU).refusals()
    assert problem.message == (
        "Lulu would refuse the interior, page 3: “a” on page 3 is 19.0 mm from the spine, "
        "and a book of 152 pages needs 1 in (25.4 mm)"
    )
    assert problem.hint.startswith("Set `margins: {inner: 26mm, outer: 14mm}`.")


def test_text_in_a_picture_is_not_blamed_on_the_margins():
    (problem,) = preflight(inside(text(1, 300))).refusals()
    assert problem.hint.startswith("The margins are wide enough, so this text is in an SVG picture")


@pytest.mark.parametrize(
    ("content", "rule"),
    [
        (text(20, 300), "safe area"),
        (text(MIDDLE - 16, 300, 20), "spine text"),
        (text(MIDDLE + 19, 300), "spine text"),
        (text(330, 80), "barcode"),
        ("1 0 0 rg", "colour"),
    ],
)
def test_a_cover_breaks_a_rule(content, rule):
    assert [found[:2] for found in broken(cover=outside(content))] == [("cover", rule)]


def test_text_on_a_thin_spine():
    assert broken(inside(pages=44), outside(text(MIDDLE - 5, 300))) == [("cover", "spine text")]


def test_a_cover_made_for_another_spine():
    assert broken(cover=outside(spine=30)) == [("cover", "boxes")]


def test_a_given_spine_chooses_a_binding_that_has_one():
    assert [LULU.binding_for(pages).name for pages in (20, 40)] == ["saddle stitch", "paperback"]
    assert replace(LULU, spine=None).binding_for(40).name == "saddle stitch"


def test_a_spine_far_from_the_usual_is_worth_a_look():
    def report(binding, pages):
        found = book_preflight(inside("", pages, LULU), outside(), LULU, LULU.printer.bindings[binding], MARGINS, 12.7)
        assert found.refusals() == []
        return " ".join(found.text("Salt Road").split())

    assert "its spine is 0.5 in (12.7 mm), and a saddle stitch of 20 pages usually has none" in report(
        "saddle_stitch", 20
    )
    assert "a paperback of 48 pages usually has about 0.168 in" in report("paperback", 48)
    assert "its spine" not in report("paperback", 200)


def test_advice_is_reported_and_stops_nothing():
    found = preflight(inside(picture("Grey", 2)), outside(), replace(PRESS, spine=None))
    assert found.refusals() == []
    report = " ".join(found.text("Salt Road").split())
    assert "Interior, page 3: a picture of 300 × 300 pixels prints at 150 ppi" in report
    assert "Use a copy with 600 × 600 pixels" in report
    assert "Get the template for a paperback of 48 pages" in report
    assert "the colours are approximate" in report


def test_a_game_with_no_print_key_is_only_told():
    found = preflight(inside("/Half gs"), run=replace(PRESS, at=None))
    assert found.refusals() == []
    assert "would refuse:\n- Interior, page 3: something is still see-through" in found.text("Salt Road")


def test_text_at_the_edge_of_a_card():
    deck = labelled(page_of(lambda number: text(20 - number * 2, 99), resources, (198, 270), (9, 9, 189, 261), 2))
    found = cards_preflight({"spells": deck}, replace(PRESS, printer=load_printer("drivethrucards")))
    assert [(one.rule, one.pages) for one in found.findings["deck spells"]] == [("safe area", (2,))]
