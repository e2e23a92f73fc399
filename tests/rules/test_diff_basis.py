"""`diff` works out a roll's odds only if something that the roll rests on has changed."""

import pytest

from rulepress.rules.diff.basis import have_same_odds
from rulepress.rules.model import RulesKey
from support import load_edition

GAME = """
constants: {edge: 1, toughness: 4, top: 2, floor: 0}
every_attribute: {array: "[top, 0]"}
attributes: [Force, Wits]
derived: {Power: force + edge, Health: toughness + force}
require: [wits >= floor]
functions: {doubled(x): x * 2}
rolls:
  brawl: {roll: 1d6 + doubled(power), outcomes: results}
tables: {results: {rows: {6-: Miss, 7+: Hit}}}
"""


@pytest.mark.parametrize(
    ("was", "now", "is_same"),
    [
        ("toughness: 4", "toughness: 6", True),
        ("edge: 1", "edge: 2", False),
        ("top: 2", "top: 3", False),
        ("floor: 0", "floor: 1", False),
        ("x * 2", "x * 3", False),
        ("6-: Miss, 7+", "7-: Miss, 8+", False),
    ],
)
def test_odds_are_known_to_be_the_same_only_if_all_behind_them_is(make_game, was, now, is_same):
    games = make_game(GAME, "old"), make_game(GAME.replace(was, now), "new")
    old, new = (load_edition(game).rules_of(RulesKey()) for game in games)
    assert have_same_odds(old, new, "brawl") == is_same


def test_a_roll_that_reads_a_table_may_always_have_shifted(make_game):
    rules = load_edition(make_game("tables: {harm: {rows: {1-3: 1, 4-6: 2}}}\nrolls: {hit: harm(1d6)}")).rules_of(
        RulesKey()
    )
    assert not have_same_odds(rules, rules, "hit")
