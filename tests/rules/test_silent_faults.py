"""Rules that once gave a wrong number, or a wrong message, without a word."""

import pytest

from rulepress.diagnostics import Report
from rulepress.game.characters import read_characters
from rulepress.rules.odds import odds_of
from rulepress.source.files import Source
from support import load_edition, load_rules, run, run_json


def table(keys, more=""):
    rows = "".join(f'      "{key}": {number}\n' for number, key in enumerate(keys, 1))
    return {"game.yaml": f"tables:\n  xp:\n{more}    rows:\n{rows}", "one.md": "# One\n"}


def looked_up(folder, *keys):
    return [odds_of(load_rules(folder), f"xp({key})").outcomes[0][0] for key in keys]


@pytest.mark.parametrize(
    "keys",
    [
        ["0-1,499", "1,500-2,699", "2,700+"],
        ["0–1 499", "1 500–2\u202f699", "2'700 or more"],
        ["up to 1,499", "1,500 to 2,699", "2,700-99,999", "100,000-112,499", "112,500-200,300", "200,301+"],
    ],
)
def test_keys_may_have_thousands(make_game, keys):
    folder = make_game(table(keys))

    assert looked_up(folder, 1, 700, 1500, 2699, 2700) == [1, 1, 2, 2, 3]
    assert run("check", folder, "--strict").exit_code == 0


def test_a_single_number_with_thousands_is_no_list(make_game):
    folder = make_game(table(["0", "1,500", "2,700"]))

    assert looked_up(folder, 1500, 2700) == [2, 3]
    assert "no row for 700" in run("odds", "xp(700)", "--game", folder).stderr


def test_the_die_tells_a_list_from_thousands(make_game):
    folder = make_game(table(["1,3,5", "2, 4, 6-98", "99,100"], "    roll: d100\n"))

    assert looked_up(folder, 3, 4, 99, 100) == [1, 2, 3, 3]
    assert run("check", folder, "--strict").exit_code == 0


def test_two_keys_may_have_thousands(make_game):
    assert looked_up(make_game(table(["1,500, 1", "1,2"], "    keys: 2\n")), "1500, 1", "1, 2") == [1, 2]


@pytest.mark.parametrize(
    ("key", "message"), [("100,200", "could be one number or a list"), ("1.500", "could be 1.5 or")]
)
def test_a_doubtful_key_is_refused(make_game, key, message):
    assert f"error: `{key}` {message}" in run("check", make_game(table(["0", key]))).stderr


def test_dice_that_open_a_result_may_be_multiplied_by_thousands(make_game):
    rules = load_rules(make_game("tables:\n  hoard:\n    rows:\n      - 1d2 × 1,000 gold"))

    assert [result for result, _ in odds_of(rules, "hoard").outcomes] == ["1000 gold", "2000 gold"]


RISING = ["11-16", "22-26", "33-36", "44-46", "55-56", "66"]
FALLING = ["11", "21-22", "31-33", "41-44", "51-55", "61-66"]
PLAIN = [f"{tens}1-{tens}6" for tens in range(1, 7)]


def markdown_table(keys):
    return {"one.md": "# One\n\n| d66 | Find |\n|---|---|\n" + "".join(f"| {key} | Eel |\n" for key in keys)}


@pytest.mark.parametrize("keys", [RISING, FALLING, PLAIN])
def test_a_d66_table_may_be_of_sorted_dice(make_game, keys):
    for number, files in enumerate([markdown_table(keys), table(keys), table(keys, "    roll: d66\n")]):
        assert run("check", make_game(files, f"game{number}")).stderr == ""


def test_sorted_dice_are_rolled_sorted(make_game):
    odds = odds_of(load_rules(make_game(table(RISING, "    roll: d66\n"))), "xp")

    assert [chance * 36 for _, chance in odds.outcomes] == [11, 9, 7, 5, 3, 1]


@pytest.mark.parametrize(
    ("keys", "gap"), [([*RISING[:2], *RISING[3:]], "33–36"), ([PLAIN[0], "22-26", *PLAIN[2:]], "21")]
)
def test_a_real_gap_in_a_d66_table_is_told(make_game, keys, gap):
    assert f"has no row for {gap}\n" in run("check", make_game(markdown_table(keys))).stderr


REMOVED = {
    "game.yaml": """
        every_attribute: {roll: 3d6, derived: {Mod: score - 10}}
        attributes: [Grit, Luck]
        derived: {Carry: grit * 2}
        choices: {Motto: [Onward]}
        budgets:
          Skills: {points: 2, max: 2, over: [Riding, Stars]}
        """,
    "genres/grim.yaml": """
        remove: [attributes.luck, derived.carry, choices.motto, budgets.skills.over.stars, every_attribute.derived.mod]
        """,
    "genres/light.yaml": "attributes: [Cheer]",
}


def test_what_a_genre_removes_is_not_brought_back_by_a_label(make_game):
    edition = """
        every_attribute: {derived: {Mod: {label: Bonus}}}
        attributes: {Luck: {label: Glück, max: 15}, Cheer: {label: Frohsinn}}
        derived: {Carry: {description: Last}}
        choices: {Motto: {label: Spruch}}
        budgets: {Skills: {over: {Stars: {label: Sterne}}}}
        """
    folder = make_game(REMOVED | {"editions/de.yaml": edition})
    light = load_rules(folder, "light", edition="de").values

    assert list(load_rules(folder, "grim", edition="de").values) == ["name", "grit", "riding", "skills_left"]
    assert [light[id].label for id in ("luck", "cheer", "stars")] == ["Glück", "Frohsinn", "Sterne"]


