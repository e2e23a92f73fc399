"""Rolls with `let` and outcomes: how they print, what `check` and `diff` say of them, and estimates."""

from fractions import Fraction

import pytest

from rulepress.book.printed_formulas import Values
from rulepress.game.labels import labels_of
from rulepress.rules.characters.making import party
from rulepress.rules.check.checker import faults_in
from rulepress.rules.odds import odds_json, odds_of
from rulepress.source import limits
from support import load_rules, run, write_game

GAME = """
attributes: {Grit: 3d6}
tables:
  boost:
    columns: [d6, Success, Edge]
    rows: [[0, 0], [0, 0], [1, 0], [1, 1], [0, 2], [0, 1]]
  finds:
    columns: [d6, Find, Worth]
    rows: {1-5: [Coins, 2], 6: {table: finds, times: 2}}
  omens: {rows: [Crow, Toad, Moth]}
collections:
  Relics:
    entries: {Bell: {worth: 3}, Key: {worth: 1}, Urn: {worth: 5}}
rolls:
  action(rating):
    text: "{{ rating }}d6, and read the *highest*"
    let:
      dice: if(rating > 0, (rating)d6, 2d6kl1)
    outcomes:
      Critical: count(dice = 6) >= 2
      Success: max(dice) = 6
      Partial: {when: max(dice) >= 4, text: A 4 or a 5, description: At a price}
      Failure: yes
  move(stat):
    let: {score: "min(10, d6 + stat)", challenge: 2d10}
    outcomes: {Hit: score > min(challenge), Miss: yes}
  check(bonus):
    roll: 2d6 + bonus
    outcomes: {Hit: roll >= 7, Miss: yes}
  hits(n, target):
    roll: count((n)d6 <= target)
    outcomes: {None: roll = 0, Some: yes}
  versus(n):
    let: {mine: (n)d6, theirs: 2d6}
    roll: count(mine > 3) - count(theirs > 3)
    outcomes: {Win: count(mine > 3) >= count(theirs > 3), Tie: max(mine) = max(theirs), Loss: yes}
  crits(n):
    let: {dice: (n)d20}
    roll: count(dice <= 12) + count(dice = 1)
  edge(boost):
    let: {faces: (boost)d(boost)}
    roll: sum(faces.success) + sum(faces.edge)
derived:
  Start: action(2)
  Omens: pick(2, omens)
  Hoard: pick(2, relics)
  Wealth: sum(hoard.worth)
  Find: finds()
"""
EDITIONS = {
    "editions/de.yaml": "language: de\nrolls: {action: {outcomes: {Critical: {label: Kritisch}}}}",
    "editions/kind.yaml": "rolls: {action: {outcomes: {Success: max(dice) >= 5}}}",
}


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return write_game(tmp_path_factory.mktemp("rolls"), {"game.yaml": GAME, **EDITIONS})


@pytest.fixture(scope="module")
def rules(game):
    return load_rules(game)


@pytest.mark.parametrize(
    ("formula", "printed"),
    [
        ("action(2)", "2d6, and read the highest"),
        ("action(grit)", "(Grit)d6, and read the highest"),
        ("action", "(rating)d6, and read the highest"),
        ("move(2)", "Score (d6 + 2, at most 10) and Challenge (2d10)"),
        ("hits(2, 4)", "2d6, and count those that show 4 or less"),
        ("crits(2)", "2d20, and take (the number of dice that show 12 or less) + (the number of dice that show 1)"),
        ("check(-1)", "2d6 − 1"),
        ("floor(grit / 2)", "Grit ÷ 2, rounded down"),
        ("max(1, ceil(grit / 2))", "Grit ÷ 2, rounded up, at least 1"),
        ("10 + floor(grit / 2)", "10 + (Grit ÷ 2, rounded down)"),
        ("if(grit > 9, d8, d6)", "d8 if Grit > 9, otherwise d6"),
        ("max(3d6)", "the highest die of 3d6"),
        ("count(5d6 >= 5)", "the number of dice in 5d6 that show 5 or more"),
        ("again(5d10, 10)", "5d10, with a further die for each 10"),
        ("highest(pool(d8, 2d6), 2)", "the highest 2 of d8 and 2d6"),
        ("2d(boost)", "2 Boost dice"),
        ('percent(chance(action(2) = "Critical"))', "3%"),
        ('percent(chance(check(0) = "Hit"))', "58%"),
    ],
)
def test_a_roll_prints_as_a_designer_would_say_it(rules, formula, printed):
    assert Values(rules).printed(formula, None) == printed


