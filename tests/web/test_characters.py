"""Characters in the web edition, in the browser that TEST_BROWSER names."""

import json

import pytest

from support import ROOT, run, run_json
from tabs import eventually
from web_games import tap, visit, write_page

NOTICE, MOTTO = ".app-notice", "#view-characters [data-id=motto]"
OPEN_FILE = """text => {
    const input = document.querySelector("[type=file]"), files = new DataTransfer();
    files.items.add(new File([text], "a.json"));
    input.files = files.files;
    input.dispatchEvent(new Event("change"));
}"""
CATCH_DOWNLOADS = """() => {
    window.URL.createObjectURL = blob => (blob.text().then(text => (document.body.dataset.saved = text)), "#");
    window.HTMLAnchorElement.prototype.click = () => {};
}"""
ADA = {"name": "Ada", "genre": None, "options": [], "values": {"grit": 9, "motto": "Onward"}}


def stored(tab):
    """By their keys."""
    texts = tab.evaluate("() => Object.entries(localStorage).filter(([key]) => key.startsWith('rulepress:'))")
    return {key: json.loads(text) for key, text in texts}


def mottoes(tab):
    return sorted(record["character"]["values"]["motto"] for record in stored(tab).values())


def open_file(tab, text):
    tab.evaluate("() => { location.hash = '#/characters' }")
    tab.until("[type=file]")
    tab.evaluate(OPEN_FILE, text)


def open_ada(tab):
    open_file(tab, json.dumps([ADA]))
    tab.until_value(MOTTO, "Onward")
    return next(iter(stored(tab).items()))


def write_motto(tab, text):
    tab.of(MOTTO, f"it.value = {json.dumps(text)}, it.dispatchEvent(new Event('input', {{bubbles: true}}))")


def saved(tab):
    tab.evaluate(CATCH_DOWNLOADS)
    tap(tab, "#view-characters .app-button", "Save to a file")
    return tab.until("body", "it.dataset.saved")


def assert_legal(rulebook, text):
    (file := rulebook.parent / "hero.json").write_text(text)
    checked = run("check", rulebook.parent / "salt", "--character", file)
    assert checked.exit_code == 0, checked.stderr


def test_the_builder_says_why_an_option_is_closed_and_its_character_is_legal_at_each_level(tab, rulebook):
    tap(tab, ".app-start a")
    tap(tab, "[data-key=chance]", "3d6")
    assert len(tab.all(".app-fallen .app-die")) == 3
    tap(tab, "button.app-option", "Priest")
    tap(tab, ".app-builder [aria-label=Back]")
    tap(tab, "button.app-option", "Witch")
    assert "Needs: " in next(text for text in tab.all(".app-closed") if "Balm" in text)
    assert "It stills." in next(text for text in tab.all("button.app-option") if "Hush" in text)
    tap(tab, "button.app-option", "Hush")
    so_far = tab.all(".app-summary dd")
    tab.reload()
    assert eventually(lambda: tab.all(".app-summary dd")) == so_far
    tap(tab, "button.app-option", "Mire")
    tab.of(".app-builder input", "it.focus()")
    tab.press(*"Ada", "Enter")
    tab.until(MOTTO)
    tap(tab, "[aria-label=More]")
    tap(tab, ".app-menu button", "Advance")
    tap(tab, "button.app-option", "Knot")
    tap(tab, ".app-builder form button")
    tab.until(MOTTO)
    tab.until_text(NOTICE, "has advanced")
    write_motto(tab, "No undoing now")
    assert tab.all(NOTICE) == []
    [ada] = json.loads(text := saved(tab))
    assert (ada["name"], ada["values"]["level"], set(ada["values"]["known"])) == ("Ada", 2, {"Hush", "Mire", "Knot"})
    assert_legal(rulebook, text)


