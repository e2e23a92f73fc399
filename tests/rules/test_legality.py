"""`check --character`: pre-rolled characters keep the rules, and each breach is named."""

import json
from functools import cache

import pytest

from rulepress.diagnostics import Report
from rulepress.game.characters import read_characters
from rulepress.rules.advancing import advanced
from rulepress.rules.characters.making import Settings, as_json, mixed_party
from rulepress.rules.legality.breaches import problems_of
from rulepress.source.files import Source
from support import ROOT, SAMPLE_GAMES, load_edition, run

FROZEN = ROOT / "tests/format-1"
edition_of = cache(load_edition)


def read_back(edition, record):
    [character] = read_characters(edition, Source("a.json", "a.json", json.dumps(record)), Report())
    return edition.rules_of(character.rules_key), character


def faults(edition, record):
    rules, character = read_back(edition, record)
    return [problem.message.removeprefix(f"{character.name}: ") for problem in problems_of(character, rules)]


def records(edition, count, **given):
    playbooks = edition.playbook_rules(edition.character_rules(next(iter(edition.genres), None)))
    return [as_json(one) for _, one in mixed_party(playbooks, 9, count, Settings(given))]


@pytest.mark.parametrize(
    ("game", "given"),
    [
        ("barrowlight", {}),
        ("barrowlight", {"level": "5"}),
        ("salvage-rights", {"advances": "4"}),
        ("generic-2d6", {"stories": "3"}),
        ("five-attributes", {"advances": "2"}),
        (FROZEN / "long-road", {}),
        (FROZEN / "long-road", {"level": "7"}),
        (FROZEN / "star-lanes", {}),
        (FROZEN / "salt-road", {}),
        (FROZEN / "low-tide", {}),
        (SAMPLE_GAMES / "d20", {}),
    ],
    ids=lambda part: getattr(part, "name", str(part)),
)
def test_pre_rolled_characters_keep_the_rules_and_their_choices_as_they_advance(game, given):
    edition = edition_of(game)
    for record in records(edition, 4, **given):
        rules, character = read_back(edition, record)
        assert problems_of(character, rules) == []
        if rules.steps.advancement and not rules.steps.life_paths:
            grown = advanced(rules, character, 1, Settings()).character
            assert faults(edition, as_json(grown)) == []
            for id in (id for id, info in rules.values.items() if info.group == "choice" and character.values[id]):
                before = character.values[id]
                assert (grown.values[id][: len(before)] if isinstance(before, tuple) else grown.values[id]) == before


MAGE = {
    **{"brawn": 10, "speed": 10, "wits": 15, "charm": 12, "kin": "Elf", "past": "Clerk", "level": 3},
    **{
        "feats": ["Dodge", "Roll"],
        "spellbook": ["Spark", "Mend", "Veil", "Blast"],
        "prepared": ["Spark", "Mend", "Blast"],
    },
    **{"sneak": 2, "climb": 2, "lore": 2, "talk": 1, "hit_points": 9, "purse": 6, "gear": ["Rope"]},
}


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ({}, None),
        ({"spellbook": ["Blast", "Veil", "Mend", "Spark"]}, None),
        ({"spellbook": ["Spark", "Mend", "My own spell", "Blast"]}, "Spellbook: My own spell is written in"),
        ({"spellbook": ["Spark", "Mend", "Alert", "Blast"]}, "Spellbook: Alert is not in this list, but in Feats"),
        ({"hit_points_current": 30}, "Hit Points is at 30, and 9 is full"),
        ({"spellbook": [*MAGE["spellbook"], "Hush"]}, "Spellbook: too many picks: 5 chosen, and 4 allowed"),
        (
            {"spellbook": ["Spark", "Mend", "Storm", "Blast"]},
            "Spellbook: Storm needs Top circle ≥ 3, but Top circle is 2",
        ),
        ({"spellbook": ["Spark", "Mend", "Rally", "Blast"]}, "Spellbook: Rally is not open to this character"),
        (
            {"spellbook": ["Spark", "Mend", "Blast", "Leap"]},
            "Spellbook: Leap is first open at Level 3, and the picks from then on are used up",
        ),
        ({"spellbook": ["Spark", "Mend", "Blast"]}, "Spellbook: 1 still to choose"),
        ({"prepared": ["Spark", "Mend", "Hush"]}, "Prepared: Hush is not in Spellbook"),
        ({"feats": ["Alert", "Roll"]}, "Feats: Roll needs Dodge first"),
        ({"feats": ["Alert", "Cleave"]}, "Feats: Cleave needs Brawn ≥ 16, but Brawn is 10"),
        ({"feats": ["Alert", "Alert"]}, "Feats: Alert is taken 2 times, and 1 is the most"),
        ({"circles": ["First", "Second", "Third"]}, "Circles: Third is not open to this character"),
        ({"talk": 3}, "Skills: overspent by 4"),
        ({"charm": 14}, "the scores (Brawn 10, Speed 10, Wits 15, Charm 14) are not the array 15, 13, 10, 8 before"),
        ({"hit_points": 13}, "Hit Points is 13, but the rules give at most 12"),
        ({"attack": 5}, "Attack is +5, but the rules give +0"),
        ({"sneak": "lots"}, "Sneak is a level, not `lots`"),
    ],
)
def test_a_planted_breach_is_named(change, told):
    found = faults(edition_of(FROZEN / "long-road"), {"playbook": "mage", "values": MAGE | change})

    assert [message[: len(told or "")] for message in found] == ([told] if told else [])


