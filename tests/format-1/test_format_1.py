"""Files of format 1 must give these results for good. Add to this folder, but never change what is here.

filled.pdf is the Ferrywoman's sheet after a player typed in it.
"""

import json
import shlex
from pathlib import Path

import pytest

from sheets import field_values, make_sheet, page_texts
from support import run, run_json, write_game

HERE = Path(__file__).parent
GAME = HERE / "salt-road"
RESULTS = json.loads((HERE / "results.json").read_text(encoding="utf-8"))


def test_every_edition_is_sound():
    assert run("check", GAME, "--strict").exit_code == 0


@pytest.mark.parametrize("command", RESULTS)
def test_a_command_gives_what_it_always_gave(command, monkeypatch):
    monkeypatch.chdir(HERE)
    assert run_json(*shlex.split(command)) == RESULTS[command]


def test_the_character_file_and_the_filled_sheet_print_as_they_did(tmp_path):
    played = write_game(tmp_path, {"played.yaml": run("read", HERE / "filled.pdf").stdout}) / "played.yaml"
    files = "--character", played, "--character", GAME / "characters" / "ferrywoman.yaml"
    fields = field_values(make_sheet(tmp_path / "sheet.pdf", GAME, *files, "--seed", 1))
    filled = field_values(HERE / "filled.pdf")
    assert {name: fields[f"c1__{name}"] for name in filled} == filled
    assert [fields[f"c2__{name}"] for name in ("grit_mod", "luck", "pace", "pack__2")] == ["+2", "", "5.75", "Lantern"]


def test_an_edition_changes_the_words_of_the_book(tmp_path):
    assert run("build", GAME, "-e", "night-shift", "--only", "rulebook", "--strict", "-o", tmp_path).exit_code == 0
    text = " ".join(page_texts(tmp_path / "salt-road" / "night-shift" / "rulebook.pdf"))
    for words in ("gives +3", "does 1d6", "15 of the silver mark", "carries 18 lb", "2d6 for Thirst", "1.10"):
        assert words in text
