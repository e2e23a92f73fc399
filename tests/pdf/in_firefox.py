"""A sheet is typed into in Firefox, saved and read back. `make firefox` runs this."""

import base64

from sheets import make_sheet
from support import run_json, write_game
from tabs import firefox_tab

RULES = """
    attributes: {Grit: {roll: 3d6}}
    derived: {Carry: grit * 2, Tithe: coin / 10, Limit: 'if(pace = "Light", 3, 5)'}
    choices: {Pace: {show: options, from: [Light, Heavy]}}
    fields:
      Name: {type: text}
      Coin: {type: number}
      Stress: {type: track, boxes: 3}
    """
# What the viewer's Save button asks for. The button itself opens the system's file dialog.
SAVE = "async () => (await window.PDFViewerApplication.pdfDocument.saveDocument()).toBase64()"


def test_a_sheet_typed_into_in_firefox_calculates_and_reads_back(tmp_path):
    game = write_game(tmp_path / "game", {"game.yaml": RULES})
    sheet = make_sheet(tmp_path / "sheet.pdf", game)
    with firefox_tab() as tab:
        tab.resize(1200, 1200)
        tab.goto(sheet.as_uri())
        tab.until("[name=grit]", "window.PDFViewerApplication.pdfScriptingManager.ready")
        for name, typed in {"name": "Łucja Dvořák", "grit": "7", "coin": "2,500"}.items():
            tab.click(f"[name={name}]")
            tab.press(*typed, "Tab")
        tab.until_value("[name=carry]", "14")
        tab.until_value("[name=tithe]", "250")
        tab.click("[name^=stress]")
        tab.until("[name^=stress]", "it.checked")
        tab.click("[name=pace__heavy]")
        tab.until_value("[name=limit]", "5")
        tab.click("[name=pace__light]")
        tab.until("[name=pace__heavy]", "!it.checked")
        tab.until_value("[name=limit]", "3")
        sheet.write_bytes(base64.b64decode(tab.evaluate(SAVE)))
    [character] = run_json("read", sheet)
    assert character["name"] == "Łucja Dvořák"
    assert {"grit": 7, "coin": 2500, "stress": 1, "pace": "Light"}.items() <= character["values"].items()
