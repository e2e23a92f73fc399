"""Three published ways to make a character, each checked against its own rules."""

import re
from fractions import Fraction

import pytest

from rulepress.diagnostics import Report
from rulepress.game.checking import check_rules
from rulepress.rules.characters.making import party
from rulepress.rules.odds import odds_of
from support import SAMPLE_GAMES, load_edition, load_rules

ABILITIES = ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"]


def rolled(game, edition="standard", count=60, **given):
    rules = load_rules(SAMPLE_GAMES / game, edition=edition)
    return [character.values for character in party(rules, 5, count, given)]


def before(hero, ability):
    """The score without what the background raised it by."""
    return hero[ability] - 2 * (ability.title() in hero["major_raises"]) - (ability.title() in hero["minor_raises"])


@pytest.mark.parametrize("game", ["mice", "wanderers", "d20", "generic-2d6", "five-attributes"])
def test_the_check_raises_no_false_alarm(game):
    report = Report()
    check_rules(load_edition(SAMPLE_GAMES / game if (SAMPLE_GAMES / game).is_dir() else game), report)

    assert report.problems == []


def test_a_mouse_keeps_two_of_three_dice():
    odds = odds_of(load_rules(SAMPLE_GAMES / "mice"), "score")

    assert (odds.outcomes[0], odds.outcomes[-1]) == ((2, Fraction(1, 216)), (12, Fraction(16, 216)))


def test_a_mouse_has_the_background_of_its_hp_and_pips():
    [mouse] = rolled("mice", count=1, hp="3", pips="5", weapon="hatpin", str="10")

    assert mouse["background"] == "Thimble cooper"
    assert mouse["gear"] == ("Torches", "Rations", "Thimble", "Mallet", "Hatpin")
    assert (mouse["damage"], mouse["hp_current"]) == ("d6", 3)


@pytest.mark.parametrize(("best", "extras"), [(10, 0), (9, 1), (8, 1), (7, 2)])
def test_a_weak_mouse_takes_items_of_a_second_background(best, extras):
    for mouse in rolled("mice", count=10, str=str(best), dex="4", wil="5"):
        assert len(mouse["gear"]) == 5 + extras
        assert len(set(mouse["gear"][5:])) == extras


def test_a_mouse_swaps_its_best_score_to_suit_its_weapon():
    assert all(mouse["str"] >= max(mouse["dex"], mouse["wil"]) for mouse in rolled("mice", weapon="Roofing nail"))


def test_a_wanderer_takes_name_gear_and_tables_from_the_background():
    for wanderer in rolled("wanderers", background="Eel Catcher"):
        assert wanderer["name"] in ("Grig", "Marla", "Weir", "Osier")
        assert wanderer["inventory"][:4] == ("Rations", "Torch", "Barbed fork (d8)", "Wicker trap")
        assert re.fullmatch("[1-4] smoked eels", wanderer["inventory"][4])
        assert wanderer["inventory"][5] == wanderer["keepsake"]
        assert re.match("The river|Your catch|The bailiff", wanderer["past"])
        assert 12 <= wanderer["age"] <= 50
        assert 1 <= wanderer["hp"] <= 6


def test_a_background_may_bring_a_second_bond():
    assert {(each["background"], len(each["bonds"])) for each in rolled("wanderers")} == {
        ("Charcoal Burner", 1),
        ("Eel Catcher", 1),
        ("Toll Keeper", 2),
    }


def test_an_adventurer_of_the_first_level():
    hit_dice = {"Reaver": 12, "Lancer": 10, "Prowler": 8, "Stargazer": 6}
    for hero in rolled("d20"):
        raises = sorted(hero[ability] - before(hero, ability) for ability in ABILITIES)
        assert raises == ([0, 0, 0, 1, 1, 1] if hero["spread"] == "Even" else [0, 0, 0, 0, 1, 2])
        assert hero["hit_points"] == hit_dice[hero["class"]] + (hero["constitution"] - 10) // 2
        assert sorted(hero[f"{ability}_save"] - hero[f"{ability}_mod"] for ability in ABILITIES) == [0, 0, 0, 0, 2, 2]
        assert len(set(hero["skills"])) == (6 if hero["class"] == "Prowler" else 4)
        assert len(set(hero["languages"])) == 3


def test_an_adventurer_puts_the_best_roll_where_the_class_needs_it():
    for hero in rolled("d20", **{"class": "Stargazer"}):
        assert before(hero, "intelligence") == max(before(hero, ability) for ability in ABILITIES)


@pytest.mark.parametrize(("level", "bonus"), [(4, 2), (5, 3), (9, 4), (13, 5), (17, 6)])
def test_proficiency_and_hit_points_by_level(level, bonus):
    [hero] = rolled("d20", count=1, level=str(level), constitution="14", **{"class": "Lancer"})

    assert (hero["proficiency_bonus"], hero["hit_points"]) == (bonus, 12 + 8 * (level - 1))


def test_the_standard_array_puts_its_best_where_the_class_needs_it():
    for hero in rolled("d20", "standard-array", **{"class": "Prowler"}):
        assert sorted(before(hero, ability) for ability in ABILITIES) == [8, 10, 12, 13, 14, 15]
        assert [before(hero, ability) for ability in ("dexterity", "intelligence", "constitution")] == [15, 14, 13]


def test_point_buy_spends_until_nothing_is_affordable():
    prices = {8: 0, 9: 1, 10: 2, 11: 3, 12: 4, 13: 5, 14: 7, 15: 9}
    for hero in rolled("d20", "point-buy"):
        scores = [before(hero, ability) for ability in ABILITIES]
        left = 27 - sum(prices[score] for score in scores)
        assert 0 <= left < min(prices[score + 1] - prices[score] for score in scores if score < 15)
