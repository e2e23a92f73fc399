"""The numbers of Salvage Rights, as worked out apart from rulepress."""

from fractions import Fraction

import pytest

from rulepress.rules.characters.making import party
from rulepress.rules.odds import odds_of
from support import load_edition, run, run_json

GAME = "salvage-rights"
ACTIONS = ["cut", "drift", "fight", "hack", "haul", "patch", "scan", "sneak", "talk"]
GIVEN = {
    "cutter": ("New Door", {"cut": 2, "haul": 1}),
    "splicer": ("Just One Circuit", {"hack": 2, "patch": 1}),
    "notary": ("Last Words", {"talk": 2, "scan": 1}),
}


@pytest.fixture(scope="module")
def edition():
    return load_edition(GAME)


def test_the_game_has_no_faults():
    result = run("check", GAME, "--strict")
    assert (result.exit_code, result.stderr) == (0, "")


@pytest.mark.parametrize("dice", range(1, 9))
def test_odds_of_a_roll(edition, dice):
    miss = Fraction(2, 3)
    bad, costly = miss**dice, dice * (1 - miss) * miss ** (dice - 1)
    odds = dict(odds_of(edition.rules(), f"attempt({dice})").outcomes)

    assert (odds["Bad"], odds["Costly"], odds.get("Clean", 0)) == (bad, costly, 1 - bad - costly)


@pytest.mark.parametrize("playbook", GIVEN)
def test_a_new_salvager_has_seven_dots_and_two_of_six_moves(edition, playbook):
    rules = edition.rules(playbook=playbook)
    move, dots = GIVEN[playbook]

    assert len(rules.values["moves"].type.names) == 6
    for salvager in party(rules, 1, 12):
        values = salvager.values
        assert sum(values[action] for action in ACTIONS) == 7
        assert all(dots.get(action, 0) <= values[action] <= 2 for action in ACTIONS)
        assert move in values["moves"]
        assert (len(set(values["moves"])), values["load"]) == (2, 0)


def test_a_party_has_one_of_each_playbook():
    assert {salvager["playbook"] for salvager in run_json("roll", GAME, "-n", "3")} == set(GIVEN)


def test_gear_and_finds_add_up_to_the_load(edition):
    given = {"gear": "Plasma torch, Pry bar, Flares", "salvage": "Drive coil, Flight recorder"}
    [cutter] = party(edition.rules(playbook="cutter"), 1, 1, given)

    assert cutter.values["load"] == 2 + 1 + 0 + 3 + 1


def test_a_new_crew_owes_the_whole_loan(edition):
    [crew] = party(edition.rules(kind="crew"), 1, 1)

    assert (crew.values["debt"], len(crew.values["refits"])) == (40, 1)


def test_only_the_lines_of_harm_that_are_written_on_are_printed(edition):
    rules = edition.rules(playbook="notary")
    [notary] = party(rules, 1, 1)
    harm = rules.values["harm"].type
    hurt = {**notary.values, harm.cell("harm", harm.rows[1], "injury"): "Burn"}

    assert harm.printed("harm", notary.values, rules) == ""
    assert harm.printed("harm", hurt, rules) == "2 Hurt (Injury\u00a0Burn, Effect\u00a0One die less)"
