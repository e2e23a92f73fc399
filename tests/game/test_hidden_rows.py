"""Rows, columns and parts of cells that only some editions have."""

import pytest

from rulepress.diagnostics import RulepressError
from rulepress.game.diff import differences
from rulepress.rules.check.checker import faults_in
from support import load_edition, load_rules

GM = {"editions/gm.yaml": "tags: [gm]"}
NOTES = "collections: {k: notes}"
HIDDEN = [
    "tables: {t: {columns: [d2, Result, Only], rows: [[Wolf], [Zebra, gm]]}}",
    "tables: {t: {columns: [d2, Result, Only], rows: {1: Wolf, 2: [Zebra, gm]}}}",
    "tables: {t: {columns: [Foe, HP, Only], rows: {Wolf: [1, ''], Zebra: [2, gm]}}}",
    "tables: {t: {rows: [Wolf, {Zebra: {only: gm}}]}}",
    "tables: {t: {rows: [Wolf, {text: Zebra, only: gm}]}}",
    "tables: {t: {rows: [{Foe: Wolf, HP: 1}, {Foe: Zebra, HP: 2, only: gm}]}}",
    "tables: {t: {rows: [{from: [Wolf, {Zebra: {only: gm}}]}]}}",
    "tables: {t: {columns: [Foe, HP, GM Only], rows: {Wolf: [1, Zebra]}}}",
    "tables: {t: {columns: [Foe, HP, GM Only], rows: {Wolf: [1, no], Zebra: [2, yes]}}}",
    "tables: {t: {columns: [Foe, HP, Truth], fields: {truth: {only: gm}}, rows: {Wolf: [1, Zebra]}}}",
    "choices: {C: {from: {Wolf: , Zebra: {only: gm}}}}",
    "choices: {C: [Wolf, {Zebra: {only: gm}}]}",
    "choices: {C: {from: {Wolf: {gear: [Rope, {Zebra: {only: gm}}]}}}}",
    "choices: {C: {from: {Wolf: {GM notes: Zebra}}}}",
    "fields: {F: {columns: {Foe: {from: {Wolf: , Zebra: {only: gm}}}}}}",
    "collections: {k: {entries: {Wolf: {traits: {Bite: Hard., Zebra: {only: gm, text: Kicks.}}}}}}",
    "collections: {k: {entries: {Wolf: {traits: [{name: Bite}, {name: Zebra, only: gm}]}}}}",
    "collections: {k: {entries: {Wolf: {lair: {only: gm, name: Zebra}}}}}",
    "collections: {k: {entries: {Wolf: {hp: 1}, Zebra: {hp: 2, tags: [beast, gm]}}}}",
    {"game.yaml": "collections: {k: k.csv}", "k.csv": "Name,HP,GM Only\nWolf,1,\nZebra,2,x"},
    {"game.yaml": "collections: {k: k.csv}", "k.csv": "Name,HP,GM Only\nWolf,1,It is a Zebra"},
    {"game.yaml": "collections: {k: k.csv}", "k.csv": "Name,Audience\nWolf,All\nZebra,GM"},
    {"game.yaml": "tables: {t: {from: t.csv}}", "t.csv": "d2,Foe,Only\n1,Wolf,\n2,Zebra,gm"},
    {"game.yaml": NOTES, "notes/Wolf.md": "Bites.", "notes/Zebra.md": "---\ngm_only: true\n---\nKicks."},
]


def all_rows(rules):
    tables = rules.library.tables.values()
    return repr([(table.headings, [(row.keys, row.fields, row.cells) for row in table.rows]) for table in tables])


@pytest.mark.parametrize("files", HIDDEN, ids=range(len(HIDDEN)))
def test_a_secret_is_only_in_the_edition_that_has_its_tag(make_game, files):
    folder = make_game(GM | (files if isinstance(files, dict) else {"game.yaml": files}))
    players, gm = load_edition(folder), load_edition(folder, "gm")

    assert "Zebra" in all_rows(gm.rules())
    assert "Wolf" in all_rows(players.rules())
    assert "Zebra" not in all_rows(players.rules())
    assert "'Only'" not in all_rows(gm.rules())
    assert [str(problem) for edition in (players, gm) for problem in faults_in(edition.rules())] == []
    assert "Zebra" not in repr(differences(gm, players, within=players))


@pytest.mark.parametrize(
    ("text", "settled"),
    [
        ("collections: {k: {entries: {Wolf: {secret: A zebra}}, MORE}}", "fields: {secret: {only: everyone}}"),
        (
            "tables: {t: {columns: [Foe, Spoilers], rows: {Wolf: A zebra}, MORE}}",
            "fields: {spoilers: {only: everyone}}",
        ),
        ("choices: {C: {from: {Wolf: {DM only: A zebra, MORE}}}}", "only: everyone"),
    ],
)
def test_a_mark_that_names_no_tag_must_be_settled(make_game, text, settled):
    with pytest.raises(RulepressError, match="marks a secret, but does not say which editions"):
        load_rules(make_game(GM | {"game.yaml": text.replace(", MORE", "")}))
    assert "A zebra" in all_rows(load_rules(make_game(GM | {"game.yaml": text.replace("MORE", settled)}, "settled")))
    assert "A zebra" in all_rows(load_rules(make_game(text.replace(", MORE", ""), "untagged")))


def test_what_only_looks_like_a_mark_is_kept(make_game):
    text = "collections: {k: {entries: {Wolf: {skills: {Hide: 4}, secret: no, tags: [hidden]}}}}"

    assert "hidden" in all_rows(load_rules(make_game(GM | {"game.yaml": text})))
    assert "silver" in all_rows(
        load_rules(make_game("collections: {k: {entries: {A: {immune: {except: silver}}}}}", "b"))
    )


@pytest.mark.parametrize(
    "text", ["choices: {C: {from: {Bow: {only: Elves}}}}", "tables: {t: {columns: [Arm, Only], rows: {Bow: Elves}}}"]
)
def test_only_that_names_no_edition_is_a_column(make_game, text):
    assert "Elves" in all_rows(load_rules(make_game(GM | {"game.yaml": text})))


def test_a_draft_is_no_entry(make_game):
    notes = {"notes/Wolf.md": "---\npublish: true\n---\nBites.", "notes/Zebra.md": "---\ndraft: true\n---\nKicks."}
    table = load_rules(make_game({"game.yaml": NOTES} | notes)).collections["k"]

    assert ([entry.name for entry in table.rows], list(table.fields)) == (["Wolf"], ["text"])


def test_rolling_a_hidden_row_is_an_error_and_no_blank(make_game):
    folder = make_game(GM | {"game.yaml": HIDDEN[1] + "\nderived: {Met: roll(t)}"})

    assert "this edition hides the row of `t` for 2" in str(faults_in(load_rules(folder))[0])
