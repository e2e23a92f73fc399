"""Marks, shared budgets, tables as entries and directives must mean this for good. Add, but never change.

toll-bridge-web.json is a character as the web edition saved it in Chromium.
"""

import json
from pathlib import Path

from books import prose
from sheets import field_values, make_sheet
from support import run, run_json

HERE = Path(__file__).parent
GAME, SAVED = HERE / "toll-bridge", HERE / "toll-bridge-web.json"


def test_a_seed_gives_the_characters_that_it_always_gave():
    rolled = json.loads((HERE / "toll-bridge-results.json").read_text(encoding="utf-8"))
    assert run_json("roll", GAME, "-n", 3, "--seed", 1, "--set", "level=2") == rolled


def test_the_players_book_prints_what_it_did(tmp_path):
    result = run("build", GAME, "-e", "players", "--only", "rulebook", "--strict", "-j", 1, "-o", tmp_path)
    assert result.exit_code == 0, result.stderr
    text = prose(tmp_path / "toll-bridge/players/rulebook.pdf")
    wanted = ["Traveller Pence Drover 2", "Pedlar Pays 3 at the bar", "Pedlar owes 3", "1 Hooves 3 Wheels"]
    wanted += ["Chain Price 3, Sort Iron Mallet Price 2", "Iron Chain Hook Wood Pole Mallet", "Span 40"]
    wanted += ["2–3 A share of the tolls", "Level 2", "Post Towers", "Trusted The miller", "Planks", "0302"]
    assert [words for words in wanted if words not in text] == []
    assert "Haggle" not in text


def test_a_character_saved_from_the_web_keeps_the_rules_and_prints(tmp_path):
    assert run("check", GAME, "--character", SAVED, "--strict").stdout == "Ansa keeps the rules.\n"
    sheet = make_sheet(tmp_path / "sheet.pdf", GAME, "--character", SAVED)
    wanted = {"name": "Ansa", "post": "Tower", "count_double": "2", "signal": "3", "repairs__deck__tools": "Chain"}
    wanted |= {"regulars_friend__the_reeve": "/Yes", "regulars_debtor__the_reeve": "/Off"}
    assert field_values(sheet).items() >= wanted.items()
    assert "Rail" not in prose(sheet)
    assert run_json("read", sheet)[0]["values"]["regulars_debtor"] == ["The miller", "The smith"]
