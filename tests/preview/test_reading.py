"""Reading a book of over 100 pages in the preview, in a real browser."""

from io import BytesIO
from urllib.request import urlopen

import pytest
from PIL import Image

from browser import serving
from support import write_game
from tabs import browser_tab, drawn, eventually, find, go_to, open_afresh

RULES = "title: Salt\npaper: 100x140mm\npregens: 0\nbook_sheets: no\ncontents: 1\nattributes: {Grit: {roll: 3d6}}\n"
STYLES = "h2 { break-before: page } @page { background: #fec }"
OPENING = """
    # Opening

    See [the last well](4.md#well-425) and [the shop](https://example.org/shop).

    A ferryman waits
    beside Éloi’s lantern.

    | Ware | Price |
    |---|---|
    | Rope | 2 |
    | Saffron | 9 |
    """


def wells(chapter):
    pages = (f"## Well {chapter}{well:02}\n\nBrine." for well in range(1, 26))
    return f"---\nnew_page: yes\n---\n# Road {chapter}\n\n" + "\n\n".join(pages) + "\n"


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    files = {f"chapters/{number}.md": wells(number) for number in range(1, 5)}
    files |= {"game.yaml": RULES, "chapters/0.md": OPENING, "theme/book.css": STYLES}
    return write_game(tmp_path_factory.mktemp("long") / "salt road", files)


@pytest.fixture(scope="module")
def url(game):
    with serving(game) as url:
        yield url


@pytest.fixture(scope="module")
def any_tab():
    with browser_tab() as tab:
        yield tab


@pytest.fixture
def tab(any_tab, url):
    open_afresh(any_tab, url)
    drawn(any_tab, 1)
    return any_tab


def page(number):
    return f".page:nth-child({number})"


def is_in_view(tab, selector):
    return tab.box("main")["top"] <= tab.spot(selector)[1] <= tab.box("main")["bottom"]


def until_sharp(tab, number):
    tab.until(f"{page(number)} img", "Math.abs(it.naturalWidth - it.width * devicePixelRatio) < 4")
    return tab.of(f"{page(number)} img", "it.naturalWidth")


def spot_at_the_top(tab, number):
    box = tab.box(page(number))
    return (tab.box("main")["top"] - box["top"]) / box["height"]


def test_zoom_stays_sharp_by_keys_and_by_the_browser(tab):
    assert len(tab.all(".page")) > 100
    assert len(tab.all("img[src]")) < 5
    go_to(tab, 60)
    assert until_sharp(tab, 60) > 800
    tab.press("0")
    assert until_sharp(tab, 60) == pytest.approx(100 * 96 / 25.4, abs=2)
    tab.press("+", "+", "+", "+", "-")
    assert until_sharp(tab, 60) == pytest.approx(200 * 96 / 25.4, abs=2)
    tab.press("p")
    assert 0 < tab.box("main")["height"] - tab.box(page(60))["height"] < 30
    tab.press("w")
    fitted = until_sharp(tab, 60)
    tab.resize(900, 900, zoom=2)
    eventually(lambda: until_sharp(tab, 60), lambda width: width == pytest.approx(2 * fitted, abs=4))
    assert tab.of("#number", "it.value") == "60"


def test_spreads_pair_an_even_page_with_the_next_and_turn_by_two(tab):
    go_to(tab, 50)
    tab.press("ArrowRight")
    tab.until_value("#number", "51")
    tab.press("ArrowLeft", "s")
    left, right, cover = (tab.box(page(number)) for number in (50, 51, 1))
    assert left["top"] == right["top"] and left["right"] <= right["left"] == cover["left"]
    tab.press("ArrowRight")
    tab.until_value("#number", "52")
    assert is_in_view(tab, page(53))


def test_the_outline_and_links_lead_to_their_pages_and_back(tab):
    last = str(len(tab.all(".page")))
    tab.press("o")
    tab.until("#outline a:focus")
    assert len(tab.all("#outline a")) > 100
    tab.press("End", "ArrowUp", "Enter")
    assert tab.of(":focus", "it.textContent") == "Well 424"
    tab.until_value("#number", str(int(last) - 1))
    go_to(tab, 2)
    assert tab.until(f"{page(2)} a[target]", "it.href") == "https://example.org/shop"
    tab.click(f"{page(2)} a:has(+ [target])")
    tab.until_value("#number", last)
    tab.evaluate("() => history.back()")
    tab.until_value("#number", "2")


def test_search_marks_each_match_however_it_is_typed(tab):
    assert find(tab, "well 31") == "1 of 10"
    first = int(tab.of("#number", "it.value"))
    tab.press("Enter", "Enter", "Shift+Enter")
    tab.until_text("#matches", "2 of 10")
    assert is_in_view(tab, f"{page(first + 1)} mark.current")
    assert find(tab, "WAITS beside eloi's") == "1 of 1"
    assert find(tab, "(dragon") == "No matches"
    assert not tab.all("mark")