def test_a_table_of_outcomes_has_each_ones_own_words(rules):
    rows = rules.library.tables["action"].rows

    assert [(row.keys[0].text, *row.printed) for row in rows] == [
        ("2 or more dice show 6", "Critical", ""),
        ("The highest die is 6", "Success", ""),
        ("A 4 or a 5", "Partial", "At a price"),
        ("Otherwise", "Failure", ""),
    ]
    assert [rules.library.tables[id].rows[0].keys[0].text for id in ("hits", "versus")] == [
        "No die shows target or less",
        "The number of dice in Mine that show more than 3 is "
        "at least the number of dice in Theirs that show more than 3",
    ]
    assert rules.library.tables["finds"].rows[1].printed[0] == "Roll twice"


def test_the_title_of_odds_has_the_rolls_label_and_the_values_that_do_not_vary(rules):
    def title(formula):
        return odds_of(rules, formula, parameters={"n": 2, "target": 4}, varying=["n"]).label

    assert [title("hits"), title("hits(n, 3) >= 1"), title("move(n).score")] == [
        "Hits (target 4)",
        "Hits (target 3) ≥ 1",
        "Move: score",
    ]


def test_a_directive_on_a_sheet_is_refused(make_game):
    game = make_game(
        {"game.yaml": "attributes: {Grit: 3d6}\nsheet: {sections: {Odds: {text: '::odds 2d6'}}}", "one.md": "# One"}
    )

    assert "error: `::odds` works in a chapter" in run("check", game).stderr


def test_a_translation_changes_words_and_no_odds(game, rules):
    german = load_rules(game, edition="de")

    assert Values(german).printed("floor(grit / 2)", None) == "Grit ÷ 2, abgerundet"
    assert odds_of(german, "action(2)").outcomes[0] == ("Kritisch", Fraction(1, 36))
    assert odds_of(german, 'action(2) = "Critical"').mean == Fraction(1, 36)


@pytest.mark.parametrize("language", ["de", "es", "fr", "pt", "ru"])
def test_each_language_has_a_place_for_every_part(language):
    def marks(text):
        return {mark for mark in ("#1", "#2", "#3", "[") if mark in text}

    english, own = labels_of("en"), labels_of(language)
    assert [key for key in english if key.startswith("formula_") and marks(english[key]) != marks(own[key])] == []


def test_characters_are_rolled_with_outcomes_hands_and_repeats(rules):
    members = [character.values for character in party(rules, 1, 40)]
    worth = {"Bell": 3, "Key": 1, "Urn": 5}

    assert {values["start"] for values in members} >= {"Success", "Partial", "Failure"}
    assert all(len(set(values["omens"])) == 2 for values in members)
    assert all(values["wealth"] == sum(worth[name] for name in values["hoard"]) for values in members)
    assert {values["find"] for values in members} >= {("Coins",), ("Coins", "Coins")}
    assert odds_of(rules, "edge(2)").mean == 2
    assert dict(odds_of(rules, "sum(finds().worth)").outcomes)[4] == Fraction(25, 216)
    assert faults_in(rules) == []


def test_diff_tells_of_a_changed_condition_and_its_odds(game):
    told = run("diff", game, "standard", "kind").stdout

    assert "max(dice) >= 5" in told
    assert "Success  28% → 53%" in told


