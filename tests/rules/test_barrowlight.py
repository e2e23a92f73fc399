"""Barrowlight's heroes keep its rules, and its lists are whole."""

import csv
from fractions import Fraction

import pytest

from rulepress.rules.odds import odds_of
from support import ROOT, load_rules, run_json

HEAVIEST = {"warden": 3, "delver": 2, "priest": 2, "witch": 1}
FIRST_HIT_POINTS = {"warden": 9, "delver": 7, "priest": 7, "witch": 5}
BEST = {"warden": "might", "delver": "grace", "priest": "heart", "witch": "wits"}


def rows_of(name):
    with (ROOT / f"content/barrowlight/data/{name}.csv").open(encoding="utf-8") as file:
        return {row["Name"]: row for row in csv.DictReader(file)}


@pytest.fixture(scope="module")
def heroes():
    return [(hero["playbook"], hero["values"]) for hero in run_json("roll", "barrowlight", "-n", 60, "--seed", 1)]


def test_heroes_have_the_best_score_for_their_class(heroes):
    for playbook, hero in heroes:
        assert hero[BEST[playbook]] == max(hero[score] for score in BEST.values())
        assert hero["hit_points"] == FIRST_HIT_POINTS[playbook] + hero["might_mod"]


@pytest.mark.parametrize(
    ("playbook", "level", "count", "circle"), [("witch", 1, 3, 1), ("priest", 1, 2, 1), ("witch", 3, 5, 2)]
)
def test_casters_know_only_their_own_spells(playbook, level, count, circle):
    spells = rows_of("spells")
    casters = run_json("roll", "barrowlight", "--playbook", playbook, "--set", f"level={level}", "-n", 15, "--seed", 1)

    for caster in casters:
        known = [spells[name] for name in caster["values"]["known_spells"]]
        assert len(known) == count
        assert all(playbook.title() in spell["Classes"] and int(spell["Circle"]) <= circle for spell in known)


def test_heroes_buy_what_they_can_pay_for_use_and_carry(heroes):
    wares = rows_of("weapons") | rows_of("armors") | rows_of("gear")

    for playbook, hero in heroes:
        weapons = [row["weapon"] for row in hero["attacks"] if row.get("weapon")]
        bought = [wares[name] for name in (*weapons, hero["worn"], *hero["pack"])]
        assert len(weapons) == 2
        assert hero["stake"] - sum(int(ware["Price"]) for ware in bought) == hero["silver"] >= 0
        assert sum(int(ware["Slots"]) for ware in bought) == hero["load"] <= 10 + hero["might_mod"]
        assert all(int(ware.get("Heft", 0)) <= HEAVIEST[playbook] for ware in bought)


def test_a_dying_flame_sours_the_welcome():
    rules = load_rules("barrowlight")
    wrath = [
        dict(odds_of(rules, f"welcome(flame({marks}).welcome)").outcomes).get("Wrathful", 0) for marks in (20, 9, 2, 0)
    ]

    assert wrath == [0, Fraction(3, 36), Fraction(10, 36), Fraction(30, 36)]
    assert odds_of(rules, "test(2) >= target").mean == Fraction(11, 20)


def test_monsters_follow_from_their_level():
    rules = load_rules("barrowlight")

    assert [odds_of(rules, f'monsters("Barrow Queen").{field}').mean for field in ("hp", "hit", "xp")] == [20, 5, 50]
