"""The conversion, on pages written by hand. Ghostscript reads the results."""

from functools import cache
from io import BytesIO
from pathlib import Path

import pikepdf
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from pikepdf import Dictionary, Name, Stream
from PIL import Image, ImageChops

from books import prose
from presses import (
    against_pdfx,
    difference,
    encoded,
    heaviest_ink,
    image_object,
    ink_at,
    orb,
    page_of,
    photograph,
    plates,
    seen,
)
from rulepress.pdf.printing.conversion import converted
from rulepress.pdf.printing.conversion.inks import GreyInks, Inks, ProcessInks
from rulepress.pdf.printing.conversion.pdfx import Intent

PRESS = Intent("CGATS21-2-CRPC1")
DARK = "0.11 0.14 0.15"


@cache
def heavy_profile():
    """Ghostscript's own, which lays about 300% of ink."""
    for folder in ("/usr/share/color/icc", "/usr/share", "/opt/homebrew/share", "/usr/local/share"):
        for path in Path(folder, "ghostscript").rglob("default_cmyk.icc"):
            return path.read_bytes()
    return pytest.skip("this Ghostscript has its profile built in")


@cache
def process_inks(profiled=False):
    return ProcessInks(240, heavy_profile() if profiled else None)


def blend(first, last):
    return {"/FunctionType": 2, "/Domain": [0, 1], "/C0": first, "/C1": last, "/N": 1}


def resources(pdf):
    def form(content, **entries):
        return pdf.make_stream(content.encode(), Subtype=Name.Form, BBox=[0, 0, 200, 200], **entries)

    def jpeg(picture, **entries):
        stream = image_object(pdf, picture)
        stream.write(encoded(picture, "JPEG"), filter=Name.DCTDecode)
        for key, value in entries.items():
            stream[f"/{key}"] = value
        return stream

    def axial(space, function):
        return Dictionary(ShadingType=2, ColorSpace=space, Coords=[0, 0, 200, 0], Function=function)

    parts = [blend([0, 0, 0.1], [1, 0, 0]), blend([0, 0.5, 0], [0, 0, 0])]
    stitched = Dictionary(FunctionType=3, Domain=[0, 1], Bounds=[0.5], Encode=[0, 1, 0, 1], Functions=parts)
    group = Dictionary(S=Name.Transparency, I=True, CS=Name.DeviceRGB)
    fade = form("/S sh", Group=group, Resources={"/Shading": {"/S": axial(Name.DeviceGray, blend([0], [1]))}})
    tile = pdf.make_stream(b"0 0 0.2 rg 0 0 10 10 re f", PatternType=1, PaintType=1, TilingType=1, XStep=20, YStep=20)
    tile.BBox, tile.Resources = [0, 0, 10, 10], {}
    solid = Image.new("CMYK", (8, 8), (255, 230, 200, 255))
    return {
        "/ExtGState": {
            "/Half": {"/ca": 0.5, "/CA": 0.5},
            "/Multiply": {"/BM": Name.Multiply},
            "/Fade": {"/SMask": {"/S": Name.Luminosity, "/G": fade}},
        },
        "/XObject": {
            "/Photo": jpeg(photograph(200, 200)),
            "/Png": image_object(pdf, photograph(200, 200)),
            "/Opaque": image_object(pdf, photograph(200, 200).convert("RGBA")),
            "/Orb": image_object(pdf, orb(100)),
            "/Cmyk": image_object(pdf, solid),
            "/CmykJpeg": jpeg(solid, Decode=[1, 0] * 4),
            "/Pair": form("0 0.6 0 rg 20 20 90 90 re f 0 0 1 rg 60 60 90 90 re f " + text("Grouped"), Group=group),
            "/Framed": form("/Plain Do", Group=group),
            "/Plain": form(filling("Photo")),
            "/Tiled": form("/Pattern cs /Tile scn 0 0 100 100 re f /Half gs 40 0 0 40 0 0 cm /Orb Do"),
        },
        "/Shading": {"/Ramp": axial(Name.DeviceRGB, stitched)},
        "/Pattern": {"/Tile": tile, "/Ramp": {"/PatternType": 2, "/Shading": axial(Name.DeviceRGB, stitched)}},
        "/ColorSpace": {
            "/Spot": [Name.Separation, Name.Gold, Name.DeviceRGB, blend([1, 1, 1], [0.8, 0.6, 0])],
            "/Lab": [Name.Lab, {"/WhitePoint": [0.9642, 1, 0.8249], "/Range": [-125, 125, -125, 125]}],
        },
    }