@pytest.mark.parametrize(
    ("outcomes", "told"),
    [
        (
            "{Hit: max(p) = 6, Crit: count(p = 6) > 1, Miss: yes}",
            "error: the outcome `Crit` can never happen, as an earlier",
        ),
        ("{Seven: max(p) = 7, Miss: yes}", "warning: the outcome `Seven` can never happen"),
        ("{Hit: max(p) > 3, Miss: max(p) < 3}", "error: no outcome of `r` holds for"),
        ("{Hit: 7-9}", "error: `7-9` is no condition"),
        ("{Huge: count(p = 6) >= 12, Miss: yes}", ""),
    ],
)
def test_check_finds_outcomes_without_results_and_results_without_outcomes(make_game, outcomes, told):
    problems = run("check", make_game(f"rolls:\n  r(n):\n    let: {{p: (n)d6}}\n    outcomes: {outcomes}")).stderr

    assert told in problems if told else problems == ""


def test_check_tries_a_table_of_outcomes_with_usual_values(make_game):
    game = "tables: {t: {rows: {2-6: Miss, 7-12: Hit}}}\nrolls:\n  r(n): {roll: 2d6 + n, outcomes: t}"

    assert "no row for 13, which `r(2)` can give" in run("check", make_game(game)).stderr


@pytest.mark.parametrize(
    ("scores", "mean"),
    [("{array: [3, 2, 1]}", 2), ("{roll: 1d2, swaps: any, best_first: '[\"A\"]'}", Fraction(15, 8))],
)
def test_scores_that_are_dealt_or_swapped_get_a_marked_estimate(make_game, monkeypatch, scores, mean):
    monkeypatch.setattr(limits, "ESTIMATE_ROLLS", 600)
    game = make_game(f"every_attribute: {scores}\nattributes: [A, B, C]")
    data = odds_json(odds_of(load_rules(game), "a"))

    assert (data["estimate"]["rolls"], data["estimate"]["margin"]) == (600, 0.0399)
    assert abs(Fraction(data["mean"]) - mean) <= 1.5 * data["estimate"]["mean_margin"] < 0.1
    assert all(0 < outcome["margin"] < 0.05 and "/" not in outcome["probability"] for outcome in data["outcomes"])
    assert "An estimate from 600 seeded rolls" in run("odds", "a", "--game", game).stdout


def test_a_parameter_may_be_a_row_or_dice_with_faces_and_a_choice_may_be_a_card(make_game):
    game = """
        tables:
          rune: {columns: [d2, Hit, Cost], rows: [[0, 1], [2, 0]]}
          arms: {columns: [d2, Arm, Cost, Tags], rows: [[Axe, 5, "heavy, sharp"], [Bow, 9, light]]}
        functions:
          price(thing): 2 * sum(thing.cost)
          dear(thing): price(thing) + 1
        choices:
          Arm: {table: arms}
          Sign: {table: tarot}
        """
    rules = load_rules(make_game(game))
    means = ["dear(arm)", "price(3d(rune))", 'has(pick(1, arms).tags, "sharp")', "sign.value = 21"]

    assert [odds_of(rules, formula).mean for formula in means] == [15, 3, Fraction(1, 2), Fraction(1, 78)]
    assert party(rules, 1, 1)[0].values["sign"] in rules.library.tables["tarot"].result_names


def test_a_misspelt_outcome_in_a_chapter_is_an_error(rules):
    values = Values(rules)
    values.printed('percent(chance(action(2) = "Crit"))', None)

    assert [problem.message for problem in values.report.problems] == ["the roll `action` never gives “Crit”"]


@pytest.mark.parametrize(
    ("edition", "names"),
    [
        ("rolls: {check: {outcomes: {Hit: no}}}", ["Hit", "Miss"]),
        ("remove: [rolls.check.outcomes]\nrolls: {check: {outcomes: {Top: roll > 11, Rest: else}}}", ["Top", "Rest"]),
    ],
)
def test_an_edition_switches_an_outcome_off_or_lists_them_anew(make_game, edition, names):
    rules = load_rules(make_game({"game.yaml": GAME, "editions/x.yaml": edition}), edition="x")
    odds = odds_of(rules, "check(0)").outcomes

    assert ([name for name, _ in odds], odds[0][1] < 0.03, faults_in(rules)) == (names, True, [])
