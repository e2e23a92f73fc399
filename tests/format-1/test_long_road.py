"""Advancement, life paths and the steps of making a character must mean this for good. Add, but never change."""

import json
import shlex
from pathlib import Path

import pytest

from support import run, run_json

HERE = Path(__file__).parent
RESULTS = json.loads((HERE / "long-road-results.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("command", RESULTS)
def test_a_command_gives_what_it_always_gave(command, monkeypatch):
    monkeypatch.chdir(HERE)
    assert run_json(*shlex.split(command)) == RESULTS[command]


def test_a_stored_character_keeps_the_rules():
    assert run("check", HERE / "long-road", "--character", HERE / "long-road-mage.yaml", "--strict").exit_code == 0
