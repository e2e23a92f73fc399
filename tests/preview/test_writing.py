"""Changing a game while the preview shows it, in a real browser."""

import json
import shutil
from urllib.parse import urlsplit
from urllib.request import urlopen

import pytest

from books import filler, picture, prose
from browser import serving
from support import run, write_game
from tabs import browser_tab, drawn, eventually, find, go_to, open_afresh

RULES = "title: Salt\npaper: a5\npregens: 1\nbook_sheets: no\nattributes: {Grit: {roll: 3d6}}\n"


def chapter(title, words=20):
    return f"---\nnew_page: yes\n---\n# {title}\n\n{filler(words)}"


FILES = {"game.yaml": RULES, "chapters/b.md": chapter("Bee"), "chapters/c.md": chapter("Sea")}


@pytest.fixture(scope="module")
def any_tab():
    with browser_tab() as tab:
        yield tab


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    game = write_game(tmp_path_factory.mktemp("short") / "salt", FILES)
    with serving(game) as url:
        yield game, url


@pytest.fixture
def game(served):
    for path in served[0].iterdir():
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    return write_game(served[0], FILES)


@pytest.fixture
def tab(any_tab, served, game):
    open_afresh(any_tab, served[1])
    any_tab.until_text("#status", "4 pages")
    any_tab.until_text("#show-problems", "No problems")
    return any_tab


def download(tab):
    answer = urlopen(tab.of("#pdf", "it.href"))
    return answer.headers.get_filename(), prose(answer.read())


def test_a_game_that_is_broken_at_the_start_is_mended_edited_and_broken_again(any_tab, make_game):
    tab, game = any_tab, make_game(FILES | {"game.yaml": RULES + "titel: <b>Salt</b>\n"})
    with serving(game) as url:
        open_afresh(tab, url)
        told = tab.until_text("[role=alert]", "game.yaml:6: error: unknown key `titel`")
        assert "titel: <b>Salt</b>" in told and "Did you mean `title`?" in told
        assert tab.of("[role=alert] a", "it.href").endswith("/game/game.yaml:6")

        make_game({"game.yaml": RULES})
        tab.until_text("#status", "4 pages")
        assert tab.of("#problems", "it.hidden")
        old = go_to(tab, 4)
        looks = urlopen(tab.of("[alt='Page 4']", "it.src")).read()
        make_game({"chapters/c.md": chapter("Sea", 90)})
        drawn(tab, 4, old)
        assert urlopen(tab.of("[alt='Page 4']", "it.src")).read() != looks

        top = tab.box("[data-anchors*='c.sea']")["top"]
        make_game({"chapters/a.md": chapter("Ay")})
        tab.until_text("#status", "5 pages")
        assert tab.box("[data-anchors*='c.sea']")["top"] == pytest.approx(top, abs=2)

        edited = drawn(tab, 5)
        make_game({"game.yaml": RULES + "colums: 2"})
        tab.until_text("[role=alert]", "unknown key `colums`")
        assert drawn(tab, 5) == edited
        tab.resize(520, 600)
        uncovered = """{ const box = it.getBoundingClientRect();
            return it.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2)) }"""
        eventually(lambda: tab.all("main, :is(header, footer) :is(a, button, select, input)", uncovered), all)
        tab.click("#close-problems")
        assert tab.of("#problems", "it.hidden") and tab.of("#show-problems", "it.textContent") == "1 error"


def test_pages_scrolled_to_while_serve_was_stopped_come_when_it_starts_again_and_no_file_is_written(any_tab, make_game):
    def files():
        return {path: path.stat().st_mtime_ns for path in [game, *game.rglob("*")]}

    tab, game = any_tab, make_game({"a.md": chapter("Ay"), "b.md": chapter("Bee"), "c.md": chapter("Sea")})
    before = files()
    with serving(game) as url:
        open_afresh(tab, url)
        drawn(tab, 1)
    tab.until_text("#status", "rulepress serve has stopped")
    tab.press("g", "5", "Enter")
    assert not tab.of("[alt='Page 5']", "it.src")
    with serving(game, urlsplit(url).port):
        drawn(tab, 5)
        tab.until("#show-problems[aria-busy=false]")
    assert files() == before


def test_the_panel_keeps_all_that_build_would_say_until_it_is_mended(tab, game, tmp_path):
    write_game(game, {"theme/book.css": "h1{colr:red}", "theme/sheet.css": "h1{wdth:1px}"})
    tab.press("e")
    tab.until_text("#warnings", "colr")
    write_game(game, {"chapters/b.md": chapter("Bee") + " \u0378"})
    assert "colr" in tab.until_text("#warnings", "no font has the character U+0378")
    tab.until_text("#warnings", "theme/sheet.css:1: warning")
    built = run("build", game, "-o", tmp_path, "-j", 1).stderr
    told = [line.partition(": warning: ")[2] for line in built.splitlines() if ": warning: " in line]
    assert len(told) == len(tab.all("#warnings pre")) == 3
    assert all(message in tab.of("#warnings", "it.innerText") for message in told)
    shutil.rmtree(game / "theme")
    tab.until_text("#show-problems", "1 warning")


