"""Dots, clocks, grids, checklists, options, rows and pictures: on the page, in the script, and read back."""

import json
import shutil
from io import BytesIO
from itertools import combinations
from random import Random

import pikepdf
import pypdfium2
import pytest
from PIL import Image

from rulepress.formula.evaluate import Evaluator
from rulepress.formula.values import make_id, show
from rulepress.sheet.parts.clock import clock_face
from sheets import field_values, make_sheet, page_texts, type_into, widgets_of
from support import SAMPLE_GAMES, load_rules, run, run_json, write_game

MILLIMETRE = 72 / 25.4
GAME = """
title: Low Tide
constants: {check_dice: 2d6}
attributes: {Might: {roll: 1d4, track: yes}, Wits: {roll: 1d4, max: 5, show: dots}}
tables:
  weapons:
    columns: [Weapon, Damage, Weight]
    rows: {Staff: [1d4, 2], Sword: [1d8, 3], Sling: [1d4, 0.5], Great axe: [1d12, 7]}
choices:
  Name: [Ada, Bram]
  Look: {show: options, from: [Wiry, Scarred, Young]}
  Moves:
    pick: 1
    show: checklist
    given: [Door Opener]
    from:
      Second Wind: {text: "When you **catch your breath**, heal <b>one</b>."}
      Door Opener: {text: "When you **force a way in**, roll {{ check_dice }}."}
      Old Debts: Somebody owes you.
  Gear: {pick: 2, show: checklist, from: {Rope: {load: 1}, Crowbar: {load: 2}, Łom: {load: 4}, Feather: }}
budgets:
  Actions: {points: 3, max: 2, boxes: 4, show: dots, over: {Hunt: {given: 2}, Study: , Tinker: }}
fields:
  Prowl: {type: track, boxes: 4, show: dots, given: 1}
  Healing: {type: track, boxes: 6, show: clock, start: 1d3}
  Pack: {type: list, slots: 4, show: grid, given: [Chalk], start: [Lamp]}
  Portrait: {type: picture, lines: 3}
  Attacks:
    type: rows
    rows: 3
    columns:
      Weapon: {table: weapons, pick: 2}
      Qty: {type: number, start: 1d2}
      Skilled: {type: tick, start: d6 > 3}
      Hit: {formula: "might + if(skilled, 2, 0)", signed: yes}
      Damage: weapon.damage
      Weight: {formula: qty * weapon.weight, fraction: yes}
  Skills:
    names: {Climb: {Base: might}, Old Lore: {Base: wits}}
    columns:
      Trained: tick
      Base: {hide: yes}
      Ranks: {boxes: 2, show: dots}
      Bonus: {formula: "base + ranks + if(trained, 2, 0)", signed: yes}
derived:
  Load: {formula: sum(attacks.weight) + sum(gear.load), fraction: yes}
  Best: max(attacks.hit)
  Tally: count(moves) + count(attacks) + sum(skills.trained) + healing + prowl + has(moves, "Old Debts")
  Lore: skills.old_lore.bonus + if(look = "Young", -1, 0)
"""
HERO = """
name: Wren
write_ins: [Bar stool]
values:
  might: 3
  might_current: 1
  wits: 2
  look: One-eyed
  moves: [Door Opener, Old Debts, "Borrowed, from a friend"]
  gear: [Łom]
  hunt: 2
  study: 1
  tinker: 2
  prowl: 3
  healing: 5
  pack: [Chalk, Bread]
  portrait: art/wren.png
  attacks: [{weapon: Sword, qty: 2, skilled: yes}, {}, {weapon: Bar stool, qty: 1, skilled: yes, damage: 1d3}]
  skills: [{name: Old Lore, trained: yes, ranks: 1}]
"""


def red_picture():
    Image.new("RGB", (40, 40), "red").save(data := BytesIO(), "PNG")
    return data.getvalue()


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    files = {"game.yaml": GAME, "hero.yaml": HERO, "art/wren.png": red_picture()}
    return write_game(tmp_path_factory.mktemp("game"), files)


