import pytest

from rulepress.diagnostics import Report
from rulepress.game.diff import differences
from rulepress.game.game import load_game
from rulepress.schema.paper import parse_paper
from support import run, run_json

FILES = {
    "game.yaml": """
        title: Salt Road
        colors: {accent: teal}
        constants: {bonus: 1}
        every_attribute: {roll: 3d6}
        attributes: [Grit, Luck]
        derived: {Carry: grit + luck, Calm: nerve + bonus}
        tables:
          outcome: {columns: [Total, Result, Pay], rows: {6 or less: [Miss, 0], 7+: [Hit, 1]}}
        rolls:
          check(extra): {roll: 2d6 + extra + bonus, outcomes: outcome}
        sheet: {sections: {Body: [grit, luck, magic]}}
    """,
    "genres/horror.yaml": "theme: horror\nconstants: {bonus: 2}\nattributes: [Nerve]",
    "genres/high-seas.yaml": "attributes: {Nerve: 1d6}",
    "options/magic.yaml": "constants: {bonus: 3}\nattributes: [Magic]",
    "characters/witch.yaml": "genre: horror\noptions: [magic]",
    "characters/old-salt.yaml": "genre: High Seas",
    "editions/night.yaml": """
        genres: [horror]
        with: [magic]
        tags: [gm]
        paper: a5
        colors: {ink: "#123"}
        constants: {bonus: 4}
        per_genre: {horror: {title: Dread, attributes: {Nerve: 2d6}}}
    """,
    "editions/spare.yaml": """
        extends: night
        options: []
        theme: fantasy
        remove: [attributes.luck]
        derived: {Carry: grit * 2}
        tables:
          outcome: {rows: {7 or less: [Miss, 0], 8+: [Hit, 1]}}
    """,
    "editions/de.yaml": """
        attributes: {Grit: {label: Mumm}}
        derived: {Carry: GRIT+luck}
        tables: {outcome: {columns: {Pay: {label: Lohn}}}}
    """,
}


@pytest.fixture
def game(make_game):
    return load_game(make_game(FILES), Report())


def test_game_then_genre_then_option_then_edition(game):
    standard, night = game.edition(), game.edition("night")
    layered = [
        standard.rules(),
        standard.rules("horror"),
        standard.rules("horror", ["magic"]),
        night.rules("horror", ["magic"]),
    ]

    assert [rules.library.values["bonus"].rule.value for rules in layered] == [1, 2, 3, 4]


def test_shared_rules_drop_what_only_a_genre_can_supply(game):
    assert "calm" not in game.edition().rules().values
    assert "calm" in game.edition().rules("horror").values


def test_a_sheet_may_name_what_only_an_option_has(game):
    sections = [game.edition().rules("horror", options).sections[0].values for options in ([], ["magic"])]

    assert sections == [("grit", "luck"), ("grit", "luck", "magic")]


def test_book_keys_pass_down(game):
    spare = game.edition("spare")

    assert (spare.parent, spare.with_options, spare.book.tags, spare.book.columns) == ("night", (), ("gm",), 1)
    assert spare.book.colors == {"accent": "#008080", "ink": "#112233"}
    assert {id: part.title for id, part in spare.genres.items()} == {"horror": "Dread"}
    assert "luck" not in spare.rules("horror").values


def test_a_genre_styles_its_sheets_unless_overruled(game):
    editions = [game.edition(), game.edition("spare"), game.edition("spare", theme="sci-fi")]

    assert [edition.genres["horror"].theme for edition in editions] == ["horror", "fantasy", "sci-fi"]


def test_an_edition_has_only_the_characters_that_fit(game):
    assert [list(game.edition(id).character_files) for id in ("standard", "night", "spare")] == [
        ["old_salt", "witch"],
        ["witch"],
        [],
    ]


def test_roll_uses_the_only_genre_and_the_editions_options(game):
    [character] = run_json("roll", game.folder.root, "-e", "night")

    assert (character["genre"], character["options"]) == ("horror", ["magic"])


def test_a_translation_keeps_ids_and_changes_no_rule(game):
    table = game.edition("de").rules().library.tables["outcome"]

    assert (table.headings, table.columns) == (("Total", "Result", "Lohn"), ["result", "pay"])
    assert [change.is_rule for change in differences(game.edition(), game.edition("de"))] == [False, False]


def test_diff_tells_changes_and_the_shift_in_odds(game):
    told = " ".join(run("diff", game.folder.root, "night", "spare").stdout.split())

    assert "Luck: removed Carry: Grit + Luck → Grit × 2" in told
    assert "Outcome, Miss: 6 or less → 7 or less" in told
    assert "Miss 3% → 8% Hit 97% → 92%" in told
    assert "Option: removed Magic" in told


def test_diff_names_the_genre_that_a_change_is_limited_to(game):
    [change] = [each for each in differences(game.edition(), game.edition("night")) if each.subject == "Nerve"]

    assert (change.scope, change.before, change.after, change.odds) == ("Dread", "3d6", "2d6", (("mean", "10.5", "7"),))


def test_within_an_edition_nothing_left_out_is_named(game):
    spare = game.edition("spare")
    told = repr(differences(game.edition(), spare, spare)).lower()

    assert "grit × 2" in told
    assert not [word for word in ("luck", "magic", "seas") if word in told]


def test_list(game):
    told = " ".join(run("list", game.folder.root).stdout.split())

    assert "Genres high-seas High Seas horror Horror Options magic Magic" in told
    assert "Editions standard Salt Road de Salt Road night" in told


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("A4", (210, 297)),
        ("Half Letter", (139.7, 215.9)),
        ("17 × 24 cm", (170, 240)),
        ("170mm x 240mm", (170, 240)),
        ("7x10in", (177.8, 254)),
    ],
)
def test_paper(text, size):
    paper = parse_paper(text)

    assert (paper.width, paper.height) == size
    assert parse_paper(paper.name) == paper
