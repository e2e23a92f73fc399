"""Collections, playbooks, parts of sheets, cards, art and printers must mean this for good. Add, but never change.

low-tide-wader.pdf and low-tide-boat.pdf are sheets after a player typed in them.
"""

import json
import shlex
from pathlib import Path

import pytest

from books import prose
from sheets import field_places, field_values, make_sheet, page_sizes
from support import run, run_json, write_game

HERE = Path(__file__).parent
GAME = HERE / "low-tide"
RESULTS = json.loads((HERE / "low-tide-results.json").read_text(encoding="utf-8"))


def built(out, *args):
    result = run("build", GAME, *args, "--strict", "-j", 1, "-o", out)
    assert result.exit_code == 0, result.stderr
    return {path.stem: path for path in out.rglob("*.pdf")}


def test_every_edition_is_sound():
    assert run("check", GAME, "--strict").exit_code == 0


@pytest.mark.parametrize("command", RESULTS)
def test_a_command_gives_what_it_always_gave(command, monkeypatch):
    monkeypatch.chdir(HERE)
    assert run_json(*shlex.split(command)) == RESULTS[command]


@pytest.mark.parametrize("sheet", ["low-tide-wader.pdf", "low-tide-boat.pdf"])
def test_a_filled_sheet_is_printed_again_as_it_was(sheet, tmp_path):
    played = write_game(tmp_path, {"played.yaml": run("read", HERE / sheet).stdout}) / "played.yaml"
    again = make_sheet(tmp_path / "sheet.pdf", GAME, "--character", played, "--seed", 1)
    assert field_values(again).items() >= field_values(HERE / sheet).items()


def test_fields_stay_where_they_were_put_on_the_artwork(tmp_path):
    places = field_places(make_sheet(tmp_path / "boat.pdf", GAME, "--genre", "summer", "--kind", "boat"))
    for name, place in field_places(HERE / "low-tide-boat.pdf").items():
        assert places[name] == pytest.approx(place, abs=0.2)


def test_the_book_prints_its_entries_as_the_edition_has_them(tmp_path):
    text = prose(built(tmp_path, "-e", "keeper", "--only", "rulebook")["rulebook"])
    wanted = ["drags all in it 10 paces", "Reach 1,5", "smells iron at 120 feet", "Razor Clam", "Bell Wight"]
    wanted += ["an hour before the water turns", "A gaff does 1d8", "Wren has 10 Health", "978-0-306-40615-7"]
    assert [words for words in wanted if words not in text] == []
    assert "Pilot" not in text


def test_the_decks_and_the_handout_have_their_words(tmp_path):
    files = built(tmp_path, "--only", "cards", "--only", "handouts")
    texts = {name: prose(path) for name, path in files.items()}
    wanted = {"shanties": "Lantern Fish", "wares": "Sells for 5 shillings", "storms": "The bell sounds"}
    wanted |= {"knots": "It holds a swimmer", "jobs": "Bring up the bell", "screen": "Roll 2d6 when"}
    assert [name for name, words in wanted.items() if words not in texts[name]] == []
    assert "drags" not in texts["shanties"]
    assert page_sizes(files["screen"]) == [(210, 148)]