@pytest.fixture(scope="module")
def blank(game):
    return make_sheet(game / "blank.pdf", game)


@pytest.fixture(scope="module")
def filled(game):
    return make_sheet(game / "filled.pdf", game, "--character", game / "hero.yaml")


def ticked(path):
    return {name for name, value in field_values(path).items() if value == "/Yes"}


def has_red(path, page=0):
    document = pypdfium2.PdfDocument(path)
    document.init_forms()
    picture = document[page].render(scale=0.4).to_pil().convert("RGB")
    return (255, 0, 0) in {color for _, color in picture.getcolors(1 << 24)}


def test_a_blank_sheet_has_what_is_given_and_all_that_a_pencil_needs(blank):
    assert ticked(blank) == {"moves__door_opener", "prowl__1", "hunt__1", "hunt__2"}
    fields, (text,) = field_values(blank), page_texts(blank)
    assert (fields["pack__1"], fields["attacks__1__hit"], fields["load"]) == ("Chalk", "", "")
    assert "skills__old_lore__bonus" in fields and "skills__climb__base" not in fields
    for words in (
        "Door Opener When you force a way in, roll 2d6.",
        "Old Debts Somebody owes you.",
        "Choose 1 more",
        "Crowbar Load 2",
        "Scarred",
        "/ 3",
    ):
        assert words in text


def test_no_two_fields_overlap_and_every_mark_takes_a_pencil(blank):
    with pikepdf.open(blank) as pdf:
        rects = {str(one.T): [float(side) for side in one.Rect] for one in widgets_of(pdf.pages[0])}
    for (first, one), (second, other) in combinations(rects.items(), 2):
        apart = max(one[0] - other[2], other[0] - one[2], one[1] - other[3], other[1] - one[3])
        assert apart > -0.01, (first, second)
    # A box is its field and its outline.
    assert min(top - bottom for _, bottom, _, top in rects.values()) >= 3 * MILLIMETRE


@pytest.mark.parametrize("segments", range(2, 13))
def test_a_clocks_fields_lie_apart_and_inside_it(segments):
    face = clock_face(segments)
    for (x, y), (other_x, other_y) in combinations(face.dots, 2):
        assert max(abs(x - other_x), abs(y - other_y)) >= face.dot - 0.02
    assert all(0 < side < face.size - face.dot for corner in face.dots for side in corner)


def test_a_character_is_printed_and_reads_back_whole(game, filled, tmp_path):
    fields = field_values(filled)
    assert [fields[f"attacks__{row}__hit"] for row in (1, 2, 3)] == ["+5", "", "+5"]
    assert (fields["load"], fields["skills__old_lore__bonus"], fields["look__other__1"]) == ("10", "+5", "One-eyed")
    assert has_red(filled)
    (character,) = run_json("read", filled)
    assert character["values"] == {
        "might": 3,
        "might_current": 1,
        "wits": 2,
        "look": "One-eyed",
        "moves": ["Door Opener", "Old Debts", "Borrowed, from a friend"],
        "gear": ["Łom"],
        "hunt": 2,
        "study": 1,
        "tinker": 2,
        "prowl": 3,
        "healing": 5,
        "pack": ["Chalk", "Bread"],
        "portrait": "art/wren.png",
        "attacks": [
            {"weapon": "Sword", "qty": 2, "skilled": True},
            {},
            {"weapon": "Bar stool", "qty": 1, "skilled": True, "damage": "1d3"},
        ],
        "skills": [{"name": "Old Lore", "trained": True, "ranks": 1}],
    }
    again = write_game(tmp_path, {"again.yaml": f"{run('read', filled).stdout}write_ins: [Bar stool]"}) / "again.yaml"
    assert field_values(make_sheet(tmp_path / "again.pdf", game, "--character", again)) == fields


