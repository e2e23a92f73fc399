import json

import pytest

from books import prose
from support import ROOT, run


def test_a_new_game_builds_without_a_warning(tmp_path):
    game = tmp_path / "salt road"
    assert run("new", game).exit_code == 0
    assert run("build", game, "--all", "--strict", "-j1", "-o", tmp_path / "out").exit_code == 0
    players, gm = (prose(tmp_path / f"out/salt road/{edition}/rulebook.pdf") for edition in ("standard", "gm"))
    assert "In Salt Road you play" in players
    assert ["Trouble on the road" in text for text in (players, gm)] == [False, True]


def test_each_yaml_file_names_a_schema_that_is_there(tmp_path):
    assert run("new", tmp_path, "--from", "generic-2d6").exit_code == 0
    for file in tmp_path.rglob("*.yaml"):
        comment, rest = file.read_text().split("\n", 1)
        assert "properties" in json.dumps(json.loads((file.parent / comment.partition("$schema=")[2]).read_text()))
        assert rest == (ROOT / "content/generic-2d6" / file.relative_to(tmp_path)).read_text()


def test_check_repeats_its_findings_until_a_file_changes(make_game):
    game = make_game({"game.yaml": "constants: {bonus: 2}", "a.md": "{{ bonus }} [x](#gone)"})
    first, again = run("check", game), run("check", game)
    assert (again.stdout, again.stderr) == ("No errors, and 1 warning.\n", first.stderr)
    make_game({"editions/bare.yaml": "remove: [constants.bonus]"})
    assert "unknown name `bonus`" in run("check", game).stderr


def test_nothing_is_overwritten(make_game):
    game = make_game("title: Mine")
    result = run("new", game)
    assert (result.exit_code, (game / "game.yaml").read_text()) == (1, "title: Mine")
    assert "is there already" in result.stderr


@pytest.mark.parametrize("game", ["generic-2d6", "five-attributes", *sorted((ROOT / "tests/games").iterdir())])
def test_every_edition_of_the_bundled_and_sample_games_is_clean(game):
    result = run("check", game, "--strict")
    assert (result.exit_code, result.stderr) == (0, "")
