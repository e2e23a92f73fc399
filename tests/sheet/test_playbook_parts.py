"""Meters, strokes, marks, linked boxes, tiles and spans, and how a crowded sheet finds its page."""

from pathlib import Path

import pikepdf
import pytest

from rulepress.diagnostics import Report
from rulepress.game.labels import labels_of
from rulepress.layout.sheet.papers import paper_choices
from rulepress.rules.characters.making import party
from rulepress.schema.paper import parse_paper
from rulepress.sheet.columns import SectionSizes, map_in_columns
from rulepress.sheet.model import DENSE, NORMAL
from rulepress.sheet.rows import rows_of
from rulepress.sheet.sections import make_sheet as sheet_of
from sheets import field_places, field_values, make_sheet, page_sizes, page_texts, type_into
from support import load_rules, run, run_json

GAME = Path(__file__).parents[1] / "format-1" / "night-ferry"


def model(rules, *characters):
    return sheet_of(rules, characters, labels_of("en"), "en", Report())


@pytest.fixture(scope="module")
def blank(tmp_path_factory):
    return make_sheet(tmp_path_factory.mktemp("sheet") / "blank.pdf", GAME)


def test_the_parts_stand_as_they_are_played_on_one_page_of_the_sheet_s_own_paper(blank):
    at, fields = field_places(blank), field_values(blank)
    assert page_sizes(blank) == [(279, 216)]
    assert len({round(at[f"{id}__1"].left) for id in ("steer", "listen", "haggle")}) == 1
    assert at["scars__1"].left == pytest.approx(at["dread__1"].left)
    assert at["cargo__coffin"].right - at["cargo__coffin"].left > 3 * (at["cargo__lamp"].right - at["cargo__lamp"].left)
    assert at["fares_owed__the_judge"].top == pytest.approx(at["fares_feared__the_judge"].top)
    assert at["landings__home"].left == pytest.approx(at["landings__marsh"].left)
    assert at["hurts__grave__first"].right == pytest.approx(at["hurts__sore__second"].right, abs=0.3)
    assert not {"hurts__grave__second", "hurts__slight__second"} & at.keys()
    assert (fields["craft"], fields["landings__home"], fields["landings__mill"]) == ("1", "/Yes", "/Off")
    with pikepdf.open(blank) as pdf:
        assert all("/StructParent" in field and field.TU for field in pdf.Root.AcroForm.Fields)


def test_a_pile_of_them_reads_back_as_it_was_rolled(tmp_path):
    pile = make_sheet(tmp_path / "pile.pdf", GAME, "--pregens", 21, "--seed", 4)
    ids = ("tide", "oath", "cargo", "fares_owed", "fares_feared", "landings", "haste")
    rolled = [character["values"] for character in run_json("roll", GAME, "-n", 21, "--seed", 4)]
    read = [character["values"] for character in run_json("read", pile)]
    assert [[values[id] for id in ids] for values in read] == [[values[id] for id in ids] for values in rolled]
    assert all(values["fares_owed"] != values["fares_feared"] for values in rolled)


@pytest.mark.parametrize(
    ("boxes", "width", "lines"),
    [(12, 100, [12]), (12, 66, [6, 6]), (9, 50, [5, 4]), (40, 90, [10] * 4), (40, 140, [20, 20]), (16, 50, [4] * 4)],
)
def test_a_track_breaks_evenly_or_in_fives_and_tens(make_game, boxes, width, lines):
    section = model(load_rules(make_game(f"fields: {{XP: {{boxes: {boxes}}}}}"))).sections[1]
    (row,) = rows_of(section, width, NORMAL, 20)
    assert [len(line) for line in row.cells[0].item.data.lines] == lines


def test_boxes_beyond_a_new_character_s_limit_are_dashed_and_tiles_know_their_links():
    sections = {section.id: section for section in model(load_rules(GAME)).sections}
    dread = sections["nerves"].items[2]
    assert [box.spare for box in dread.data.boxes] == [False] * 10 + [True] * 2
    (first, second), (other, last) = (row[:2] for row in sections["landings"].items[0].data.rows)
    assert [(tile.links_right, tile.links_down) for tile in (first, second, other, last)] == [
        (True, False),
        (True, True),
        (False, False),
        (False, False),
    ]
    assert [len(row.cells) for row in rows_of(sections["craft"], 130, DENSE, 20)] == [1, 1, 1, 1]