def test_a_flat_sheet_has_its_picture_and_a_now_only_where_it_differs(game, tmp_path):
    rested = HERO.replace("might: 3", "might: 37").replace("might_current: 1", "might_current: 37")
    files = write_game(tmp_path, {"rested.yaml": rested, "hurt.yaml": rested.replace("current: 37", "current: 21")})
    both = "--character", files / "rested.yaml", "--character", files / "hurt.yaml"
    flat = make_sheet(tmp_path / "flat.pdf", game, *both, "--flat")
    assert has_red(flat)
    words = [text.split() for text in page_texts(flat)]
    assert [(page.count("37"), page.count("21")) for page in words] == [(1, 0), (1, 1)]


def test_a_pile_is_stamped_with_every_part_and_reads_back(game, tmp_path):
    rolled = run_json("roll", game, "-n", 21, "--seed", 3, "--set", "portrait=art/wren.png")
    file = write_game(tmp_path, {"all.yaml": json.dumps(rolled)}) / "all.yaml"
    pile = make_sheet(tmp_path / "pile.pdf", game, "--character", file)
    assert has_red(pile, page=20)
    with pikepdf.open(pile) as pdf:
        assert sum(isinstance(one, pikepdf.Stream) and one.get("/Subtype") == "/Image" for one in pdf.objects) == 1
    for before, after in zip(rolled, run_json("read", pile), strict=True):
        for id in ("look", "moves", "gear", "healing", "pack", "hunt", "portrait"):
            assert after["values"][id] == before["values"][id]
        typed = [[(row["weapon"], row["qty"]) for row in one["values"]["attacks"]] for one in (before, after)]
        assert typed[0] == typed[1] and len(typed[0]) == 2


def test_a_sheet_with_only_what_is_given_counts_as_untouched(game, blank, tmp_path):
    nobody = run("read", blank)
    file = write_game(tmp_path, {"nobody.yaml": nobody.stdout}) / "nobody.yaml"
    both = make_sheet(tmp_path / "both.pdf", game, "--character", file, "--character", game / "hero.yaml")
    assert [character["name"] for character in run_json("read", both)] == ["Wren"]


def in_python(rules, typed, ticks):
    """What the rules make of a sheet's fields, with none of the code that stores a sheet."""
    values, known = rules.library.values, {}
    for id, entry in rules.values.items():
        if entry.calculated or entry.role == "current" or id not in values:
            continue
        if id in ("look", "moves", "gear"):
            names = [name for name in entry.type.names if f"{id}__{make_id(name)}" in ticks]
            known[id] = tuple(names) if id != "look" else names[0] if len(names) == 1 else None
        elif entry.boxes:
            known[id] = sum(f"{id}__{box}" in ticks for box in range(1, entry.boxes + 1))
        else:
            known[id] = id in ticks if values[id].kind == "tick" else values[id].read(typed.get(id, ""))
    return Evaluator(rules.library, known)


@pytest.mark.parametrize("seed", range(3))
def test_the_script_and_python_agree_on_rows_sums_and_ticks(game, blank, seed, tmp_path):
    random, rules, fields = Random(seed), load_rules(game), field_values(blank)
    boxes = [name for name, value in fields.items() if value in ("/Yes", "/Off")]
    answers = {"might": ["", "1", "-2", "4"]}
    for row in (1, 2, 3):
        answers[f"attacks__{row}__weapon"] = ["", "Staff", "sword", "Sling", "Great axe", "Spoon"]
        answers[f"attacks__{row}__qty"] = ["", "0", "1", "3", "2.5"]
    steps = [{"might": "2"}]
    for _ in range(60):
        name = random.choice(boxes if random.random() < 0.5 else list(answers))
        steps.append({name: random.choice(answers[name]) if name in answers else True})
    sheet = shutil.copy(blank, tmp_path / "sheet.pdf")
    worked_out = [id for id, entry in rules.values.items() if entry.calculated and id in fields]
    typed, ticks, totals = {}, ticked(blank), set()
    for step, state in zip(steps, type_into(sheet, *steps, save=True), strict=True):
        for name, text in step.items():
            ticks ^= {name} if text is True else set()
            typed[name] = text
        evaluator = in_python(rules, typed, ticks)
        assert {id: state[id] for id in worked_out} == {id: show(evaluator.value(id)) for id in worked_out}
        totals.add(state["load"])
    assert len(totals) > 4
    values = run_json("read", sheet)[0]["values"]
    assert not {"load", "best", "tally", "lore"} & values.keys()
    assert not any("hit" in row or "weight" in row for row in values["attacks"])