def test_a_click_gives_the_file_and_line_as_a_link_for_the_editor(tab, game):
    places = {"saffron": "chapters/0.md:11", "lantern": "chapters/0.md:6", "well 402": "chapters/4.md:10"}
    for words, place in places.items():
        find(tab, words)
        tab.click("mark.current")
        tab.until_text("#told a", place)
    path = (game / "chapters/4.md").resolve().as_posix().replace(" ", "%20")
    assert tab.of("#told a", "it.href") == f"vscode://file{path}:10"
    tab.choose("#editor", "Sublime Text")
    assert tab.of("#told a", "it.href") == f"subl://open?url=file://{path}&line=10"
    tab.choose("#view", "Blank sheet")
    drawn(tab, 1)
    find(tab, "grit")
    tab.click("mark.current")
    tab.until_text("#told a", "game.yaml:6")


def test_guides_show_a_page_colour_running_into_the_bleed(tab):
    go_to(tab, 3)
    tab.press("0", "b")
    inch = tab.box(page(3))["width"] / 100 * 25.4
    assert tab.box(f"{page(3)} img")["width"] - tab.box(page(3))["width"] == pytest.approx(inch / 4, abs=1)
    safe = tab.of(page(3), "parseFloat(getComputedStyle(it, '::after').outlineOffset)")
    assert safe == pytest.approx(-inch / 2, abs=1)
    assert tab.of("#legend", "it.innerText") == "Bleed Trim Safe area"
    until_sharp(tab, 3)
    picture = Image.open(BytesIO(urlopen(tab.of(f"{page(3)} img", "it.src")).read()))
    assert picture.height / picture.width == pytest.approx(146.35 / 106.35, abs=0.005)
    assert picture.getpixel((2, 2)) == (0xFF, 0xEE, 0xCC)


def test_the_place_survives_a_zoom_a_reload_and_another_view(tab):
    go_to(tab, 77)
    tab.of("main", "it.scrollBy(0, 200)")
    here = pytest.approx(spot_at_the_top(tab, 77), abs=0.01)
    tab.press("-")
    assert spot_at_the_top(tab, 77) == here
    width = tab.box(page(77))["width"]
    tab.reload()
    drawn(tab, 77)
    assert (spot_at_the_top(tab, 77), tab.box(page(77))["width"]) == (here, width)
    tab.choose("#view", "Blank sheet")
    drawn(tab, 1)
    tab.choose("#view", "Rulebook")
    drawn(tab, 77)
    assert spot_at_the_top(tab, 77) == here


def test_everything_is_reached_by_keyboard(tab):
    go_to(tab, 2)
    tab.until(f"{page(2)} a")
    tab.press("c", "ArrowUp", "Enter")
    assert tab.until("#told a:focus", "it.textContent").startswith("chapters/0.md:")
    tab.press("Escape", "e", "?")
    assert tab.of("#keys", "it.open")
    tab.press("Escape")
    tab.of("#edition", "it.focus()")
    while tab.of(":focus", "it.dataset.reached = it.id || it.tagName") != "editor":
        tab.press("Tab")
    missed = tab.all(":is(a, button, select, input):not([data-reached], dialog *)", "it.outerHTML")
    assert missed == []


def test_a_save_is_signalled_and_followed_only_on_request(tab, game):
    def save(old, new):
        tab.of("#status", "new MutationObserver(() => it.dataset.said += it.textContent).observe(it, {childList: 1})")
        before = tab.all("img", "it.dataset.version")
        file.write_text(file.read_text().replace(old, new))
        eventually(lambda: tab.all("img", "it.dataset.version"), lambda versions: versions != before)

    file = game / "chapters/3.md"
    shown = go_to(tab, 10)
    save("Well 305\n\nBrine.", "Well 305\n\nBitter.")
    assert "Laying out…" in tab.of("#status", "it.dataset.said")
    assert (tab.of("#number", "it.value"), drawn(tab, 10)) == ("10", shown)
    tab.press("f")
    save("Well 320\n\nBrine.", "Well 320\n\nSweet.")
    number = tab.all("img", "it.dataset.anchors.includes('well-320')").index(True) + 1
    tab.until_value("#number", str(number))
    drawn(tab, number)


def test_back_undoes_a_first_jump_a_search_and_a_change_of_view(tab):
    def back_to(number):
        tab.evaluate("() => history.back()")
        tab.until_value("#view", "rulebook.pdf")
        tab.until_value("#number", str(number))

    tab.press("o")
    tab.until("#outline a:last-child", "it.click() || true")
    assert tab.until("#outline a:last-child", "it.ariaCurrent") == "true"
    assert is_in_view(tab, "#outline a:last-child")
    back_to(1)
    go_to(tab, 9)
    tab.press("/", *"Well 310", "Enter")
    tab.until_text("#matches", "1 of 1")
    back_to(9)
    tab.choose("#view", "Blank sheet")
    tab.until_text("#status", "1 page")
    back_to(9)