def test_columns_keep_groups_together_and_give_a_wide_section_its_width():
    def narrow(id, height, follows=False):
        heights = {width: height * 4 / width for width in (3, 4, 5)}
        return SectionSizes(id, heights, dict.fromkeys(heights, 10), follows)

    group = [narrow("a", 30), narrow("b", 30, True), narrow("c", 30, True)]
    sections = [SectionSizes("head", {12: 20}, {12: 0}), *group, narrow("d", 60), narrow("e", 60)]
    sections.append(SectionSizes("wide", {8: 40}, {8: 0}))
    areas = {area.id: area for area in map_in_columns(sections, [(4, 4, 4)], 125).areas}
    assert len({areas[id].left for id in "abc"}) == 1
    assert (areas["wide"].right - areas["wide"].left, areas["head"].top) == (2, 0)
    assert map_in_columns(sections, [(4, 4, 4)], 100) is None


def test_a_larger_sheet_is_set_anew_in_the_book_and_a_small_book_s_map_goes_to_home_paper(make_game):
    rules, book = load_rules(GAME), parse_paper("6x9")
    assert next(paper_choices(model(rules), None, rules.arrangement, book, True, True))[1] == book
    mapped = load_rules(make_game("fields: {Pack: {slots: 3}}\nsheet: {layout: pack}"))
    tried = paper_choices(model(mapped), None, mapped.arrangement, book, False, False)
    assert [paper.name for _, paper in tried] == ["6x9", "letter"]


def test_a_character_gets_lines_enough_and_its_name_on_every_page(make_game):
    things = ", ".join(f"Thing {number}" for number in range(40))
    game = make_game(f"""
        choices: {{Name: [Oda]}}
        fields: {{Pack: {{slots: 3, start: [{things}]}}, Past: {{lines: 12}}}}
        sheet: {{paper: a5, density: normal, layout: ["identity\\npack\\npast"]}}
    """)
    sheet = make_sheet(game / "sheet.pdf", game, "--pregens", 1)
    assert field_values(sheet)["pack__40"] == "Thing 39"
    assert ["Oda" in text for text in page_texts(sheet)] == [True, True]
    assert type_into(sheet, {"name": "Pell"}, save=True)[0]["name__page2"] == "Pell"
    assert list(run_json("read", sheet)[0]["values"]) == ["pack"]


def test_an_entry_with_two_marks_counts_once(make_game):
    game = make_game("choices: {Kin: {marks: [Near, Dear], from: [Ada, Bram]}}\nderived: {Known: count(kin)}")
    (character,) = party(load_rules(game), 1, 1, {"kin": {"near": "Ada", "dear": "Ada"}})
    assert (character.values["kin_dear"], character.values["known"]) == ("Ada", 1)


BONDS = """
attributes: {Grit: 3d6, Wits: 3d6, Luck: 3d6}
choices:
  Gear:
    show: checklist
    pick: 0
    size: entry.weight
    from: {Mail: {weight: 1, armor: 1}, Scale: {weight: 3, armor: 2}}
  Spells:
    from: {Light: {level: 1}, Alarm: {level: 1}, Sleep: {level: 2}, Fireball: {level: 3}}
    marks:
      Known: {pick: 2}
      Ready: {where: "has(spells_known, entry.name)", points: 3, cost: entry.level}
derived: {Armor: sum(gear.armor), Weight: sum(gear.weight), Levels: sum(spells.ready.level)}
fields:
  Weak: {type: tick}
  Dull: {type: tick, show: dots}
  Rank: {type: number, start: 1}
  XP: {boxes: 8, max: rank + 7}
  Bonds:
    row_names: no
    columns: [Who, Also, Bond]
    names: {Secret: {Who: {span: 2}, Bond: {text: is *keeping* a secret.}}}
sheet: {sections: {Grit: [grit, weak], Wits: [wits, dull], Luck: [luck]}}
"""


