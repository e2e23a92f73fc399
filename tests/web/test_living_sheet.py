"""The living sheet in a browser, by itself: it calculates as Python does, loses nothing, undoes and rolls."""

import json
from pathlib import Path

import pytest

from browser import chromium
from rulepress.diagnostics import Report
from rulepress.game.geometry import geometry_of
from rulepress.game.labels import load_labels
from rulepress.rules.characters.making import as_json, party
from rulepress.theme.theme import Theme
from rulepress.web.joining import joined
from rulepress.web.packing import packed
from rulepress.web.sheet import living_sheet
from support import load_edition

FROZEN = Path(__file__).parents[1] / "format-1"
MOUNT = """
window.rolls = [];
window.sheet = modules["sheet.js"].mountSheet(document.body, modules["data.js"].game.sheet, {
  onChange: (character) => { window.last = character; },
  onRoll: (title, result) => rolls.push([title, result.dice.length, result.error]),
  placeOf: (name) => (name === "Tide" ? "tides" : null),
});
})();"""


def sheet_page(edition, rules, scripts=True):
    labels = load_labels(edition.book, Report())
    theme = Theme(edition.book.theme, edition, labels, Report(), ink_saver=False)
    html, data = living_sheet(rules, theme, labels, edition.book.language, Report())
    css = theme.css("screen", page=geometry_of(edition.book.paper, 1))
    game = f'<script type="application/json" id="game-data">{packed({"words": labels, "sheet": data})}</script>'
    script = f"<script>{joined('sheet.js').removesuffix('})();')}{MOUNT}</script>" if scripts else ""
    return f'<!doctype html><meta charset="utf-8"><style>{css}</style><div class="app">{html}</div>{game}{script}'


@pytest.fixture(scope="module")
def page():
    with chromium() as page:
        page.set_viewport_size({"width": 320, "height": 640})
        page.set_default_timeout(20_000)
        yield page


@pytest.fixture
def ferry(page):
    edition = load_edition(FROZEN / "night-ferry")
    page.set_content(sheet_page(edition, edition.rules()))
    return page


def values(page):
    return page.evaluate("sheet.character().values")


def without_hidden(character, rules):
    """What no field shows and no formula of the sheet needs is worked out again from the file."""
    kept = {id: value for id, value in character["values"].items() if id not in rules.hidden}
    return character | {"values": kept}


@pytest.mark.parametrize(
    ("game", "genre", "playbook"),
    [("night-ferry", None, None), ("low-tide", "summer", "wader"), ("salt-road", "coast", None)],
)
def test_it_works_out_what_python_does_and_gives_a_character_back_as_it_came(page, game, genre, playbook):
    edition = load_edition(FROZEN / game)
    rules = edition.rules(genre, playbook=playbook)
    page.set_content(sheet_page(edition, rules))
    for character in (json.loads(json.dumps(as_json(one))) for one in party(rules, 3, 5)):
        for recalculates in (False, True):
            assert page.evaluate("args => sheet.load(...args)", [character, recalculates]) == []
            assert without_hidden(page.evaluate("sheet.character()"), rules) == without_hidden(character, rules)
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


def test_every_part_can_be_tapped_and_each_step_undone(ferry):
    blank = values(ferry)
    for id, number in (("tide", "-3"), ("scars", "1"), ("listen", "2"), ("oath", "4"), ("oath", "4"), ("oath", "8")):
        ferry.click(f'[data-id="{id}"] [data-n="{number}"]')
    for id, entry in (("haste", "Slow"), ("haste", "Swift"), ("cargo", "Coffin"), ("fares_feared", "The judge")):
        ferry.click(f'[data-id="{id}"][value="{entry}"]')
    ferry.click('[value="Marsh"]')
    ferry.press('[data-id="dread"]', "ArrowRight")
    ferry.locator('[data-list="hold"] input').first.press_sequentially("<b>Rope")
    ferry.fill('[data-id="hurts__grave__first"]', "Cold")
    wanted = {"tide": -3, "pull": -1, "craft": 2, "oath": 8, "draught": 7, "watched": True, "haste": "Swift"}
    assert values(ferry).items() >= (wanted | {"dread": 1, "hold": ["<b>Rope"]}).items()
    assert values(ferry)["hurts"][0] == {"name": "Grave", "first": "Cold", "effect": "Cannot row"}
    assert (ferry.input_value('[data-id="dread_max"]'), ferry.evaluate("last.values")) == ("11", values(ferry))
    steps = ferry.evaluate("() => { let steps = 0; for (; sheet.canUndo(); steps++) sheet.undo(); return steps }")
    assert (steps, values(ferry), ferry.is_checked('[value="Marsh"]')) == (14, blank, False)
    ferry.evaluate("sheet.redo()")
    assert values(ferry)["tide"] == -3


def test_what_is_typed_over_a_formula_stays_until_it_gives_something_else(ferry):
    ferry.fill('[data-id="craft"]', "7")
    ferry.click('[data-id="steer"] [data-n="2"]')
    assert values(ferry)["craft"] == 7
    ferry.click('[data-id="haggle"] [data-n="1"]')
    assert values(ferry)["craft"] == 2


def test_what_these_rules_have_no_place_for_is_kept(ferry):
    hurts = [{"name": "Grave", "first": "Cold", "third": "Wet"}, {"name": "Mortal", "first": "Sunk"}]
    character = {"name": "Oda", "description": "Rows", "values": {"luck": [1], "hurts": hurts, "hold": list("abcde")}}
    assert ferry.evaluate("character => sheet.load(character)", character) == ["luck", "hurts"]
    ferry.click('[value="Swift"]')
    again = ferry.evaluate("sheet.character()")
    assert (again["description"], again["values"]["luck"], again["values"]["hold"]) == ("Rows", [1], list("abcde"))
    assert (again["values"]["hurts"][0]["third"], again["values"]["hurts"][3]) == ("Wet", hurts[1])


def test_it_rolls_with_the_character_s_numbers_and_links_to_the_rules(ferry):
    ferry.click('button:has([data-of="steer"])')
    ferry.fill('[data-list="hold"] input >> nth=0', "Hook (2d6+1)")
    ferry.click('[aria-label="Roll 2d6+1"]')
    assert ferry.evaluate("rolls") == [["Steer: Test (1)", 1, ""], ["Hold 1: 2d6+1", 2, ""]]
    assert ferry.get_attribute(".value-tide a", "href") == "#tides"


def test_without_scripts_it_has_what_is_given_and_every_entry(page):
    edition = load_edition(FROZEN / "night-ferry")
    page.set_content(sheet_page(edition, edition.rules(), scripts=False))
    assert all(words in page.inner_text(".sheet") for words in ("Nobody follows", "The twins", "Swift", "−3"))
    assert (page.is_checked('[value="Home"]'), page.input_value('[data-id="craft"]')) == (True, "1")
    assert page.locator('[data-id="steer"] .on').count() == 1