def text(words, size=12, at="70 95"):
    return f"BT /F {size} Tf {at} Td ({words}) Tj ET "


def filling(name):
    return f"q 200 0 0 200 0 0 cm /{name} Do Q "


ORB = "q 120 0 0 120 40 40 cm /Orb Do Q "
PAGES = {
    "flat colours": "0 g 0 0 100 200 re f 0.2 0 0.3 rg 100 0 100 200 re f 1 0 0 RG 9 w [20 9] 0 d 0 9 m 200 190 l S",
    "a photograph": filling("Photo"),
    "a lossless picture": filling("Png"),
    "an alpha channel that hides nothing": filling("Opaque"),
    "a gradient": "/Ramp sh",
    "a gradient as a pattern": "/Pattern cs /Ramp scn 0 0 200 200 re f",
    "tiles": "/Pattern cs /Tile scn 0 0 200 200 re f",
    "tiles in a moved form": "q 1 0 0 1 50 70 cm /Tiled Do Q",
    "text over a see-through picture": filling("Photo") + ORB + text("Above"),
    "text beside a see-through picture": text("Beside", at="40 41") + "1 0 0 1 20 0 cm " + ORB,
    "a see-through band": filling("Png") + "/Half gs 0 0 0.3 rg 0 60 200 60 re f",
    "a see-through group": "1 1 0 rg 0 0 200 80 re f /Half gs /Pair Do",
    "a blend mode": filling("Png") + "/Multiply gs 1 0.5 0 rg 50 50 100 100 re f",
    "a soft mask": "q 0.5 0 0 1 30 20 cm /Fade gs 2 0 0 1 -9 9 cm 0 0 1 rg 0 0 200 100 re f Q",
    "a fading gradient": "q 0.5 0 0 -0.5 30 150 cm /Fade gs /Ramp sh Q",
    "a see-through group of one form": "/Half gs /Framed Do",
    "see-through text": "0 0 1 rg 0 0 200 200 re f /Half gs 1 g " + text("Faint", 40, "20 90"),
    "a spot colour": "/Spot cs 1 scn 20 20 100 100 re f",
    "a slip that viewers forgive": "0 0 1 rg 20 20 100 100 re f 1 0 cm",
    "Lab": "/Lab cs 40 30 -30 scn 20 20 100 100 re f",
    "text that goes on": "BT /F 12 Tf 14 TL 20 150 Td 2 Tc (One) Tj (Two) ' T* [(Th) -500 (ree)] TJ ET",
}
TOO_HEAVY = {"registration black": "1 1 1 1 k 0 0 200 200 re f", "CMYK": filling("Cmyk"), "JPEG": filling("CmykJpeg")}


def page(content):
    return page_of(content, resources)


def pictures_in(data):
    with pikepdf.open(BytesIO(data)) as pdf:
        return [(int(one.Width), int(one.Height)) for one in pdf.objects if isinstance(one, Stream) and "/Width" in one]


@pytest.mark.parametrize("name", PAGES)
def test_a_flattened_page_looks_the_same_and_keeps_its_words(name):
    before = page(PAGES[name])
    after = converted(before, Inks())
    assert difference(seen(before, ppi=144), seen(after, ppi=144)) < 2.5
    assert prose(after) == prose(before)
    assert against_pdfx(converted(before, process_inks(), intent=PRESS)) == set()