@pytest.mark.parametrize("edition", ["attributes: [Luck]", "attributes: {Luck: {roll: 2d6}}"])
def test_what_is_given_anew_comes_back(make_game, edition):
    assert "luck" in load_rules(make_game(REMOVED | {"editions/x.yaml": edition}), "grim", edition="x").values


@pytest.mark.parametrize(
    "files",
    [
        {"game.yaml": "constants: {damage: 1d6, crit: damage + 1 + damage}"},
        {"game.yaml": "constants: {damage: 1d6}\nrolls:\n  best: max(damage, damage)"},
        {"game.yaml": "constants: {damage: 1d6}", "one.md": "# One\n\nRoll {{ damage + damage }}."},
        {"game.yaml": "constants: {damage: 1d6}", "one.md": "# One\n\n::odds damage - damage"},
        {"game.yaml": "constants: {damage: 1d6}\nevery_attribute: {roll: damage}\nattributes: [Grit, Luck]"},
    ],
)
def test_a_constant_named_twice_says_how_to_roll_twice(make_game, files):
    checked = run("check", make_game({"one.md": "# One"} | files))

    assert checked.exit_code == 1
    assert checked.stderr.count("error: `damage` ") == 1
    assert "`functions`" in checked.stderr


def test_one_roll_that_is_plainly_meant_is_no_warning(make_game):
    text = "constants:\n  damage: 1d6\n  crit: 2 * damage\n  graze: if(damage > 3, damage, 0)"

    assert run("check", make_game({"game.yaml": text, "one.md": "# One"})).stderr == ""


def test_a_foe_that_is_not_rolled_has_only_what_follows_from_its_values(make_game):
    rules = """
        derived: {HP: 1d6, Bonus: level + 1, Speed: 30, Base: 2, Wounded: hp / 2 + base, Reach: hp + level}
        fields:
          Level: {type: number, start: 5}
          Pack: {type: list, start: [Torch]}
          Stress: {type: track, start: 2}
        """
    source = Source("rat.yaml", "rat.yaml", "name: Rat\nroll: no\nvalues: {hp: 4}")
    [rat] = read_characters(load_edition(make_game(rules)), source, Report())

    assert {id: value for id, value in rat.values.items() if value} == {"name": "Rat", "hp": 4, "wounded": 4}


@pytest.mark.parametrize("text", ["", "# To do\n", "[]", "{}", "format: 1\nvalues:\n", "- name: Ada\n-\n"])
def test_an_empty_character_file_is_told(make_game, tmp_path, text):
    folder = make_game({"game.yaml": "attributes: {Grit: 3d6}", "characters/a.yaml": text, "one.md": "# One"})
    printed = run("sheet", folder, "--character", folder / "characters/a.yaml", "-o", tmp_path / "a.pdf")

    assert printed.exit_code == 1
    assert "Give it at least a `name`" in printed.stderr
    assert run("check", folder, "--strict").exit_code == 1
    assert run_json("roll", folder)


@pytest.mark.parametrize(
    "text",
    [
        'format: 1\ntitle: "My Game\nversion: 1\nchoices:\n  Motto: ["Onward", Never]\n',
        "format: 1\ntitle: 'Tis a game\nversion: 1\ndescription: It's long\n",
        'format: 1\ntitle: "My Game\ncredits: See C:\\games\n',
        'choices:\n  Motto: ["Onward, Never]\n  Sign:\n    - "Fox"\n',
        'tables:\n  a: {title: "Finds}\nversion: "1"\n',
    ],
)
def test_an_open_quotation_mark_is_told_on_its_own_line(make_game, text):
    told = run("check", make_game(text)).stderr.splitlines()[0]

    assert "game.yaml:2:" in told
    assert told.endswith("this quotation mark is never closed")


def test_a_quotation_that_swallows_the_next_key_is_an_error(make_game):
    swallowed = make_game({"game.yaml": 'title: "My Game\nsubtitle: Six foot 2"\n', "one.md": "# One"})
    folded = make_game({"game.yaml": 'title: "My Game,\n  or: a tale"\n', "one.md": "# One"}, "folded")

    assert "error: this quotation mark is only closed on line 2" in run("check", swallowed).stderr
    assert run("check", folded).stderr == ""


@pytest.mark.parametrize(
    ("files", "warned"),
    [
        ({"game.yaml": "language: he"}, True),
        ({"game.yaml": "title: A", "editions/fa.yaml": "language: fa_IR"}, True),
        ({"game.yaml": "language: pa-Arab"}, True),
        ({"one.md": "# שלום\n\nזה ספר קטן על משחק."}, True),
        ({"game.yaml": "language: ar-Latn"}, False),
    ],
)
def test_a_language_that_runs_from_right_to_left_is_a_warning(make_game, files, warned):
    assert ("left to right only" in run("check", make_game({"one.md": "# One"} | files)).stderr) == warned


def test_a_translation_does_not_decide_the_game_s_language(make_game):
    german = "# Regeln\n\nDas ist nicht ein Spiel oder eine Probe, und mit Glück wird es sich für dich lohnen."
    edition = "language: de\nchapters:\n  replace: {one.md: de/eins.md}"
    folder = make_game({"game.yaml": "title: A", "one.md": "# One", "de/eins.md": german, "editions/de.yaml": edition})

    assert load_edition(folder).book.language == "en-US"
