"""The numbers of the bundled games, as worked out apart from rulepress."""

import re
from fractions import Fraction

import pytest

from rulepress.rules.characters.making import party
from rulepress.rules.odds import odds_of
from support import ROOT, load_edition, load_rules, run_json

OUTCOMES = ["Disastrous failure", "Regular failure", "Failure with a benefit", "Regular success", "Spectacular success"]
HEALTHS = ["Physical Health", "Mental Health"]
SCORES = {
    "heroic-fantasy": ["Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma", "Health"],
    "superheroes": ["Strength", "Stamina", "Agility", "Fighting", "Intelligence", "Awareness", "Presence", *HEALTHS],
    "horror": ["Strength", "Awareness", "Lore", "Physical Constitution", "Mental Constitution", *HEALTHS],
    "science-fiction": [
        *["Body (Strength)", "Body (Agility)", "Knowledge (Technical)", "Knowledge (Galaxy)", "Awareness", "Charisma"],
        *HEALTHS,
    ],
}


@pytest.fixture(scope="module")
def generic():
    return load_edition("generic-2d6")


@pytest.fixture(scope="module")
def five():
    return load_rules("five-attributes", options=["playtest-dice"])


def shares(rules, formula, total):
    return {value: chance * total for value, chance in odds_of(rules, formula).outcomes}


@pytest.mark.parametrize("genre", SCORES)
def test_each_genre_has_its_scores_and_a_party_without_repeats(generic, genre):
    rules = generic.rules(genre)
    scores = [entry for entry in rules.values.values() if (entry.group, entry.role) == ("attribute", "main")]
    heroes = party(rules, 1, 20)

    assert [score.label for score in scores] == SCORES[genre]
    for id in ("name", "concept", "catchphrase"):
        assert len({hero.values[id] for hero in heroes}) == 20
    for hero in heroes:
        assert all(hero.values[f"{score.id}_mod"] == (hero.values[score.id] - 10) // 2 for score in scores)


@pytest.mark.parametrize(
    ("bonus", "expected"),
    [
        (-4, [15, 15, 6, 0, 0]),
        (-2, [6, 15, 12, 3, 0]),
        (0, [1, 9, 16, 9, 1]),
        (2, [0, 3, 12, 15, 6]),
        (4, [0, 0, 6, 15, 15]),
    ],
)
def test_outcomes_of_a_check(generic, bonus, expected):
    assert list(shares(generic.rules(), f"check({bonus})", 36).items()) == list(zip(OUTCOMES, expected, strict=True))


def test_modifiers(generic):
    rules = generic.rules("horror")
    rows = [(row.keys[0].text, row.printed[0]) for row in rules.library.tables["modifiers"].rows]

    assert rows[:5] == [("2–3", "−4"), ("4–5", "−3"), ("6–7", "−2"), ("8–9", "−1"), ("10–11", "+0")]
    assert rows[5:] == [("12–13", "+1"), ("14–15", "+2"), ("16–17", "+3"), ("18–19", "+4")]
    assert shares(rules, "strength_mod", 216) == dict(zip(range(-4, 5), [1, 9, 25, 46, 54, 46, 25, 9, 1], strict=True))
    assert [odds_of(rules, f"modifier({score})").mean for score in (0, 7, 9, 21, "13 + 1")] == [-5, -2, -1, 5, 2]


def test_magic_is_paid_before_the_roll(generic):
    rules = generic.rules("horror", ["magic"])
    [hero] = party(rules, 1, 1, {"magic": "14", "magic_current": "8"})

    assert odds_of(rules, "cast(14, major_cost)").outcomes == odds_of(rules, "check(-1)").outcomes
    assert shares(rules, "magic < major_cost", 216)[True] == 10
    assert (hero.values["magic_mod"], hero.values["magic_current_mod"]) == (2, -1)


def test_healing(generic):
    rules = generic.rules(None, ["healers"])

    assert shares(rules, "heal(0)", 36) == {1: 21, 2: 14, 3: 1}
    assert [odds_of(rules, f"heal({bonus})").mean for bonus in (0, 4)] == [Fraction(13, 9), Fraction(85, 36)]


@pytest.mark.parametrize(
    ("level", "expected"),
    [
        (1, [3, 6, 12, 24, 0, 10, 5, 2, 4, 1, 2, 3]),
        (2, [4, 8, 16, 32, 1, 20, 10, 4, 8, 2, 4, 4]),
        (3, [5, 10, 20, 40, 1, 30, 15, 6, 12, 2, 6, 5]),
        (5, [7, 14, 28, 56, 2, 50, 25, 10, 20, 3, 10, 7]),
    ],
)
def test_statistics_by_level(five, level, expected):
    ids = ["lift", "lift_light", "lift_average", "lift_heavy", "resilience", "endurance", "stamina", "health"]
    ids += ["death_at", "actions", "active_defense", "training_levels"]
    [character] = party(five, 1, 1, dict.fromkeys(["might", "agility", "intellect"], str(level)))

    assert [character.values[id] for id in ids] == expected
    assert [cell.value for cell in five.library.tables["lifting"].find([level]).cells] == expected[:4]


def test_willpower():
    [character] = run_json("roll", "five-attributes", "--set", "reason=4", "--set", "Presence=5")

    assert [character["values"][f"willpower{end}"] for end in ("", "_against_nature", "_within_nature")] == [8, 10, 6]


def test_playtest_dice(five):
    chances = [
        odds_of(five, f"succeeds({grade}, 6)").mean for grade in ("untrained", "trained", "journeyman", "master")
    ]

    assert list(map(str, chances)) == ["81/256", "387/512", "103/128", "7/8"]


def test_all_training_is_spent(five):
    for character in party(five, 3, 30):
        levels = [character.values[item] for item in five.budgets["training"].items]
        assert sum(levels) == character.values["intellect"] + 2
        assert max(levels) <= 3


def test_no_python_file_names_a_score(generic, five):
    rules = [five, *(generic.rules(genre, generic.options) for genre in generic.genres)]
    ordinary_words = {"might", "reason"}
    ids = {id for each in rules for id, entry in each.values.items() if entry.group == "attribute"} - ordinary_words

    for file in (ROOT / "builder").rglob("*.py"):
        assert not ids & set(re.findall(r"\w+", file.read_text(encoding="utf-8").lower())), file
