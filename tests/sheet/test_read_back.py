"""What is printed on a sheet is read back, whatever it looks like, and what is hidden is not in it."""

import json
from dataclasses import asdict, replace
from io import BytesIO

import pikepdf
import pytest
from PIL import Image

from rulepress.diagnostics import Report
from rulepress.formula.values import show
from rulepress.game.labels import labels_of
from rulepress.rules.characters.making import as_json, party
from rulepress.sheet.filling import blank_filling, filling_of, key_of, misprinted
from rulepress.sheet.reading import character_of
from rulepress.sheet.sections import make_sheet as sheet_of
from sheets import field_values, make_sheet, type_into
from support import load_rules, run, run_json, write_game


def stored(rules, character=None):
    sheet = sheet_of(rules, [character] if character else [], labels_of("en"), "en", Report())
    key, mask = key_of(sheet, rules, "en")
    return key, filling_of(key, mask, rules, character) if character else blank_filling(key, mask, rules)


def read_back(key, filling, **typed):
    filling = replace(filling, texts={**filling.texts, **typed})
    return as_json(character_of(key, filling, lambda steps: None))["values"]


RULES = """
every_attribute:
  derived: {Save: 'score + has(moves, attribute)'}
attributes:
  Nerve: {roll: 1d4 - 1, max: 5}
  Wits: {roll: 1d2 - 1, max: 5}
choices:
  Look: {from: [Wiry, Scarred, Young]}
  Moves: {pick: 3, from: {Nerve: {load: 1}, Wall: {load: 2}, Feint: {load: 4}, Dash: {load: 8}}}
budgets:
  Skills: {points: 2, steps: [Untrained, Trained, Expert], over: [Athletics, Fighting, Lore]}
  Knacks: {points: 1, steps: ["+0", "+2", "+5"], over: [Aim, Haggle]}
fields:
  Stress: {type: track, boxes: 6, start: 1d3 - 1}
  Lit: {type: tick, start: d2 = 1}
  Pack: {type: list, slots: 3, start: [Rope, 1d4 candles]}
  Trades:
    names: [Climb, Swim]
    columns:
      Known: {type: tick, start: row = "Climb"}
      Bonus: known + nerve
derived:
  Lead: item(moves, 1)
  Total: sum(moves.load) + athletics + aim + stress + lit + count(pack) + sum(trades.bonus) + (look = "Young")
"""
LOOKS = {
    "dots": """
        attributes: {Nerve: {show: dots}, Wits: {show: boxes}}
        choices: {Look: {show: options}, Moves: {show: checklist}}
        budgets: {Skills: {show: dots}, Knacks: {show: boxes}}
        fields: {Stress: {show: clock}, Lit: {show: dots}, Pack: {show: grid}}
    """,
    "others": """
        choices: {Look: {show: checklist}, Moves: {show: grid}}
        fields: {Stress: {show: meter}}
    """,
    "labels": """
        attributes: {Nerve: {label: Mut}, Wits: {label: Witz}}
        choices: {Look: {label: Aussehen}, Moves: {label: Züge}}
        budgets: {Skills: {label: Können, over: {Athletics: {label: Sport}}}}
        fields:
          Stress: {label: Druck}
          Trades: {label: Berufe, names: {Climb: {label: Klettern}, Swim: }, columns: {Known: {label: Kann}}}
        derived: {Total: {label: Summe}}
    """,
}


@pytest.fixture(scope="module")
def looks(tmp_path_factory):
    editions = {f"editions/{name}.yaml": text for name, text in LOOKS.items()}
    return write_game(tmp_path_factory.mktemp("game"), {"game.yaml": RULES, **editions})


def without_row_names(values):
    return values | {"trades": [row | {"name": ""} for row in values["trades"]]}


@pytest.mark.parametrize("look", LOOKS)
def test_looks_change_no_values(looks, look):
    plain, styled = load_rules(looks), load_rules(looks, edition=look)
    parties = ([*party(rules, 5, 10), *party(rules, 5, 1, {"moves": "Dash, Nerve"})] for rules in (plain, styled))
    for first, second in zip(*parties, strict=True):
        rolled = without_row_names(as_json(first)["values"])
        assert without_row_names(as_json(second)["values"]) == rolled
        read = without_row_names(read_back(*stored(styled, second)))
        assert read == without_row_names(read_back(*stored(plain, first)))
        assert all(read[id] == rolled[id] for id in ("nerve", "wits", "moves", "stress", "athletics", "lore", "aim"))
        assert not {"lead", "total"} & read.keys()


