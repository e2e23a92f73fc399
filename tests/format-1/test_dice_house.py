"""A frozen game with pools, faces, cards and outcomes. Its seeded characters and its odds never change."""

import json
from pathlib import Path

from support import run_json

HERE = Path(__file__).parent
GAME = HERE / "dice-house"


def test_its_characters_and_odds_are_as_they_were():
    results = {
        "characters": [one["values"] for one in run_json("roll", GAME, "--seed", 1, "-n", 4)],
        "odds": run_json("odds", "action(2)", "--game", GAME),
    }

    assert results == json.loads((HERE / "dice-house-results.json").read_text(encoding="utf-8"))
