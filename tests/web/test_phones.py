import re
from base64 import b64decode
from io import BytesIO

import pytest
from fontTools.ttLib import TTFont
from lxml import html
from PIL import ExifTags, Image, ImageDraw

from browser import chromium
from presses import encoded
from rulepress.diagnostics import Report
from rulepress.web.page import web_page
from support import load_edition, write_game

THEMES = ("clean", "fantasy", "horror", "sci-fi", "superhero", "utility")
WIDE = "|" + "|".join(["Level", *(f"Outcome{n}" for n in range(9))]) + "|\n" + "|-" * 10 + "|"
WIDE += ("\n|Ninth" + "|12" * 9 + "|") * 12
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
    const isWider = range.getBoundingClientRect().width > label.parentElement.getBoundingClientRect().width;
    return range.getClientRects().length > 1 || isWider;
}).length"""
SMALLEST_LABEL = """() => Math.min(...[...document.querySelectorAll(".chart text")].map(
    text => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a))"""

REACHES = """isLeft => {
    const box = document.querySelector("figure img").getBoundingClientRect(), range = document.createRange();
    range.selectNodeContents(document.querySelector("figure + p"));
    return [...range.getClientRects()].filter(line => line.bottom < box.bottom).map(line => [
        (isLeft ? box.right - line.left : line.right - box.left) / box.width,
        (box.bottom - line.bottom) / box.height / 2,
    ]);
}"""


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    game = write_game(tmp_path_factory.mktemp("web"), FILES)
    return {theme: web_page(load_edition(game, theme=theme), 1, Report()).decode() for theme in THEMES}


@pytest.fixture(scope="module")
def browser():
    with chromium() as page:
        yield page


def show(browser, page):
    """In a new document, since a page's policy outlives its content."""
    browser.goto("about:blank")
    browser.set_content(page)


@pytest.mark.parametrize("theme", THEMES)
def test_nothing_is_cut_off(pages, browser, theme):
    browser.set_viewport_size({"width": 320, "height": 700})
    show(browser, pages[theme])
    assert browser.evaluate("document.documentElement.scrollWidth") == 320
    assert browser.evaluate(CUT_OFF) == []
    assert browser.evaluate(BROKEN_LABELS) == 0
    assert browser.evaluate(SMALLEST_LABEL) >= 10


def test_a_scrolled_table_keeps_its_first_column_and_its_header_and_shows_no_scraps(pages, browser):
    browser.set_viewport_size({"width": 320, "height": 300})
    show(browser, pages["clean"])
    frame = browser.locator(".scrolls", has_text="Ninth").first
    frame.scroll_into_view_if_needed()
    browser.wait_for_selector(".scrolls[data-more]")
    frame.evaluate("frame => { frame.scrollTo(9999, 0); scrollBy(0, frame.getBoundingClientRect().top + 100) }")
    browser.wait_for_selector("thead[style*=translate]")
    browser.wait_for_selector(".scrolls:not([data-more]) .cut", state="attached")
    box, label = frame.bounding_box(), frame.locator("th").first.bounding_box()
    assert abs(label["x"] - box["x"]) < 3
    assert abs(label["y"]) < 3
    for cell in frame.locator("th:not(.row-label, .cut)").all():
        left, width = (cell.bounding_box()[side] for side in ("x", "width"))
        assert left > label["x"] + label["width"] - 4 or left + width <= label["x"] + label["width"]


def test_a_doubled_table_is_one_long_table(pages):
    table = re.search(r"<table.*?</table>", pages["clean"], re.DOTALL)[0]
    assert table.count("<th") == 1 + 3
    assert re.findall(r"<tr>\s*<td[^>]*>(\d+)<", table) == [str(total) for total in range(3, 19)]


def index_of(page):
    """The words of each term's links."""
    return [[link.text_content() for link in term] for term in html.fromstring(page).xpath("//ul[@class='terms']/li")]


def test_the_index_names_sections(pages):
    assert index_of(pages["clean"]) == [["Odds Dice", "Tables"]]


def test_the_index_gives_no_entry_the_name_of_the_one_before(make_game):
    foes = "collections:\n  foes: {layout: statblock, entries: {Eel: {hp: 1}, Rat: {hp: 2}}}"
    game = make_game({"game.yaml": foes, "a.md": "# Foes\n\n::entries foes"})
    page = web_page(load_edition(game), 1, Report()).decode()
    assert index_of(page) == [["Eel Foes"], ["Rat Foes"]]


def test_cut_fonts_keep_their_licence_and_not_their_name(pages):
    names = [
        TTFont(BytesIO(b64decode(data)))["name"] for data in re.findall(r"font/ttf;base64,([^)]*)", pages["clean"])
    ]
    assert names
    for name in names:
        assert "Open Font License" in name.getDebugName(13)
        assert name.getDebugName(1).startswith("Cut-")


@pytest.mark.parametrize("place", [".left", ".right", ".right width=60%"])
def test_text_follows_a_wrapped_picture_and_keeps_off_it(make_game, browser, place):
    art = Image.new("RGBA", (900, 900))
    ImageDraw.Draw(art).polygon([(450, 0), (899, 899), (0, 899)], fill="black")
    text = f"# A\n\nFirst.\n\n![Hill](a.png){{.wrap {place}}}\n\n{'a b ' * 300}"
    game = make_game({"a.md": text, "a.png": encoded(art, "PNG")})
    browser.set_viewport_size({"width": 390, "height": 700})
    show(browser, web_page(load_edition(game), 1, Report()).decode())
    # How far each line beside the picture reaches into its box, and how much of the box is clear there.
    reaches = browser.evaluate(REACHES, "left" in place)
    assert all(reach <= clear for reach, clear in reaches)
    assert reaches[0][0] > 0.2


def test_a_webp_is_turned_as_its_camera_says(make_game):
    camera = Image.Exif()
    camera[ExifTags.Base.Orientation] = 6
    Image.new("RGB", (60, 20)).save(file := BytesIO(), "WEBP", exif=camera)
    page = web_page(load_edition(make_game({"a.md": "# A\n\n![A](a.webp)", "a.webp": file.getvalue()})), 1, Report())
    assert Image.open(BytesIO(b64decode(re.search(rb'<img src="data:[^,]*base64,([^"]*)', page)[1]))).size == (20, 60)