def test_neither_theme_nor_paper_changes_what_a_sheet_calculates_or_gives_back(looks, tmp_path):
    results = []
    for name, *options in (("plain", "--paper", "a5"), ("styled", "-e", "dots", "--theme", "sci-fi")):
        sheet = make_sheet(tmp_path / f"{name}.pdf", looks, "--pregens", 1, "--seed", 5, *options)
        (state,) = type_into(sheet, {"pack__3": "Lamp", "lead": ""}, save=True)
        results.append((state["lead"], state["total"], run_json("read", sheet)))
    assert results[0] == results[1]
    assert results[0][0] == run_json("roll", looks, "--seed", 5)[0]["values"]["moves"][0]


def test_five_attributes_gives_its_skills_back_by_name():
    rules = load_rules("five-attributes")
    (character,) = party(rules, 1, 1, {"athletics": "Trained", "fighting": "Untrained"})
    values = read_back(*stored(rules, character))
    assert (values["athletics"], values["fighting"]) == ("Trained", "Untrained")


def test_a_value_that_its_dots_cannot_show_is_refused(make_game):
    game = make_game("paper: a5\nattributes: {Nerve: {roll: -1, max: 3, show: dots}}")
    result = run("sheet", game, "--pregens", 1, "-o", game / "sheet.pdf")
    assert (result.exit_code, "no place for all of `nerve`, which is −1" in result.stderr) == (1, True)


SECRETS = """
collections:
  Relics:
    entries: {Ring: {curse: Wolfblood, weight: 1}, Rod: {curse: Moonmad, weight: 2}}
    fields: {curse: {hide: yes}}
choices:
  Relic: {collection: relics}
  Role: {show: options, from: {Turncoat: {edge: 2}, Faithful: {edge: 0}}}
fields:
  True name: {start: '"Rumpel"'}
  Grit: {type: number, start: 5}
derived:
  Doom: 'if(relic.curse = "Wolfblood", 1, 0) + grit'
  Edge: 'role.edge + grit + if(true_name, 10, 0) + has(["Turncoat"], role)'
sheet: {hide: [role, true_name]}
"""


def test_hidden_words_are_neither_stored_nor_read_and_the_sheet_still_calculates(make_game):
    game = make_game(f"paper: a5{SECRETS}")
    (game / "hero.yaml").write_text("values: {relic: Ring, role: Turncoat}")
    sheet = make_sheet(game / "sheet.pdf", game, "--character", game / "hero.yaml")
    with pikepdf.open(sheet) as pdf:
        pdf.save(plain := BytesIO(), qdf=True, stream_decode_level=pikepdf.StreamDecodeLevel.all)
    words = ("wolfblood", "moonmad", "turncoat", "faithful", "rumpel")
    assert [word for word in words if word.encode() in plain.getvalue().lower()] == []
    states = type_into(sheet, {"grit": "6"}, {"relic": "Rod"}, save=True)
    assert [(state["doom"], state["edge"]) for state in states] == [("7", "19"), ("6", "19")]
    assert run_json("read", sheet)[0]["values"] == {"relic": "Rod", "grit": 6, "edge": 19}


def test_a_hidden_word_that_a_field_shows_or_is_compared_with_is_stored(make_game):
    rules = load_rules(
        make_game("""
            choices: {Word: [Swordfish], Sign: [Owl], Debt: [Blood]}
            fields: {Guess: }
            derived: {Right: guess = word, Badge: 'text("The ", sign)', Owes: debt = "Blood"}
            sheet: {hide: [word, sign, debt]}
        """)
    )
    key, filling = stored(rules, party(rules, 1, 1)[0])
    text = json.dumps([asdict(key), filling.kept])
    assert [word in text for word in ("Swordfish", "Owl", "Blood")] == [True, True, False]
    assert read_back(key, filling) == {"word": "Swordfish", "sign": "Owl", "owes": True}


ONE_OF = """
choices:
  Loadout: {show: options, from: [Light, Normal, Heavy]}
fields:
  Momentum: {type: track, min: -6, max: 10, start: 8}
derived:
  Limit: if(loadout = "Light", 3, if(loadout = "Normal", 5, 6))
  Burn: momentum * 2
"""


def test_a_track_that_goes_below_zero_is_a_meter(make_game):
    rules = load_rules(make_game(ONE_OF))
    (character,) = party(rules, 1, 1)
    key, filling = stored(rules, character)
    assert (len(key.fields["momentum"]), filling.texts["momentum__8"], filling.texts["burn"]) == (17, "X", "16")
    assert read_back(key, filling, momentum__8="", momentum__minus6="X", burn="")["momentum"] == -6
    assert misprinted(key, character, filling) == []


