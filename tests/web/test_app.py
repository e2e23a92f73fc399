"""The web edition as a player uses it, in the browser that TEST_BROWSER names."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tabs import eventually
from web_games import tap, visit, write_page

TRAY = ".app-tray"


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *args):
        pass


@pytest.fixture(scope="module")
def served(rulebook):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=rulebook.parent)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{rulebook.name}"
        server.shutdown()


def load_dice(tab, *shares):
    """Each die falls at this share of its faces, and the last goes on falling so."""
    tab.evaluate(
        "shares => { const own = [...shares]; window.Math.random = () => own.length > 1 ? own.shift() : own[0]; }",
        shares,
    )


def test_contents_opens_at_the_place_that_is_being_read(tab):
    tab.of("[id='book.omens']", "it.scrollIntoView()")
    tab.click(".app-tab-contents")
    assert tab.until("#view-contents [aria-current]", "it === document.activeElement && it.textContent") == "Omens"
    tab.evaluate("() => history.back()")
    tab.until("#view-contents", "it.inert")
    assert 0 <= tab.box("[id='book.omens']")["y"] < 40


@pytest.mark.parametrize(("is_served", "width"), [(False, 320), (True, 1200)])
def test_search_by_keyboard_finds_a_word_whatever_its_accents(player, rulebook, served, is_served, width):
    tab = visit(player, served if is_served else rulebook.as_uri(), width=width)
    tab.press("/")
    tab.until("[type=search]:focus")
    tab.press(*"eclair")
    tab.until_text(".app-results", "Éclair")
    assert tab.all(".app-results b") == ["Éclair", "Weather"]
    tab.press("Enter", "Enter")
    tab.until("main", "!it.inert && location.hash.includes('clair')")
    assert tab.of("#view-search", "it.inert") == (tab.evaluate("() => innerWidth") < 960)


def test_many_results_all_come_in_order(player, tmp_path):
    names = [f"Well {number}" for number in range(45)]
    page = write_page(tmp_path, {"wells.md": "# Water\n\n" + "".join(f"## {name}\n\nBrackish.\n\n" for name in names)})
    tab = visit(player, page.as_uri())
    tab.press("/")
    tab.until("[type=search]:focus")
    tab.press(*"brackish")
    eventually(lambda: tab.all(".app-results b"), lambda found: found == names[:30])
    tap(tab, ".app-results button")
    assert tab.all(".app-results b") == names


def test_filters_narrow_a_collection_and_offer_no_hidden_field(tab):
    tap(tab, "main .app-chip", "Spells")
    tab.until_text("#view-search [role=status]", "8")
    assert tab.all(".app-facets span") == ["Circle", "Orders"]
    for place, value in enumerate(["2", "Witch"]):
        select = f".app-facets label:nth-child({place + 1}) select"
        tab.of(select, f"it.value = '{value}', it.dispatchEvent(new Event('input', {{bubbles: true}}))")
    assert tab.all(".app-results b") == ["Hush", "Mire"]


def test_dice_in_the_text_show_each_die_and_go_into_the_log(tab):
    load_dice(tab, 0.99, 0.5)
    tab.of("[data-dice]", "it.focus()")
    tab.press("Enter")
    tab.until_text(TRAY, "2d6 + 1")
    assert (tab.all(f"{TRAY} .app-die"), tab.all(f"{TRAY} .app-total")) == (["6", "4"], ["11"])
    tab.reload()
    tab.click(".app-tab-dice")
    assert tab.until(".app-log .app-total", "it.textContent") == "11"


def test_a_table_of_the_rules_follows_its_nested_table(tab):
    load_dice(tab, 0.99, 0.0, 0.6)
    tap(tab, "[aria-label$=Finds]")
    tab.until_text(TRAY, "3 rubies")
    assert tab.all(f"{TRAY} .app-die") == ["6", "1", "3"]


def test_a_typed_table_follows_its_link(tab):
    load_dice(tab, 0.99, 0.0)
    tap(tab, "[aria-label$=Weather]")
    tab.until_text(TRAY, "A crow")
    assert tab.all("tr.app-found td:first-child") == ["4", "11–36"]


def test_a_named_roll_takes_its_number_and_gives_its_outcome(tab):
    tap(tab, "main a.app-chip", "Risk")
    tap(tab, ".app-named-roll [aria-label$='+1']")
    load_dice(tab, 0.5)
    tap(tab, ".app-named-roll .app-button")
    assert tab.until(f"{TRAY} .app-outcome", "it.textContent") == "Clean"
    assert tab.all(f"{TRAY} .app-total") == ["9"]
