"""A player's evening: type into a sheet in a real browser, save it, and read it back."""

import base64
from pathlib import Path

import pikepdf

from browser import chromium
from sheets import field_values, make_sheet
from support import run_json, write_game

VIEWER = "document.querySelector('pdf-viewer')"
# What the viewer's "Download with your changes" asks for. The button itself opens the system's file dialog.
SAVE = f"""async () => {{
  const saved = await {VIEWER}.pluginController_.save('EDITED');
  return btoa(Array.from(new Uint8Array(saved.dataToSave), byte => String.fromCharCode(byte)).join(''));
}}"""
PAGE_ON_SCREEN = f"""() => {{
  const page = {VIEWER}.viewport.getPageScreenRect(0);
  const plugin = {VIEWER}.shadowRoot.querySelector('#plugin').getBoundingClientRect();
  return [plugin.x + page.x, plugin.y + page.y, page.width];
}}"""


class Viewer:
    def __init__(self, page, path):
        self.page, self.path = page, path
        with pikepdf.open(path) as pdf:
            self.size = [float(side) for side in pdf.pages[0].MediaBox][2:]
            self.rects = {str(field.T): [float(side) for side in field.Rect] for field in pdf.Root.AcroForm.Fields}
        page.goto(path.as_uri())
        self.frame = self.until(lambda: next((one for one in page.frames if "-extension:" in one.url), None))
        self.frame.wait_for_function(f"() => {VIEWER}?.loadState_ === 'success'")

    def until(self, condition):
        for _ in range(300):
            if result := condition():
                return result
            self.page.wait_for_timeout(100)
        raise AssertionError("the viewer did not respond")

    def click(self, name):
        x, y, width = self.frame.evaluate(PAGE_ON_SCREEN)
        left, bottom, right, top = self.rects[name]
        scale = width / self.size[0]
        self.page.mouse.click(x + scale * (left + right) / 2, y + scale * (self.size[1] - (top + bottom) / 2))

    def focus(self, name):
        """The viewer drops clicks until it has painted."""
        self.until(lambda: self.click(name) or self.frame.evaluate(f"{VIEWER}.formFieldFocus_ === 'text'"))

    def save(self, last):
        """Keys and the request to save travel by different roads, so it asks until the last field has arrived."""

        def saved():
            self.path.write_bytes(base64.b64decode(self.frame.evaluate(SAVE)))
            return field_values(self.path)[last] != "/Off"

        self.page.wait_for_timeout(500)
        self.until(saved)


def test_a_sheet_typed_into_in_chromium_calculates_and_reads_back(tmp_path):
    sheet = make_sheet(tmp_path / "sheet.pdf", "generic-2d6", "--genre", "horror", "--with", "magic")
    notes = "Owes the ferryman two coins and an apology. " * 5 + "Ask about the bell."
    with chromium() as page:
        page.set_viewport_size({"width": 1300, "height": 1200})
        viewer = Viewer(page, sheet)
        viewer.focus("name")
        for typed in ("Łucja Dvořák-Őri", "Ночной сторож", "Σοφία", "", "7", "", "−3"):
            page.keyboard.insert_text(typed)
            page.keyboard.press("Tab")
        for name, typed in {"magic": "14", "magic_current": "8", "lore_mod": "+5", "notes": notes}.items():
            viewer.click(name)
            # Ctrl+A can take effect after the text that follows it.
            page.keyboard.press("End")
            page.keyboard.press("Shift+Home")
            page.keyboard.insert_text(typed)
        viewer.click("catchphrase_used")
        viewer.save(last="catchphrase_used")

    fields = field_values(sheet)
    assert (fields["strength_mod"], fields["awareness_mod"]) == ("-2", "-7")
    assert (fields["magic_mod"], fields["magic_current_mod"]) == ("+2", "-1")
    (character,) = run_json("read", sheet)
    assert (character["name"], character["description"]) == ("Łucja Dvořák-Őri", notes)
    assert {id: value for id, value in character["values"].items() if value != ""} == {
        "concept": "Ночной сторож",
        "player": "Σοφία",
        "strength": 7,
        "awareness": -3,
        "lore_mod": 5,
        "magic": 14,
        "magic_current": 8,
        "catchphrase_used": True,
    }


