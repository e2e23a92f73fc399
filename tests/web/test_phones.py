import re
from base64 import b64decode
from io import BytesIO

import pytest
from fontTools.ttLib import TTFont
from PIL import Image

from browser import chromium
from rulepress.diagnostics import Report
from rulepress.web.page import web_page
from support import load_edition, write_game

THEMES = ("clean", "fantasy", "horror", "sci-fi", "superhero")
WIDE = "|" + "|".join(["Level", *(f"Outcome{n}" for n in range(9))]) + "|\n" + "|-" * 10 + "|\n|Ninth" + "|12" * 9 + "|"
FILES = {
    "game.yaml": "title: Mill\nevery_attribute: {roll: 3d6}\n"
    "attributes: [Strength, Dexterity, Constitution, Intelligence, Wisdom, Charisma]\n",
    "one.md": f"# Rules\n\n## Dice\n\nThe [odds]{{.index}}.\n\n::odds 3d6\n\n"
    f"## Tables\n\nMore [odds]{{.index}}.\n\n{WIDE}\n\n"
    f"::: note\n{WIDE}\n:::\n\n::pregens count=1\n\n```\n{'code ' * 30}\n```\n",
}
CUT_OFF = """() => [...document.querySelectorAll("main *")].filter(
    one => one.getBoundingClientRect().right > innerWidth + 1 && !one.parentElement.closest(".scrolls")
).map(one => one.outerHTML.slice(0, 80))"""
BROKEN_LABELS = """() => [...document.querySelectorAll(".score-label")].filter(label => {
    const range = document.createRange();
    range.selectNodeContents(label);
    return range.getClientRects().length > 1;
}).length"""
SMALLEST_LABEL = """() => Math.min(...[...document.querySelectorAll(".chart text")].map(
    text => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a))"""


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    game = write_game(tmp_path_factory.mktemp("web"), FILES)
    return {theme: web_page(load_edition(game, theme=theme), 1, Report()).decode() for theme in THEMES}


@pytest.fixture(scope="module")
def browser():
    with chromium() as page:
        yield page


def right_edge(frame):
    """How dark it is, just inside any border."""
    picture = Image.open(BytesIO(frame.screenshot())).convert("L")
    return 255 - picture.crop((picture.width - 7, 0, picture.width - 4, picture.height)).resize((1, 1)).getpixel((0, 0))


@pytest.mark.parametrize("width", [320, 390])
@pytest.mark.parametrize("theme", THEMES)
def test_nothing_is_cut_off_without_a_cue(pages, browser, theme, width):
    browser.set_viewport_size({"width": width, "height": 700})
    browser.set_content(pages[theme] + "<style>.to-contents { display: none }</style>")
    assert browser.evaluate("document.documentElement.scrollWidth") == width
    assert browser.evaluate(CUT_OFF) == []
    assert browser.evaluate(BROKEN_LABELS) == 0
    assert browser.evaluate(SMALLEST_LABEL) >= 10

    frame = browser.locator(".scrolls", has_text="Ninth").first
    shaded = right_edge(frame)
    frame.evaluate("frame => frame.scrollLeft = 9999")
    assert right_edge(frame) < shaded - 15
    assert abs(frame.locator("td").first.bounding_box()["x"] - frame.bounding_box()["x"]) < 3


def test_a_doubled_table_is_one_long_table(pages):
    table = re.search(r"<table.*?</table>", pages["clean"], re.DOTALL)[0]
    assert table.count("<th") == 1 + 3
    assert re.findall(r"<tr>\s*<td[^>]*>(\d+)<", table) == [str(total) for total in range(3, 19)]


def test_the_index_names_sections(pages):
    entry = re.search(r"<li><b>Odds</b>.*</li>", pages["clean"])[0]
    assert re.sub(r"<[^>]*>", "", entry) == "Odds: Dice; Tables"


def test_cut_fonts_keep_their_licence_and_not_their_name(pages):
    names = [
        TTFont(BytesIO(b64decode(data)))["name"] for data in re.findall(r"font/ttf;base64,([^)]*)", pages["clean"])
    ]
    assert names
    for name in names:
        assert "Open Font License" in name.getDebugName(13)
        assert name.getDebugName(1).startswith("Cut-")