def test_a_reward_of_several_is_counted_once():
    edition = edition_of(FROZEN / "long-road")
    values = MAGE | {"level": 4, "hit_points": 10, "spellbook": [*MAGE["spellbook"], "Hush"]}
    feat, scores = {"feats": ["Dodge", "Roll", "Alert"]}, {"charm": 14}

    assert faults(edition, {"playbook": "mage", "values": values | feat}) == []
    assert faults(edition, {"playbook": "mage", "values": values | scores}) == []
    assert faults(edition, {"playbook": "mage", "values": values | feat | scores}) == [
        "the scores have 2 points added, and advances gave 0"
    ]


@pytest.mark.parametrize(
    ("rules", "values", "told"),
    [
        ("every_attribute: {roll: 3d6}", "a: 19, b: 3", "A is 19, but a new character has 3 to 18"),
        ("every_attribute: {points: 4, min: 8, max: 15}", "a: 11, b: 10", "cannot be bought with 4 points"),
        ("every_attribute: {points: 4, min: 8, max: 15}", "a: 11, b: 9", None),
        ("every_attribute: {array: [d8, d6]}", "a: d8, b: d8", "are not the array d8, d6"),
        ("every_attribute: {array: [9, 5], max: 10, plus: 3}", "a: 10, b: 8", None),
        ("every_attribute: {roll: 3d6}\nrequire: [a + b >= 20]", "a: 9, b: 9", "must have A + B ≥ 20"),
        (
            "choices: {Kit: {from: {X: {p: 3}, Y: {p: 4}}, points: 5, cost: p}}",
            "kit: [X, Y]",
            "this costs 7, and there is 5",
        ),
        ("choices: {Kit: {from: [X, Y], pick: 1, without: '[\"X\"]'}}", "kit: [X]", "X is had already"),
        ("budgets: {S: {points: 3, over: {X: {where: a > 5}, Y: }}}", "a: 4, x: 1", "spent on X, which needs A > 5"),
        (
            "fields: {L: {type: number, start: 1}, Boons: list}\nadvancement: {l: {at: {9: {boons: [Keep]}}}}",
            "l: 8, boons: [Keep]",
            "Keep comes only with a later advance",
        ),
        ("budgets: {S: {points: 9, max: 2, over: [X]}}", "x: 3", "X is 3, and the most that is allowed is 2"),
        (
            "fields: {T: {type: number, start: 0}}\nadvancement: {t: {while: t < 2 and 1d6 > 1}}",
            "t: 3",
            "T is 3, but the life path cannot go on after 2",
        ),
    ],
)
def test_the_command_fails_for_a_breach(make_game, tmp_path, rules, values, told):
    (tmp_path / "hero.yaml").write_text(f"name: Ada\nvalues: {{{values}}}", encoding="utf-8")
    result = run("check", make_game(f"attributes: [A, B]\n{rules}"), "--character", tmp_path / "hero.yaml")

    assert (result.exit_code, result.stdout) == ((1, "") if told else (0, "Ada keeps the rules.\n"))
    assert (told or "") in result.stderr and result.stderr.count("error:") == bool(told)


def test_an_author_s_own_foe_may_break_the_rules(make_game):
    files = {"game.yaml": "attributes: {Grit: 3d6}", "characters/ogre.yaml": "values: {grit: 25}", "one.md": "# One"}

    assert run("check", make_game(files), "--strict").exit_code == 0