@pytest.mark.parametrize("profiled", [False, True])
def test_no_page_passes_the_ink_limit(profiled):
    contents = [*PAGES.values(), *TOO_HEAVY.values()]
    book = page_of(lambda number: contents[number - 1], resources, pages=len(contents))
    assert 230 < heaviest_ink(converted(book, process_inks(profiled), intent=PRESS)) <= 240


def test_a_picture_in_cmyk_keeps_its_black_and_its_hue():
    assert heaviest_ink(page(filling("CmykJpeg"))) > 360
    for name in ("Cmyk", "CmykJpeg"):
        (plate,) = plates(converted(page(filling(name)), process_inks(), intent=PRESS))
        cyan, magenta, yellow, black = ink_at(plate, 100, 100)
        assert (black, cyan > magenta > yellow > 30) == (100, True)


@pytest.mark.parametrize("profiled", [False, True])
def test_small_dark_text_and_thin_rules_are_black_ink_alone(profiled):
    content = f"""{DARK} rg {DARK} RG {text("Hill", 24, "10 170")} 10 150 180 2 re f 3 w 10 140 m 190 140 l S
        10 90 180 40 re 12 92 176 36 re f* q 0.1 0 0 0.1 0 0 cm {text("Scaled", 120, "300 1000")} Q
        {text("Hill", 40, "10 50")} 10 10 50 30 re f 0.8 0.1 0.1 rg {text("Red", 20, "120 15")}"""
    (plate,) = plates(converted(page(content), process_inks(profiled), intent=PRESS))
    assert {colour for _, colour in plate.crop((0, 0, 200, 112)).getcolors()} == {(0, 0, 0, 0), (0, 0, 0, 255)}
    assert min(ink_at(plate, 30, 20)) > 20
    assert plate.crop((0, 115, 100, 155)).getchannel("C").getextrema()[1] > 50
    assert plate.crop((110, 160, 200, 200)).getchannel("M").getextrema()[1] > 200


@pytest.mark.parametrize("name", ["text over a see-through picture", "text beside a see-through picture"])
def test_text_at_a_see_through_picture_is_sharp_and_black(name):
    after = converted(page(PAGES[name]), process_inks(), intent=PRESS)
    (plate,) = plates(after, ppi=288)
    solid = ImageChops.difference(plate, Image.new("CMYK", plate.size, (0, 0, 0, 255))).split()
    assert ImageChops.lighter(solid[0], solid[3]).histogram()[0] > 1000
    with pikepdf.open(BytesIO(after)) as pdf:
        assert [str(order.operator) for order in pikepdf.parse_content_stream(pdf.pages[0], "Do TJ")][-1] == "TJ"


def test_text_that_a_picture_covers_stays_covered_and_can_still_be_found():
    after = converted(page(text("Secret", at="85 96") + ORB), Inks())
    assert seen(after).crop((88, 92, 112, 106)).getchannel("R").getextrema()[0] > 180
    assert prose(after) == "Secret"


def test_only_the_area_of_a_see_through_picture_becomes_a_picture():
    assert pictures_in(converted(page(ORB + "0 0 200 10 re f"), Inks())) == [(505, 505)]
    assert pictures_in(converted(page("0.9 g 0 0 200 200 re f /Half gs 0 g 10 10 100 1 re f"), Inks())) == []


def test_a_see_through_background_is_stored_once():
    with pikepdf.open(BytesIO(page_of(filling("Orb") + text("Words"), resources))) as pdf:
        pdf.pages.extend([pdf.pages[0]] * 3)
        pdf.save(book := BytesIO())
    assert len(pictures_in(converted(book.getvalue(), process_inks()))) == 1


