"""Characters who grow: levels, life paths, and `rulepress advance`."""

import itertools
import json
import shutil

import pytest
import yaml

from books import read
from rulepress.diagnostics import RulepressError
from rulepress.formula.odds import exact_odds
from rulepress.formula.tree import Name
from rulepress.rules.characters.making import Settings, mixed_party, party
from rulepress.rules.characters.roller import without_each
from sheets import field_values, make_sheet, type_into
from support import ROOT, load_edition, load_rules, run, run_json, write_game

LONG_ROAD, STAR_LANES = ROOT / "tests/format-1/long-road", ROOT / "tests/format-1/star-lanes"
LEVEL = "fields:\n  Level: {type: number, start: 1, max: 10}\n"
SPELL_CIRCLES = {"Spark": 1, "Mend": 1, "Veil": 1, "Hush": 1, "Ward": 1, "Blast": 2, "Leap": 2, "Bind": 2}
needs_mutool = pytest.mark.skipif(not shutil.which("mutool"), reason="needs MuPDF")


@pytest.fixture(scope="module")
def heroes():
    edition = load_edition(LONG_ROAD)
    playbooks = edition.playbook_rules(edition.character_rules())

    def at(level, count=8):
        return [one.values for _, one in mixed_party(playbooks, 4, count, Settings({"level": str(level)}))]

    return at


@pytest.fixture
def rolled(make_game):
    def roll(text, count=1, **given):
        return [one.values for one in party(load_rules(make_game(text)), 3, count, given)]

    return roll


def test_a_veteran_is_the_beginner_grown_up(heroes):
    for young, older, old in zip(heroes(1), heroes(4), heroes(9), strict=True):
        for before, after in ((young, older), (older, old)):
            assert [after[id] for id in ("name", "kin", "past", "gear")] == [
                before[id] for id in ("name", "kin", "past", "gear")
            ]
            for id in {"feats", "spellbook", "prepared"} & before.keys():
                assert after[id][: len(before[id])] == before[id]
            assert all(after[id] >= before[id] for id in ("brawn", "wits", "sneak", "lore"))


def test_picks_obey_the_rules_of_their_own_level(heroes):
    for mage in (one for one in heroes(4, 30) if "spellbook" in one):
        circles = [SPELL_CIRCLES[name] for name in mage["spellbook"]]
        assert circles[:3] == [1, 1, 1] and len(circles) == 5
        assert set(mage["prepared"]) <= set(mage["spellbook"])
        assert mage["circles"] == ("First", "Second")


def test_an_entry_comes_after_those_that_it_needs(heroes):
    lists = [one["feats"] for one in heroes(10, 20)]

    assert any("Roll" in feats for feats in lists)
    for feats in lists:
        assert "Roll" not in feats or "Dodge" in feats[: feats.index("Roll")]
        assert "Whirl" not in feats or {"Dodge", "Roll"} <= set(feats[: feats.index("Whirl")])


def test_a_choice_for_one_level_is_blank_until_then(heroes):
    assert {one["style"] for one in heroes(2) if "style" in one} == {None}
    assert {one["style"] for one in heroes(3, 16) if "style" in one} == {"Duelist", "Guard"}


def test_rolled_hit_points_are_rolled_once_and_their_formula_still_counts(rolled):
    game = LEVEL + (
        "constants: {hit_die: 1d8}\nattributes: {Grit: 2}\nderived: {HP: level * grit}\n"
        "advancement: {level: {each: {hp: hit_die}, at: {4: {grit: 1}}}}"
    )
    by_level = [rolled(game, level=str(level))[0]["hp"] - level * (2 + (level >= 4)) for level in range(1, 9)]
    rolls = [after - before for before, after in itertools.pairwise(by_level)]

    assert by_level[0] == 0 and all(1 <= roll <= 8 for roll in rolls) and len(set(rolls)) > 2


def test_picks_and_points_that_are_formulas_grow_by_themselves(rolled):
    game = LEVEL + (
        "choices: {Tongues: {from: [A, B, C, D, E], pick: level}}\n"
        "budgets: {Skills: {points: 2 * level, over: [Ride, Swim]}}\nadvancement: {level: }"
    )
    [one] = rolled(game, level="3")

    assert (len(one["tongues"]), one["ride"] + one["swim"], one["skills_left"]) == (3, 6, 0)