def test_a_picture_that_is_missing_is_a_warning_and_keeps_its_path(game, tmp_path):
    file = write_game(tmp_path, {"hero.yaml": "name: Kit\nvalues:\n  portrait: art/kit.png"}) / "hero.yaml"
    result = run("sheet", game, "--character", file, "-o", tmp_path / "sheet.pdf")
    assert result.exit_code == 0 and "hero.yaml:3" in result.stderr and "art/kit.png" in result.stderr
    assert run_json("read", tmp_path / "sheet.pdf")[0]["values"]["portrait"] == "art/kit.png"


def test_point_buy_shows_what_is_left_without_adding_to_the_character(make_game, tmp_path):
    game = make_game("every_attribute: {points: 9, min: 1, max: 4, cost: score * score}\nattributes: [Grit, Wits]")
    sheet = make_sheet(tmp_path / "sheet.pdf", game)
    assert "Points (left) / 9" in page_texts(sheet)[0]
    states = type_into(sheet, {"grit": "2"}, {"wits": "3"}, save=True)
    assert [state["points_left"] for state in states] == ["5", "-4"]
    assert run_json("read", sheet)[0]["values"] == {"grit": 2, "wits": 3}
    assert list(run_json("roll", game)[0]["values"]) == ["grit", "wits"]


def test_a_full_playbook_is_one_small_page_with_its_moves_at_reading_size(tmp_path):
    sheet = make_sheet(tmp_path / "sheet.pdf", SAMPLE_GAMES / "playbook")
    assert len(page_texts(sheet)) == 1 and sheet.stat().st_size <= 300_000
    page = pypdfium2.PdfDocument(sheet)[0]
    assert page.get_size() == (792, 612)
    words = page.get_textpage()
    start = words.search("hang a lantern").get_next()[0]
    matrix = pypdfium2.raw.FS_MATRIX()
    pypdfium2.raw.FPDFText_GetMatrix(words, start, matrix)
    assert pypdfium2.raw.FPDFText_GetFontSize(words, start) * abs(matrix.a) >= 8.49


def test_rows_and_checklists_draw_on_a_collection(make_game, tmp_path):
    rules = """
    collections:
      Weapons: {entries: {Staff: {damage: 1d4, weight: 2}, Sword: {damage: 1d8, weight: 3}}}
      Spells: {entries: {Rust: {cost: 2, text: "Iron **crumbles**."}, Glow: {cost: 1, text: "Lasts {{ cost }} turn."}}}
    choices:
      Known: {collection: spells, pick: 1, show: checklist}
    fields:
      Attacks: {rows: 2, columns: {Weapon: {collection: weapons}, Damage: weapon.damage, Weight: weapon.weight}}
    derived:
      Burden: sum(attacks.weight) + sum(known.cost)
    """
    sheet = make_sheet(tmp_path / "sheet.pdf", make_game(rules))
    assert "Glow Cost 1 Lasts 1 turn." in page_texts(sheet)[0]
    (state,) = type_into(sheet, {"attacks__2__weapon": "Sword", "known__rust": True})
    assert (state["attacks__2__damage"], state["burden"]) == ("1d8", "5")


def test_a_long_track_in_a_narrow_section_keeps_its_label_whole(make_game, tmp_path):
    rules = """
    fields: {Stress: {boxes: 10}, Experience: {boxes: 10, show: dots}, Motto: }
    sheet: {sections: {Marks: [stress, experience]}, layout: ["identity identity identity\\nmarks motto notes"]}
    """
    (text,) = page_texts(make_sheet(tmp_path / "sheet.pdf", make_game(rules), "--theme", "sci-fi"))
    assert {"STRESS", "EXPERIENCE"} <= set(text.split())
