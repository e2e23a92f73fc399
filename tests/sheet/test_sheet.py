"""Which section each value goes to, and how sections are packed."""

from math import inf

from rulepress.diagnostics import Report
from rulepress.game.labels import labels_of
from rulepress.sheet.packing import SectionMeasure, pack
from rulepress.sheet.sections import make_sheet
from support import load_rules

GAME = """
every_attribute: {roll: 3d6, derived: {Mod: score - 10}}
attributes: {Grit: {track: yes}, Wits: }
derived: {Carry: grit * 2, Rank: 'text("No. ", wits)'}
choices: {Trade: [Smith, Scout]}
fields: {Pack: {type: list}, Past: {lines: 3}, Used: {type: tick}}
budgets: {Training: {points: 2, over: [Riding], steps: [Green, Fair]}}
tables: {outcome: {title: Results, rows: {6 or less: Miss, 7+: Hit}}}
rolls: {check: {roll: 2d6, outcomes: outcome}}
"""


def sections_of(where, language="en"):
    return make_sheet(load_rules(where), [], labels_of(language), language, Report()).sections


def outline(sections):
    return [(section.label, *(item.id for item in section.items)) for section in sections]


def test_every_value_has_a_standard_section(make_game):
    sections = sections_of(make_game(GAME))
    assert outline(sections) == [
        *[("", "name", "trade"), ("", "grit", "wits"), ("Statistics", "carry"), ("Details", "rank", "used")],
        *[
            ("Pack", "pack"),
            ("Past", "past"),
            ("Training", "riding", "training_left"),
            ("Results",),
            ("Notes", "notes"),
        ],
    ]
    grit = sections[1].items[0]
    assert [field.name for field in grit.all_fields()] == ["grit", "grit_current", "grit_mod", "grit_current_mod"]


def test_an_author_moves_renames_adds_to_and_hides_sections(make_game):
    game = make_game(f"""{GAME}
sheet:
  hide: [details, grit_mod, past, tables, notes]
  sections:
    Wits: [wits, rank]
    pack: {{label: Bags, values: [carry]}}
    scores: {{label: Body}}
    training:
""")
    sections = sections_of(game, "de")
    assert outline(sections) == [
        *[("", "name", "trade"), ("", "wits", "rank"), ("Bags", "carry", "pack"), ("Body", "grit")],
        ("Training", "riding", "training_left"),
    ]
    assert sections[3].items[0].aspects == ()


def test_derived_values_named_after_another_become_its_aspects(make_game):
    game = """
        attributes: {Base Strength: 3d6}
        derived:
          Strength: base_strength + 1
          Strength Mod: {formula: strength - 10, signed: yes}
          Strength Save: {formula: strength_mod + 2, signed: yes}
          Hit Points: 8
        """
    _, scores, statistics, *_ = sections_of(make_game(game))
    assert [(item.id, *(aspect.label for aspect in item.aspects)) for item in scores.items[:1]] == [
        ("strength", "Mod", "Save")
    ]
    assert {"base_strength", "hit_points"} <= {item.id for item in statistics.items}


def measures(*heights):
    """Sections that are as tall at either width. The last one is the notes."""
    gives = [*[0] * (len(heights) - 1), inf]
    return [
        SectionMeasure(index, dict.fromkeys(("column", "full"), height), dict.fromkeys(("column", "full"), give))
        for index, (height, give) in enumerate(zip(heights, gives, strict=True))
    ]


def test_columns_are_balanced_and_the_notes_take_the_rest():
    (page,) = pack(measures(30, 20, 50, 15), 120, 200)
    assert [[[placed.index for placed in column] for column in band] for band in page.bands] == [[[0, 1], [2]], [[3]]]
    assert page.bands[1][0][0].extra == 120 - 50 - 15


def test_what_does_not_fit_goes_to_the_next_page_in_order():
    pages = pack(measures(*[40] * 13, 15), 90, 130)
    indexes = [sorted(placed.index for band in page.bands for column in band for placed in column) for page in pages]
    assert indexes == [[0, 1, 2, 3], [4, 5, 6, 7, 8, 9], [10, 11, 12, 13]]
