"""Meters, strokes, marks, linked boxes, tiles and spans must mean this for good. Add, but never change.

night-ferry.pdf is its blank sheet after it was filled in in Chromium.
"""

from pathlib import Path

from support import run_json

HERE = Path(__file__).parent


def test_the_filled_sheet_reads_as_it_did():
    assert run_json("read", HERE / "night-ferry.pdf")[0]["values"] == {
        "haste": "Swift",
        "steer": 1,
        "listen": 1,
        "haggle": 0,
        "tide": -3,
        "scars": 1,
        "dread": 1,
        "oath": 5,
        "cargo": ["Coffin"],
        "fares_owed": "The twins",
        "fares_feared": "The judge",
        "landings": ["Home", "Marsh"],
        "hold": "",
        "hurts": [{"name": "Grave", "first": "Drowned lungs"}],
    }