def test_the_builder_tells_of_a_broken_condition_at_once_and_names_each_roll(tab, tmp_path):
    rules = """
        attributes: {Grit: {roll: 1d2}}
        require: [grit >= 2]
        fields: {Terms: {type: number, start: 0}, Damage: {type: die, given: d4}}
        choices: {Events: {pick: 0, from: [Storm, Wreck, Duel]}}
        advancement: {terms: {while: terms <= grit and 2d6 >= 2, each: {events: {pick: 1}}}}
        rolls: {strike: {roll: roll(damage)}}
        """
    visit(tab, write_page(tmp_path, {"game.yaml": rules, "book.md": "# A"}).as_uri(), "#/dice")
    assert tab.until(".app-named-roll select", "it.selectedOptions[0].text") == "d4"
    tab.evaluate("() => { window.Math.random = () => 0; location.hash = '#/characters/new' }")
    tap(tab, "[data-key=chance]", "d2")
    tab.until_text(".app-unmet", "Grit")
    assert tab.all(".app-fallen small") == ["Grit", "Terms"]
    assert tab.all(".app-fallen .app-total") == ["1", "Yes"]


def test_one_tap_makes_a_legal_character(tab, rulebook):
    tap(tab, ".app-start button")
    tab.until(MOTTO)
    assert_legal(rulebook, saved(tab))


def test_a_rolled_character_comes_back_as_it_went_in(tab, rulebook):
    rolled = run_json("roll", rulebook.parent / "salt", "--seed", 1)
    open_file(tab, json.dumps(rolled))
    tab.until(MOTTO)
    write_motto(tab, "x")
    tap(tab, "[aria-label=Undo]")
    assert json.loads(saved(tab)) == rolled


def test_a_link_carries_a_character_and_its_text_stays_text(tab, player):
    open_ada(tab)
    write_motto(tab, motto := "<img src=x onerror=alert(1)> Łucja")
    tap(tab, "#view-characters .app-button", "link")
    link = tab.until("input[readonly][value*='/link/']", "it.value")
    tab.evaluate("() => localStorage.clear()")
    visit(player, link).until_value(MOTTO, motto)
    assert tab.all("#view-characters img") == []
    visit(player, link[:-9]).until_text(NOTICE, "damaged")
    assert mottoes(tab) == [motto]


@pytest.mark.parametrize("text", ['[{"name": "Ada", "val', json.dumps([ADA, 3])])
def test_a_damaged_file_changes_nothing(tab, text):
    open_file(tab, text)
    tab.until_text(NOTICE, "Nothing was changed")
    assert stored(tab) == {}


def test_a_full_store_loses_nothing(tab):
    open_ada(tab)
    tab.evaluate(
        "() => { window.Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') } }"
    )
    write_motto(tab, "Later")
    tab.until_text(NOTICE, "full or switched off")
    assert json.loads(saved(tab))[0]["values"]["motto"] == "Later"


def test_two_tabs_follow_each_other_and_keep_both_sides_of_a_clash(tab):
    key, record = open_ada(tab)

    def write_elsewhere(motto):
        record["character"]["values"]["motto"] = motto
        tab.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, json.dumps(record)])

    write_elsewhere("Heard")
    tab.evaluate("key => dispatchEvent(new StorageEvent('storage', {key, newValue: localStorage.getItem(key)}))", key)
    tab.until_value(MOTTO, "Heard")
    write_elsewhere("Unheard")
    write_motto(tab, "Mine")
    eventually(lambda: "Both versions" in "".join(tab.all(NOTICE)))
    assert mottoes(tab) == ["Mine", "Unheard"]


def test_another_version_and_a_damaged_store_lose_nothing(tab):
    key, record = open_ada(tab)
    record["version"] = "0.9"
    record["character"]["values"] |= {"luck": 4, "carry": 1}
    tab.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, json.dumps(record)])
    tab.evaluate("key => localStorage.setItem(key + 'x', '{\"character\": {\"na')", key)
    tab.reload()
    tab.until_text("#view-characters", "version 0.9")
    assert {"luck": 4, "carry": 18}.items() <= json.loads(saved(tab))[0]["values"].items()
    tap(tab, ".app-toolbar [aria-label=Characters]")
    tab.until_text("#view-characters", "Damaged")


