"""An author's theme/ folder of format 1 must keep its effect for good. Add to this, but never change what is here.

Each of own-theme's templates prints what it sees, and each of its style rules paints with a colour of its own.
"""

import re
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pikepdf
import pytest

from books import prose
from support import run

GAME = Path(__file__).parent / "own-theme"
NAME = "own-theme-standard"
SHEET_RULES = re.findall(r"^(.*) \{ background-color: (#\w+) \}", (GAME / "theme/sheet.css").read_text(), re.MULTILINE)
DENSITIES = {"#f0c001", "#f0c002", "#f0c003", "#f0c004"}
MILLIMETRE = 72 / 25.4


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """The release's files by name, and the book of the edition with a cover picture."""
    out = tmp_path_factory.mktemp("out")
    for command in (["publish"], ["build", "-e", "pictured", "--only", "rulebook", "--strict"]):
        result = run(command[0], GAME, *command[1:], "-j", 1, "-o", out)
        assert result.exit_code == 0, result.stderr
    release = out / "own-theme" / "release"
    with ZipFile(release / f"{NAME}.zip") as archive:
        made = {name: archive.read(name) for name in archive.namelist()}
    return {
        "book": made[f"{NAME}.pdf"],
        "ink-saver": made[f"{NAME}-ink-saver.pdf"],
        "reference": made[f"{NAME}-reference-a4.pdf"],
        "sheet": made[f"sheets/{NAME}-harbour-blank-a4.pdf"],
        "screen": made[f"{NAME}.html"],
        "wrap": (release / f"{NAME}-lulu-cover.pdf").read_bytes(),
        "pictured": (out / "own-theme" / "pictured" / "rulebook.pdf").read_bytes(),
    }


def colors(data):
    """All that the pages and their drawings paint with."""
    found = set()
    with pikepdf.open(BytesIO(data)) as pdf:
        for stream in (one for one in pdf.objects if isinstance(one, pikepdf.Stream) and "/Width" not in one):
            for parts in re.findall(rb"([\d.]+) ([\d.]+) ([\d.]+) (?:rg|RG)\b", stream.read_bytes()):
                found.add("#" + bytes(round(float(part) * 255) for part in parts).hex())
    return found


@pytest.mark.parametrize(
    ("file", "words"),
    [
        ("book", "cover sees Tin Lantern drawn"),
        ("pictured", "cover sees Tin Lantern pictured"),
        ("wrap", "back sees Tin Lantern"),
        ("book", "For the Thursday table. title page sees Thanks to the lamplighters."),
        ("book", "contents see Lamps/Oil"),
        ("book", "index sees W/Wick"),
        ("book", "text sees oil"),
        ("book", "all see Tin Lantern 3.1 Journal #1f4e79 logo"),
        ("book", "font named, ink spent"),
        ("ink-saver", "font named, ink saved"),
        ("book", "page is 148 by 210"),
        ("book", "mixed #8fa6bc, legible #ffffff #111111"),
        ("book", "stat block sees Wren Grit 12"),
        ("book", "chart sees bars"),
        ("reference", "reference sees wick"),
        ("sheet", "header sees Tin Lantern Harbour Omens logo"),
        ("sheet", "own identity, panel"),
        ("sheet", "after Pack"),
        ("sheet", "PURSE HEADING"),
        ("sheet", "footer sees 3.1"),
    ],
)
def test_a_template_prints_what_it_sees(files, file, words):
    assert words.replace(" ", "") in prose(files[file]).replace(" ", "")


@pytest.mark.parametrize(
    ("file", "wanted", "unwanted"),
    [
        ("book", "#f0d001 #f0d002 #f0d003 #f0d004", "#f0d005 #f0f003"),  # style.css, text.css and book.css
        ("reference", "#f0d001 #f0d004", "#f0d005"),
        ("sheet", "#f0d001", "#f0d002 #f0d004 #f0d005"),
        ("book", "#f0e001 #f0e002 #f0a003", ""),  # url() in the game and in theme/, and svg_url
        ("book", "#f0a001 #c9a227", "#f0a002"),  # cover.svg and the logo
        ("book", "#1f4e79 #101820 #eef2f6 #fffffe #203040", ""),  # the colours
        ("sheet", "#f09001 #f09002 #f09003", ""),  # the three shapes
        ("sheet", "#f0b001 #f0b002", ""),  # --ease and --label
    ],
)
def test_styles_and_drawings_paint_their_own_pages(files, file, wanted, unwanted):
    painted = colors(files[file])
    assert set(wanted.split()) - painted == set()
    assert set(unwanted.split()) & painted == set()


def test_every_selector_of_a_sheet_takes_hold(files):
    painted = colors(files["sheet"])
    assert len(SHEET_RULES) == 30
    assert [selector for selector, color in SHEET_RULES if color not in painted] == []
    assert len(painted & DENSITIES) == 1


def test_the_fonts_are_the_chosen_ones_and_the_games_own(files):
    with pikepdf.open(BytesIO(files["book"])) as pdf:
        fonts = (one for one in pdf.objects if isinstance(one, pikepdf.Dictionary) and "/BaseFont" in one)
        names = re.sub(r"\W", "", " ".join(str(font.BaseFont) for font in fonts))
    assert [family for family in ("EBGaramond", "LanternMarks", "Barlow") if family not in names] == []


def test_fields_take_their_place_and_style_from_the_theme(files):
    with pikepdf.open(BytesIO(files["sheet"])) as pdf:
        fields = {str(field.T): field for field in pdf.Root.AcroForm.Fields}
        left, bottom, right, top = (float(side) / MILLIMETRE for side in fields["fate"].Rect)
        assert (right - left, top - bottom) == pytest.approx((20, 8), abs=0.1)
        assert float(fields["name"].Rect[2] - fields["name"].Rect[0]) / MILLIMETRE > 150
        assert (fields["alias"].Q, "0.200 0.400 0.600 rg" in str(fields["alias"].DA)) == (2, True)


def test_the_web_page_has_its_template_and_its_styles(files):
    page = files["screen"].decode()
    wanted = ["screen sees Tin Lantern", "stat block sees Wren", "chart sees bars", "#f0d001", "#f0d002", "#f0d005"]
    wanted += [f"--{name}:" for name in ("accent", "ink", "tint", "paper", "cover")]
    wanted += [f"--{role}-font:" for role in ("text", "display", "sans")]
    assert [words for words in wanted if words not in page] == []
    assert "#f0d004" not in page