def test_two_ticks_in_a_choice_of_one_give_blanks_where_no_script_clears_one(make_game):
    game = make_game(f"paper: a5{ONE_OF}")
    sheet = make_sheet(game / "sheet.pdf", game)
    clicks = ("loadout__normal", "loadout__light", "momentum__minus2", "momentum__3")
    states = type_into(sheet, *({name: True} for name in clicks), save=True)
    assert [(state["limit"], state["burn"]) for state in states] == [("5", ""), ("", ""), ("", "-4"), ("", "")]
    (game / "hero.yaml").write_text(run("read", sheet).stdout)
    assert run_json("read", sheet)[0]["values"] == {"loadout": ["Light", "Normal"], "momentum": [-2, 3]}
    result = run("sheet", game, "--character", game / "hero.yaml", "-o", game / "again.pdf")
    assert "`loadout` is a choice of one" in result.stderr


def test_a_blank_sheet_has_what_follows_from_what_is_given_and_does_not_give_it_back_stale(make_game):
    rules = load_rules(
        make_game("""
            budgets: {Actions: {points: 2, boxes: 3, show: dots, over: {Prowl: {given: 2}, Wreck: , Hunt: }}}
            derived: {Prowess: (prowl > 0) + (wreck > 0), Dice: prowess + 1, Insight: (hunt > 0) + 0}
        """)
    )
    key, filling = stored(rules)
    assert [filling.texts[id] for id in ("prowess", "dice", "insight", "actions_left")] == ["1", "2", "", ""]
    assert read_back(key, filling, wreck__1="X") == {"prowl": 2, "wreck": 1, "hunt": 0}


def test_a_list_that_outgrows_its_slots_comes_back_whole(make_game):
    rules = load_rules(make_game("fields: {Pack: {slots: 2, start: [Rope, Lamp, Oil]}}\nderived: {Load: count(pack)}"))
    key, mask = key_of(sheet_of(rules, [], labels_of("en"), "en", Report()), rules, "en")
    filling = filling_of(key, mask, rules, party(rules, 1, 1)[0])
    assert (show(filling.texts["pack__2"]), read_back(key, filling)) == ("Lamp, Oil", {"pack": ["Rope", "Lamp", "Oil"]})


def test_a_replaced_portrait_is_told_of_and_its_old_path_is_not_read(make_game):
    Image.new("RGB", (40, 40), "red").save(picture := BytesIO(), "PNG")
    files = {"game.yaml": "paper: a5\nfields: {Portrait: {type: picture}}", "art/wren.png": picture.getvalue()}
    game = make_game(files | {"hero.yaml": "name: Wren\nvalues: {portrait: art/wren.png}"})
    sheet = make_sheet(game / "sheet.pdf", game, "--character", game / "hero.yaml")
    assert (field_values(sheet)["portrait"], run("read", sheet).stderr) == ("art/wren.png", "")
    with pikepdf.open(sheet) as pdf:
        (button,) = (field for field in pdf.Root.AcroForm.Fields if field.T == "portrait")
        button.MK.I = pdf.make_stream(b"0 0 9 9 re f", Subtype=pikepdf.Name.Form, BBox=[0, 0, 9, 9])
        pdf.save(game / "changed.pdf")
    result = run("read", game / "changed.pdf")
    assert "the picture in `portrait` was changed" in result.stderr
    assert "wren.png" not in result.stdout


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("fields: {Coin: {type: number, lines: 3}}", "has no `lines`"),
        ("fields: {Pack: {type: list, boxes: 3}}", "Write `slots` in its place"),
        ("fields: {Lit: {type: tick, ticks: 4}}", "has no `ticks`"),
        ("choices: {Look: {from: [A, B], slots: 3}}", "has no `slots`"),
        ("derived: {Two: {formula: 2, slots: 3}}", "has no `slots`"),
        ("choices: {Look: {from: [A, B], show: options, menu: yes}}", "cannot be a menu"),
        ("fields: {Mood: {type: track, min: -2, max: 2, show: dots}}", "goes below zero"),
        ("fields: {Mood: {type: track, boxes: 4, max: 9}}", "goes up to 9"),
        ("fields: {Log: {columns: {A: {formula: 1, show: dots}}}}", "is filled in by the player"),
        ("fields: {Log: {columns: {A: {pick: 2}}}}", "`pick` does nothing here"),
        ("fields: {A: }\nsheet: {sections: {One: {values: a, unit: kg}}}", "has no `unit`"),
        ("fields: {A: }\nsheet: {layout: one, sections: {One: {values: a, width: full}}}", "the map decides"),
        ("fields: {A: }\nsheet: {layout: a, place: {a: [1, 1, 9, 9]}}", "`place` does nothing"),
        ("fields: {A: }\nsheet: {artwork: a.svg, orientation: landscape}", "`orientation` does nothing"),
        ("fields: {A: }\nsheet: {artwork: a.svg, sections: {One: {text: Hello}}}", "not printed on artwork"),
    ],
)
def test_a_key_that_would_do_nothing_is_refused(make_game, rules, message):
    result = run("roll", make_game(rules))
    assert (result.exit_code, message in result.stderr) == (1, True), result.stderr