def test_deleting_can_be_undone(tab):
    open_ada(tab)
    tap(tab, "[aria-label=More]")
    tap(tab, ".app-menu button", "Delete")
    assert stored(tab) == {}
    tap(tab, f"{NOTICE} .app-button", "Undo")
    assert mottoes(tab) == ["Onward"]


def test_a_link_and_a_stored_character_of_format_1_still_open(tab, rulebook):
    frozen = json.loads((ROOT / "tests/format-1/web-characters.json").read_text())
    tab.evaluate("items => Object.entries(items).forEach(item => localStorage.setItem(...item))", frozen["storage"])
    visit(tab, rulebook.as_uri(), frozen["link"]).until_value(MOTTO, "Onward")
    tap(tab, ".app-toolbar [aria-label=Characters]")
    assert eventually(lambda: tab.all(".app-person b")) == ["Łucja", "Bo"]


def test_the_builder_keeps_the_written_order_and_offers_no_list_for_what_is_rolled(tab, tmp_path):
    rules = """
        tables: {Signs: {roll: d2, rows: {1: Fox, 2: Crow}}}
        choices:
          Sign: {table: signs}
          Totem: {table: signs, menu: yes}
          Charm: {collection: charms}
          Load: [Light, Heavy]
        attributes: {Grit: {roll: 1d6}}
        derived: {Carry: 'grit + (load = "Heavy")'}
        collections:
          Charms:
            entries: {Knot: {range: Near, text: It binds.}}
            layout: "### {{ name }}\\nRange {{ range }}\\n\\n{{ text }}"
        """
    visit(tab, write_page(tmp_path, {"game.yaml": rules, "book.md": "# A\n\n::entries charms"}).as_uri())
    tab.evaluate("() => { location.hash = '#/characters/new' }")
    steps = {"Sign": [], "Totem": ["Fox", "Crow"], "Charm": ["KnotRange Near · It binds."], "Load": ["Light", "Heavy"]}
    for title, options in (steps | {"Grit": []}).items():
        tab.until_text(".app-builder h3.app-title", title)
        assert tab.all("button.app-option") == options
        tap(tab, "[data-key=chance]")


def test_a_sheet_jumps_to_its_sections_and_has_its_portrait_and_its_entries_tracks(tab, tmp_path):
    rules = """
        collections: {Allies: {fields: {health: track}, entries: {Hawk: {health: 3}}}}
        choices: {Friends: {collection: allies, show: checklist}}
        fields:
          Face: {type: picture, given: face.svg}
          True face: {type: picture, given: secret.svg}
          Motto:
          Pack: {slots: 20, show: grid}
          Scars: {slots: 20, show: grid}
        sheet: {hide: [true_face]}
        """
    face = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><circle r="20"/></svg>'
    files = {"game.yaml": rules, "book.md": "# A", "face.svg": face, "secret.svg": face.replace("circle", "rect")}
    page = write_page(tmp_path, files)
    assert page.read_text().partition('id="game-data"')[2].count("data:image/svg+xml;base64") == 1
    open_ada(visit(tab, page.as_uri()))
    assert tab.until("#view-characters .sheet-frame img", "it.naturalWidth") == 40
    tap(tab, "#view-characters .sheet-own-track [data-n='2']")
    assert json.loads(saved(tab))[0]["values"]["friends_hawk_health"] == 2
    tap(tab, ".app-toolbar [aria-label=Contents]")
    tap(tab, ".app-toolbar .app-menu button", "Scars")
    assert 45 < tab.of("#view-characters .section-scars h3", "it.getBoundingClientRect().top") < 80
