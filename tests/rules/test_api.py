import subprocess
import sys
from fractions import Fraction

import jsonschema
import pytest
import yaml

import rulepress
from rulepress.schema.editors import json_schemas
from support import ROOT, SAMPLE_GAMES, run, run_json

KINDS = {"genres": "genre", "options": "option", "editions": "edition", "characters": "character"}


def test_the_api_rolls_as_the_command_does():
    game = rulepress.load("generic-2d6")
    printed = run_json(
        "roll", "generic-2d6", "--genre", "horror", "--with", "magic", "-n", 2, "--seed", 4, "--set", "lore=9"
    )

    assert game.roll("horror", ["magic"], count=2, seed=4, given={"lore": 9}) == printed
    assert game.odds("strength", "horror", edition="cinematic").mean == Fraction(15869, 1296)


def test_the_api_raises_faults_with_their_places(make_game):
    with pytest.raises(rulepress.RulepressError) as raised:
        rulepress.load(make_game("title: A\npaper: a9"))

    assert [problem.at.line for problem in raised.value.problems] == [2]


def test_the_api_builds(make_game, tmp_path):
    game = rulepress.load(make_game({"one.md": "# One\n\nSome words."}))

    assert [path.read_bytes()[:5] for path in game.build(tmp_path / "out")] == [b"%PDF-"]


def test_odds_as_a_chart_and_as_json():
    assert ["3", "50.00%", "1/2", "75.00%", "█" * 32] in [
        line.split() for line in run("odds", "2d2").stdout.splitlines()
    ]
    assert run_json("odds", "-1", "+", "d2") == {
        "mean": "1/2",
        "outcomes": [{"value": 0, "probability": "1/2"}, {"value": 1, "probability": "1/2"}],
    }


@pytest.mark.parametrize(
    "args", [["rol"], ["roll", "--set", "grit"], ["roll", "-n", "0"], ["odds", "d6", "--jsn"], ["diff", "a"]]
)
def test_wrong_usage_exits_with_2(args):
    assert run(*args).exit_code == 2


def test_ctrl_c_shows_no_traceback(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("rulepress.rules.characters.making.mixed_party", interrupt)
    result = run("roll", "five-attributes")

    assert (result.exit_code, result.stderr.strip()) == (130, "Stopped.")


def test_a_closed_pipe_is_quiet_and_roll_loads_no_typesetting():
    program = (
        "import sys; sys.modules['weasyprint'] = sys.modules['jinja2'] = None; from rulepress.cli import main; main()"
    )
    command = [sys.executable, "-c", program, "roll", "five-attributes", "-n", "200"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_every_bundled_file_fits_its_schema():
    validators = {kind: jsonschema.Draft202012Validator(schema) for kind, schema in json_schemas().items()}
    for file in [*(ROOT / "content").rglob("*.yaml"), *SAMPLE_GAMES.rglob("*.yaml")]:
        if kind := "game" if file.stem == "game" else KINDS.get(file.parent.name):
            validators[kind].validate(yaml.safe_load(file.read_text(encoding="utf-8")))


def test_schemas_refuse_slips_and_explain_keys():
    schema = json_schemas()["game"]
    validator = jsonschema.Draft202012Validator(schema)
    validator.check_schema(schema)

    assert validator.is_valid({"attributes": ["A", {"B": "3d6"}], "choices": {"C": ["x"]}, "sheet": None})
    assert not any(map(validator.is_valid, [{"titel": "A"}, {"attributes": {"A": {"rol": 1}}}, {"columns": 9}]))
    assert all(key["description"] for key in schema["anyOf"][0]["properties"].values())