def test_a_picture_finer_than_the_printer_takes_is_scaled_down():
    assert pictures_in(converted(page("12 0 0 12 0 0 cm /Photo Do"), Inks(), most_ppi=600)) == [(100, 100)]


def test_grey_uses_black_ink_alone_and_keeps_tints_apart():
    tints = ["0.992 0.98 0.953", "0.93 0.953 0.953", "1 0.957 0.79", "0.6 0.75 0.8", "0.08 0.38 0.43"]
    bands = "".join(f"{tint} rg {place * 40} 0 40 30 re f " for place, tint in enumerate(tints))
    after = converted(page(filling("Photo") + ORB + bands), GreyInks(), intent=PRESS)
    (plate,) = plates(after)
    assert [band.getextrema()[1] for band in plate.split()[:3]] == [0, 0, 0]
    paper, cool, warm, light, dark = (ink_at(plate, 20 + place * 40, 15)[3] for place in range(5))
    assert paper == 0
    assert 7 <= min(cool, warm) <= max(cool, warm) < light - 10 < dark - 30
    assert against_pdfx(after) == set()


def test_links_and_forms_are_left_behind_and_the_bytes_repeat():
    with pikepdf.open(BytesIO(page(ORB))) as pdf:
        pdf.pages[0].obj.Annots = [Dictionary(Subtype=Name.Link, Rect=[0, 0, 9, 9])]
        pdf.Root.AcroForm = Dictionary(Fields=[])
        pdf.save(file := BytesIO())
    once, again = (converted(file.getvalue(), process_inks(), intent=PRESS) for _ in range(2))
    assert (against_pdfx(once), once) == (set(), again)


def test_a_profile_is_embedded_if_pdf_1_3_can_hold_it_and_else_the_press_is_named():
    newer = heavy_profile()[:8] + b"\4" + heavy_profile()[9:]
    for profile, wanted in ((heavy_profile(), "Custom"), (newer, "FOGRA39"), (None, "FOGRA39")):
        with pikepdf.open(BytesIO(converted(page(""), Inks(), intent=Intent("FOGRA39", profile)))) as pdf:
            intent = pdf.Root.OutputIntents[0]
            assert (intent.OutputConditionIdentifier, "/DestOutputProfile" in intent) == (wanted, wanted == "Custom")


def test_an_opentype_font_is_unwrapped_and_still_draws():
    pen, builder = T2CharStringPen(1000, None), FontBuilder(1000, isTTF=False)
    pen.moveTo((0, 0))
    for corner in ((1000, 0), (1000, 1000), (0, 1000)):
        pen.lineTo(corner)
    pen.closePath()
    builder.setupGlyphOrder([".notdef", "block"])
    builder.setupCFF(
        "Block", {}, {".notdef": T2CharStringPen(0, None).getCharString(), "block": pen.getCharString()}, {}
    )
    builder.save(file := BytesIO())

    def font(pdf):
        described = Dictionary(Type=Name.FontDescriptor, FontName=Name.Block, Flags=4)
        described.FontFile3 = pdf.make_stream(file.getvalue(), Subtype=Name.OpenType)
        inner = Dictionary(Type=Name.Font, Subtype=Name.CIDFontType0, BaseFont=Name.Block, FontDescriptor=described)
        inner.CIDSystemInfo = Dictionary(Registry="Adobe", Ordering="Identity", Supplement=0)
        outer = Dictionary(Type=Name.Font, Subtype=Name.Type0, BaseFont=Name.Block, DescendantFonts=[inner])
        outer.Encoding = Name("/Identity-H")
        return {"/Font": {"/B": outer}}

    after = converted(page_of("BT /B 20 Tf 50 50 Td <0001> Tj <0001> Tj ET", font), process_inks(), intent=PRESS)
    (plate,) = plates(after)
    assert [ink_at(plate, x, 60)[3] for x in (40, 60, 80, 100)] == [0, 100, 100, 0]
    assert against_pdfx(after) == set()