def test_a_late_choice_may_read_what_follows_from_itself(rolled):
    game = LEVEL + (
        "choices: {Feats: {where: might >= least, from: {A: {least: 0, gives: 1}, B: {least: 1, gives: 1}}}}\n"
        "derived: {Might: sum(feats.gives)}\nadvancement: {level: {each: {feats: {pick: 2}}}}"
    )

    assert {one["feats"] for one in rolled(game, 6, level="2")} == {("A", "B")}


def test_a_die_goes_up_by_sizes_and_no_score_passes_its_limit(rolled):
    game = LEVEL + (
        "attributes: {Grit: {roll: d6, type: die}, Luck: {roll: 3, max: 4}}\n"
        "advancement: {level: {each: {grit: 1, luck: 1}}}"
    )

    assert [(one["grit"], one["luck"]) for level in "239" for one in rolled(game, level=level)] == [
        (8, 4),
        (10, 4),
        (12, 4),
    ]


def test_a_life_path_goes_on_until_its_roll_fails():
    crew = [one.values for one in party(load_rules(STAR_LANES), 2, 40)]

    assert {0, 7} <= {one["terms"] for one in crew} <= set(range(8))
    for one in crew:
        events, terms = one["events"], one["terms"]
        assert (len(events), one["age"], len(one["perks"])) == (terms, 18 + 4 * terms, terms // 2)
        assert terms <= one["savings"] <= 6 * terms
        assert one["gear"] == ("Flight jacket",) * events.count("Flew")
        assert 100 * events.count("Promoted") <= one["cash"] <= 600 * events.count("Promoted")
        assert one["guns"] >= min(4, events.count("Drilled")) and one["skills_left"] == 0
        assert "Wounded" not in events[2:]


def test_a_life_path_has_as_many_rounds_as_are_set_and_no_exact_odds():
    rules = load_rules(STAR_LANES)

    assert {len(one.values["events"]) for one in party(rules, 1, 4, {"terms": "3"})} == {3}
    with pytest.raises(RulepressError):
        exact_odds(Name("age"), rules.library)


MUSTERING = """
    fields: {Terms: {type: number, start: 0}, Rank: {type: number, start: 0}}
    attributes: {Wits: 5}
    tables:
      rewards:
        roll: 1d2 + if(rank >= 3, 2, 0)
        rows: {1-2: {Reward: Low}, 3-4: {Reward: High, Wits: 1}}
    choices:
      Rewards: {table: rewards, raises: yes, repeats: yes, pick: terms, weight: chance}
    advancement:
      terms: {while: terms < 3 and wits > 0, each: {rank: 1}}
"""


def test_what_a_career_leaves_is_rolled_after_it_by_the_character_s_own_die(rolled):
    assert {(one["rewards"], one["wits"]) for one in rolled(MUSTERING, 5)} == {(("High",) * 3, 8)}
    assert {(one["rewards"], one["wits"]) for one in rolled(MUSTERING, 5, terms="2")} == {(("Low",) * 2, 5)}


def test_a_score_that_no_advance_raises_cannot_be_set(make_game, tmp_path):
    (tmp_path / "a.yaml").write_text("values: {grit: 12}", encoding="utf-8")
    game = make_game(LEVEL + "attributes: {Grit: 3d6}\nadvancement: {level: }")

    assert "Grit cannot be 18" in run("advance", game, "--character", tmp_path / "a.yaml", "--set", "grit=18").stderr


def test_the_class_table_has_the_columns_and_words_that_are_asked_for(make_game):
    game = LEVEL + "derived: {HP: 6, XP: 6000 * (level - 1)}\n"
    game += "advancement: {level: {at: {2-8: {hp: {add: 'max(1, 1d6)', text: 1d6}}, 9+: {hp: 1}}}}"
    text = "# One\n\n::table advancement columns=hp\n\n::table advancement columns=xp"
    cells = read(make_game({"game.yaml": game, "one.md": text})).texts("//td")

    assert cells[:12] == ["1", "6", "2–8", "1d6", "9–10", "+1", "1", "0", "2", "6,000", "3", "12,000"]


def test_a_life_path_that_never_ends_is_an_error(make_game):
    game = make_game("fields: {Terms: {type: number, start: 0}}\nadvancement: {terms: {while: 2d6 >= 2}}")
    said = run("check", game).stderr

    assert "game.yaml:2:34: error: this life path has not ended after 100 rounds" in said


@pytest.mark.parametrize(
    ("advancement", "told"),
    [
        ("rank: {each: {hp: 1}}", "there is no field `rank` to count the advances"),
        ("hp: {each: {level: 1}}", "`hp` cannot count advances"),
        ("level: {each: {hpp: 1}}", "Did you mean `hp`?"),
        ("level: {each: {hp: {pick: 1}}}", "`hp` has nothing to pick"),
        ("level: {each: {hp: {points: 1}}}", "there is nothing in `hp` to spend points on"),
        ("level: {each: {hp: }}", "this does not say what `hp` gains"),
        ("level: {each: {level: 1}}", "rises by itself"),
        ("level: {each: {moves: {add: [Wal]}}}", "Did you mean `Wall`?"),
        ("level: {at: {1: {hp: 1}}}", "a character starts at 1"),
        ("level: {at: {12: {hp: 1}}}", "no character reaches `12`"),
        ("level: {at: {fourth: {hp: 1}}}", "`fourth` is no level"),
        ("level: {each: {hp: 6 / (7 - level)}}", "divide by zero"),
    ],
)
def test_a_mistake_in_advancement_is_told(make_game, advancement, told):
    game = make_game(LEVEL + f"derived: {{HP: 6}}\nchoices: {{Moves: [Wall]}}\nadvancement: {{{advancement}}}")
    checked = run("check", game)

    assert checked.exit_code == 1 and told in checked.stderr


def test_the_book_has_its_party_at_a_level_and_prints_the_class_table(tmp_path):
    files = {str(path.relative_to(LONG_ROAD)): path.read_text() for path in LONG_ROAD.rglob("*.yaml")}
    text = (
        "# One\n\n::pregens show=level\n\n::pregens level=2 count=1 show=level\n\n::table advancement playbook=fighter"
    )
    book = read(write_game(tmp_path, files | {"chapters/one.md": text}))

    assert book.texts("//*[@class='stat']") == ["Level 4", "Level 4", "Level 2"]
    assert book.texts("//table//th") == ["Level", "Hit Points", "Skills", "Attack", "Gains"]
    assert book.texts("//table//tr/td[5]")[:5] == [
        "Second Wind",
        "Surge",
        "Feats +1, Style",
        "Scores +2 or Feats +1",
        "",
    ]


@needs_mutool
def test_what_is_the_same_for_everyone_follows_the_level_on_a_sheet(make_game, tmp_path):
    game = make_game(
        LEVEL + "derived: {Attack: 1, Knacks: '[\"Wind\"]'}\n"
        "choices: {Ranks: {from: {Low: {at: 1}, High: {at: 3}}, where: level >= at, pick: all, slots: 2}}\n"
        "advancement: {level: {each: {attack: 2}, at: {2: {knacks: [Surge]}}}}"
    )
    *_, fields = type_into(make_sheet(tmp_path / "a.pdf", game), {"level": "3"})

    assert [fields[name] for name in ("attack", "knacks__2", "ranks__2")] == ["5", "Surge", "High"]


def test_an_edition_changes_advancement_and_says_so(make_game):
    game = LEVEL + "derived: {HP: 6}\nadvancement: {level: {each: {hp: 1d8}, at: {'4, 8': {hp: 9}}}}"
    edition = "derived: {HP: {label: TP}}\n"
    edition += "advancement: {level: {each: {hp: 5}}}\nremove: ['advancement.level.at.4, 8']"
    folder = make_game({"game.yaml": game, "editions/flat.yaml": edition})
    said = run("diff", folder, "standard", "flat").stdout

    assert run_json("roll", folder, "-e", "flat", "--set", "level=4")[0]["values"]["hp"] == 21
    assert "Each level, TP, add: 1d8 → 5" in said and "Level 4, 8, HP" in said


# rulepress advance


@pytest.fixture
def advance(tmp_path):
    [hero] = run_json("roll", LONG_ROAD, "--playbook", "mage", "--seed", 2, "--set", "level=3")
    hero["values"] |= {"pack": ["Bread", "", "Lute"], "hit_points_current": hero["values"]["hit_points"] - 5}
    hero["description"] = "Owes the ferryman."
    (tmp_path / "hero.json").write_text(json.dumps(hero), encoding="utf-8")

    def go(*args):
        return run("advance", LONG_ROAD, "--character", tmp_path / "hero.json", "--seed", 1, *args)

    go.before = hero["values"]
    return go


def test_advancing_keeps_what_was_chosen_and_says_what_changed(advance):
    result = advance("--json")
    [hero] = json.loads(result.stdout)
    before, after = advance.before, hero["values"]

    assert (after["level"], after["pack"], hero["description"]) == (4, ["Bread", "", "Lute"], "Owes the ferryman.")
    assert after["spellbook"][:-1] == before["spellbook"]
    assert after["hit_points"] - after["hit_points_current"] == 5
    assert "Level" in result.stderr and "3 → 4" in result.stderr and f"+ {after['spellbook'][-1]}" in result.stderr


def test_what_is_set_is_taken_and_a_file_holds_nothing_that_is_worked_out(advance):
    spell = next(name for name in ("Blast", "Leap") if name not in advance.before["spellbook"])
    charm, points = advance.before["charm"] + 2, advance.before["hit_points"] + 2
    result = advance("--set", f"spellbook={spell.lower()}", "--set", f"charm={charm}", "--set", f"hit_points={points}")
    values = yaml.safe_load(result.stdout)["values"]

    assert (values["spellbook"][-1], values["charm"], values["hit_points"]) == (spell, charm, points)
    assert values["feats"] == advance.before["feats"] and "charm_mod" not in values


@pytest.mark.parametrize(
    ("setting", "told"),
    [
        ("spellbook=Storm", "Spellbook: Storm needs Top circle ≥ 3, but Top circle is 2"),
        ("spellbook=Rally", "Spellbook: Rally is not open to this character"),
        ("spellbook=Strom", "Did you mean `Storm`?"),
        ("charm=17", "Charm cannot be 17 after this advance"),
        ("hit_points=90", "Hit Points cannot be 90 after this advance"),
        ("hit_points=4", "Set the new total, not the gain."),
        ("level=2", "`level` cannot go from 3 to 2"),
        ("level=11", "Level cannot rise above 10"),
    ],
)
def test_what_cannot_be_set_is_refused(advance, setting, told):
    result = advance("--set", setting)

    assert result.exit_code == 1 and told in result.stderr and not result.stdout


def test_the_character_s_own_file_is_never_written_over(advance, tmp_path):
    before = (tmp_path / "hero.json").read_bytes()

    assert advance("-o", tmp_path / "." / "hero.json").exit_code == 2
    assert (tmp_path / "hero.json").read_bytes() == before


def test_a_level_that_was_raised_by_hand_is_told_and_made_good(tmp_path):
    [hero] = run_json("roll", "barrowlight", "--playbook", "witch", "--seed", 1)
    spells = hero["values"]["known_spells"]
    (tmp_path / "a.json").write_text(json.dumps(hero | {"values": {"level": 3, "known_spells": spells}}))

    assert "Known spells: 2 still to choose" in run("check", "barrowlight", "--character", tmp_path / "a.json").stderr
    [after] = run_json("advance", "barrowlight", "--character", tmp_path / "a.json", "--set", "level=3")
    assert after["values"]["known_spells"][:3] == spells and len(after["values"]["known_spells"]) == 5


@needs_mutool
def test_a_filled_barrowlight_sheet_goes_up_a_level_and_back_onto_a_sheet(tmp_path):
    filled = make_sheet(tmp_path / "one.pdf", "barrowlight", "--playbook", "witch", "--pregens", 1, "--seed", 3)
    typed = {"notes": "Owes *two* candles to Sib", "pack__9": "The king's comb", "silver": "123", "xp": "140"}
    type_into(filled, typed, save=True)
    result = run("advance", "barrowlight", "--character", filled, "-o", tmp_path / "two.pdf")
    before, after = field_values(filled), field_values(tmp_path / "two.pdf")
    changed = {name for name in before if before[name] != after[name]} - {"seed", "_seed"}

    assert result.exit_code == 0, result.stderr
    assert {name: after[name] for name in typed} == typed
    assert changed == {"level", "hit_points", "hit_points_current", "known_spells__4"}
    assert run("check", "barrowlight", "--character", tmp_path / "two.pdf").exit_code == 0


def test_rules_without_advancement_say_so(make_game, tmp_path):
    (tmp_path / "a.yaml").write_text("name: Ada", encoding="utf-8")

    assert "do not say how" in run("advance", make_game(LEVEL), "--character", tmp_path / "a.yaml").stderr


def test_a_list_loses_one_item_for_each_that_is_taken():
    assert without_each(("Torch", "Rope", "torch"), "TORCH") == ["Rope", "torch"]
    with pytest.raises(RulepressError, match="above its highest"):
        party(load_edition(LONG_ROAD).rules(playbook="mage"), 1, 1, {"level": "11"})