def test_editions_and_views_follow_each_other(tab, game):
    genres = {f"genres/{name}.yaml": f"title: {name.title()}" for name in ("horror", "heroes")}
    write_game(game, genres | {"editions/capes.yaml": "title: Capes\ngenres: [heroes]"})
    tab.choose("#view", "Horror: pre-rolled party")
    drawn(tab, 1)
    tab.choose("#edition", "capes")
    assert download(tab)[0] == "salt-capes-heroes-pregens.pdf"
    tab.until_value("#view", "sheets/heroes-pregens.pdf")
    drawn(tab, 1)
    assert not tab.all("#errors pre")

    tab.choose("#view", "Rulebook")
    tab.choose("#edition", "standard")
    drawn(tab, 1)
    tab.choose("#edition", "capes")
    name, text = download(tab)
    assert name == "salt-capes-rulebook.pdf" and "capes" in text.lower()

    drawn(tab, 1)
    (game / "editions/capes.yaml").rename(game / "editions/masks.yaml")
    tab.until_value("#edition", "masks")
    assert tab.all("#edition option") == ["standard", "masks"]
    assert not tab.all("#errors pre")


def test_a_folder_with_a_dot_in_its_name_is_moved_in_and_out(tab, game, tmp_path):
    outside = write_game(tmp_path / "3. Bestiary", {"rat.md": chapter("Rat")})
    inside = outside.rename(game / "chapters/3. Bestiary")
    tab.until_text("#status", "5 pages")
    inside.rename(outside)
    tab.until_text("#status", "4 pages")


def test_cards_handouts_playbooks_and_kinds_are_views_and_data_renews_them(tab, game):
    more = "collections: {Spells: spells.csv}\ncards: {Spells: {collection: spells}}\nhandouts: [moves.md]\n"
    files = {"game.yaml": RULES + more, "spells.csv": "Name,Text\nRust,Iron crumbles.\n", "moves.md": "# Moves\n\nRun."}
    files |= {"playbooks/thief.yaml": "title: Thief", "kinds/crew.yaml": "title: Crew\nattributes: {Heat: {roll: d6}}"}
    write_game(game, files)
    for title, printed in {"Thief: blank sheet": "grit", "Crew: blank sheet": "heat", "Handout: Moves": "run."}.items():
        tab.choose("#view", title)
        drawn(tab, 1)
        assert printed in download(tab)[1].lower()
    tab.choose("#view", "Cards: Spells")
    old = drawn(tab, 1)
    write_game(game, {"spells.csv": "Name,Text\nRust,Steel flakes.\n"})
    drawn(tab, 1, old)
    assert "Steel flakes." in download(tab)[1]


def test_dragging_over_artwork_gives_the_rectangle_to_paste(tab, game):
    rules = RULES + "sheet: {artwork: [art.png, art.png], place: {grit: [5, 5, 9, 9]}}"
    write_game(game, {"game.yaml": rules, "art.png": picture((148, 210))})
    tab.choose("#view", "Blank sheet")
    tab.until(".artwork .page")
    assert tab.box(".field")["width"] / tab.box(".page")["width"] == pytest.approx(9 / 148, abs=0.01)
    tab.drag(tab.spot(".page", 60 / 148, 50 / 210), tab.spot(".page", 20 / 148, 40 / 210))
    assert json.loads(tab.until("#told code", "it.textContent")) == pytest.approx([20, 40, 40, 10], abs=0.3)
    go_to(tab, 2)
    tab.press("c", *["Shift+ArrowRight"] * 3, *["Shift+ArrowDown"] * 2, "Enter")
    assert tab.of("#told code", "it.textContent").endswith(", 3, 2], page: 2}")
    assert tab.of(":focus", "it.textContent") == "Copy"


def test_the_place_follows_a_heading_in_the_middle_of_a_page(tab, make_game):
    def text(before):
        return "# Rules\n\n" + "".join(
            f"## {title}\n\nWords.\n\n" for title in [*before, "Fights", *"abcdefghijklmnopqrst"]
        )

    with serving(make_game({"game.yaml": RULES, "a.md": text(["Luck", "Rest"])}, "other")) as url:
        open_afresh(tab, url)
        drawn(tab, 1)
        tab.press("o")
        tab.until("#outline", "[...it.children].find(line => line.text === 'Fights')?.click() ?? it.children.length")
        tab.until_text("#outline [aria-current]", "Fights")
        number = tab.of("#number", "it.value")
        make_game({"a.md": text([f"New {number}" for number in range(35)])}, "other")
        tab.until("#number", f"it.value > {number}")
        tab.until("#outline", "it.children.length > 50")
        assert tab.of("#outline [aria-current]", "it.text") == "Fights"


def test_a_view_has_its_whole_name_and_a_link_does_not_outlive_its_path(tab, game):
    name = "gm-screen-for-the-long-road-past-the-wells.md"
    write_game(game, {"game.yaml": f"{RULES}handouts: [{name}]\n", name: "Run.", "chapters/a.md": "# A\n\nSaffron."})
    title = "Handout: GM Screen for the Long Road Past the Wells"
    tab.choose("#view", title)
    drawn(tab, 1)
    needed = "(it.style.maxWidth = 'none', it.getBoundingClientRect().width)"
    assert tab.box("#view")["width"] == pytest.approx(tab.of("#view", needed), abs=1)

    tab.choose("#view", "Rulebook")
    drawn(tab, 1)
    find(tab, "saffron")
    tab.click("mark.current")
    tab.until_text("#told a", "chapters/a.md:3")
    tab.of("#told a", "it.dataset.path = 'C:/My game/a.md'")
    tab.choose("#editor", "Cursor")
    assert tab.of("#told a", "it.href") == "cursor://file/C:/My%20game/a.md:3"
    tab.choose("#editor", "Zed")
    assert tab.of("#told a", "it.href") == "zed://fileC%3A/My%20game/a.md:3"

    (game / "chapters").rename(game / "text")
    eventually(lambda: not tab.all("#told a"))