ARMED = """
attributes: {Might: 1d4}
tables:
  weapons:
    columns: [Weapon, Damage, Weight]
    rows: {Staff: [1d4, 2], Sword: [1d8, 3], Great axe: [1d12, 7]}
choices:
  Gear: {show: checklist, pick: 1, from: {Rope: {load: 1}, Crowbar: {load: 2}, Anvil: {load: 9}}}
  Loadout: {show: options, from: [Light, Normal]}
fields:
  Attacks:
    rows: 3
    columns:
      Weapon: {table: weapons}
      Skilled: tick
      Hit: {formula: "might + if(skilled, 2, 0)", signed: yes}
      Damage: weapon.damage
      Weight: weapon.weight
  Healing: {boxes: 6, show: clock}
derived:
  Load: sum(attacks.weight) + sum(gear.load)
  Limit: if(loadout = "Light", 3, 5)
"""


def test_in_chromium_a_chosen_weapon_fills_its_row_and_ticks_change_a_total(tmp_path):
    sheet = make_sheet(tmp_path / "sheet.pdf", write_game(tmp_path / "game", {"game.yaml": ARMED}))
    with chromium() as page:
        page.set_viewport_size({"width": 1300, "height": 1200})
        viewer = Viewer(page, sheet)
        viewer.focus("might")
        page.keyboard.insert_text("3")
        viewer.click("attacks__2__weapon")
        for _ in range(2):
            page.keyboard.press("ArrowDown")
        for name in ("attacks__2__skilled", "gear__crowbar", "gear__anvil", "healing__1"):
            viewer.click(name)
        for name in ("loadout__normal", "loadout__light", "healing__2"):
            viewer.click(name)
        viewer.save(last="healing__2")

    fields = field_values(sheet)
    assert [fields[f"attacks__2__{column}"] for column in ("weapon", "hit", "damage")] == ["Sword", "+5", "1d8"]
    assert (fields["attacks__1__hit"], fields["load"], fields["limit"]) == ("", "14", "3")
    assert run_json("read", sheet)[0]["values"] == {
        "might": 3,
        "gear": ["Crowbar", "Anvil"],
        "loadout": "Light",
        "attacks": [{}, {"weapon": "Sword", "skilled": True}],
        "healing": 2,
    }


def test_in_chromium_a_playbook_s_parts_are_filled_in_calculate_and_read_back(tmp_path):
    sheet = make_sheet(tmp_path / "sheet.pdf", Path(__file__).parents[1] / "format-1" / "night-ferry")
    clicks = ["tide__2", "tide__minus3", "haste__swift", "scars__1", "dread__1", "listen__1", "cargo__coffin"]
    clicks += ["fares_owed__the_twins", "fares_feared__the_widow", "fares_feared__the_judge", "landings__marsh"]
    clicks += [f"oath__{stroke}" for stroke in range(1, 6)]
    with chromium() as page:
        page.set_viewport_size({"width": 1500, "height": 1200})
        viewer = Viewer(page, sheet)
        viewer.focus("hurts__grave__first")
        page.keyboard.insert_text("Drowned lungs")
        for name in clicks:
            viewer.click(name)
        viewer.save(last="oath__5")

    fields = field_values(sheet)
    assert [fields[id] for id in ("craft", "draught", "pull", "watched", "dread_max")] == ["2", "6", "-1", "X", "11"]
    values = run_json("read", sheet)[0]["values"]
    assert (values["tide"], values["oath"], values["dread"], values["cargo"]) == (-3, 5, 1, ["Coffin"])
    assert (values["fares_owed"], values["fares_feared"]) == ("The twins", "The judge")
    assert (values["landings"], values["hurts"]) == (["Home", "Marsh"], [{"name": "Grave", "first": "Drowned lungs"}])