def test_words_figures_and_ticks_keep_their_places(make_game):
    rules = load_rules(make_game(BONDS))
    characters = party(rules, 1, 8, {"rank": "3"})
    assert all({*one.values["spells_ready"]} <= {*one.values["spells_known"]} for one in characters)
    sections = model(rules, *characters).sections
    items = {item.id: item for section in sections for item in section.items}
    assert [[tick.id for tick in score.under] for score in sections[1].items] == [["weak"], ["dull"], []]
    assert [line.figures for line in items["gear"].data.entries] == ["Armor\u00a01", "Armor\u00a02"]
    assert items["spells"].data.entries[2].figures == "Level\u00a02"
    assert [box.spare for box in items["xp"].data.boxes] == [False] * 10
    (line,) = items["bonds"].data.lines
    assert [(place, span) for place, _, span in line.places] == [(0, 2), (2, 1)]
    assert (line.name, line.cells[2].prose, len(items["bonds"].fields)) == ("", "is <em>keeping</em> a secret.", 1)


def test_what_a_skill_derives_stands_beside_it(make_game):
    rules = load_rules(make_game("budgets: {Skills: {points: 50, derived: {Half: floor(score / 2)}, over: [Spot]}}"))
    spot = model(rules, *party(rules, 1, 1)).sections[1].items[0]
    assert [(aspect.label, aspect.field.name) for aspect in spot.aspects] == [("Half", "spot_half")]


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("choices: {C: {show: grid, across: 2, from: [A, B, D], links: [B, D]}}", "`B` is not next to `D`"),
        ("choices: {C: {show: grid, from: [Mill, Weir], links: [Mil, Weir]}}", "no entry `Mil` to link"),
        ("choices: {C: {show: checklist, from: [A, B], across: 2}}", "has no tiles"),
        ("choices: {C: {marks: [One], from: [A, B]}}", "needs from 2 to 4 different marks"),
        ("fields: {H: {columns: [A, B], names: {X: {B: {span: 2}}}}}", "`span` cannot be `2`"),
        ("fields: {V: {ticks: 4, show: dots}}", "so it is a row of boxes"),
    ],
)
def test_mistakes_are_named(make_game, rules, message):
    result = run("roll", make_game(rules))
    assert (result.exit_code, message in result.stderr) == (1, True), result.stderr


ALLIES = """
    collections:
      Allies:
        fields: {health: track, doom: {type: track, hide: yes}}
        entries: {Hawk: {health: 3, doom: 4}, Hound: {health: 14}, Debt: {text: They will come.}}
    choices: {Friends: {collection: allies, pick: 1, show: checklist}}
    """


def test_an_entry_s_own_track_stands_under_it_and_reads_back(make_game, tmp_path):
    game = make_game(ALLIES)
    (tmp_path / "ada.yaml").write_text("name: Ada\nvalues: {friends: [Hawk], friends_hawk_health: 2}")
    sheet = make_sheet(tmp_path / "ada.pdf", game, "--character", tmp_path / "ada.yaml")
    at = field_places(sheet)
    assert sum(name.startswith("friends_hawk_") for name in at) == 3
    assert not any(name.startswith("friends_debt_") for name in at)
    assert 0 < at["friends_hawk_health__1"].top - at["friends__hawk"].top < 7
    values = run_json("read", sheet)[0]["values"]
    assert (values["friends_hawk_health"], values["friends_hound_health"]) == (2, 0)


def test_a_level_stands_by_the_name_and_a_track_s_numbers_follow_it(make_game):
    rules = """
        derived: {Max drive: 10, Drive reset: 2, Speed: 6}
        fields: {Level: {type: number, start: 1}, Drive: {type: track, min: -2, max: 10}}
        advancement: {level: }
        """
    sections = {one.id: [item.id for item in one.items] for one in model(load_rules(make_game(rules))).sections}
    assert sections["identity"] == ["name", "level"]
    assert (sections["statistics"], sections["details"]) == (["speed"], ["drive", "max_drive", "drive_reset"])
