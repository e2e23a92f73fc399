import pytest

from books import read
from support import run, write_game

FOES = """Name,HP,Armor,STR,Flies,Attack,Text
Ghoul,6,,14,no,"claws (d6), bite",Hungry.
Wasp,2,1,4,yes,,Angry.
"""


@pytest.fixture
def game(make_game):
    def make(chapter, keys=""):
        rules = f"collections: {{Foes: {{from: foes.csv, {keys}}}}}\n"
        rules += "tables: {met: {rows: ['A [[Ghoul]]{.stats}', B]}}"
        return make_game({"game.yaml": rules, "foes.csv": FOES, "chapters/1.md": f"# One\n\n{chapter}\n"})

    return make


def words(found, path="p"):
    return [" ".join(text.split()) for text in found.texts(path)]


def test_a_stat_line_leaves_out_blank_fields(game):
    found = read(
        game("A [[Ghoul]]{.stats} and two [[foes/Wasp|wasps]]{.stats}.\n\n::entry foes Wasp show=line\n\n::table met")
    )

    assert words(found)[:2] == [
        "A Ghoul (HP 6, STR 14; Attack claws (d6), bite) and two wasps (HP 2, Armor 1, STR 4, Flies).",
        "Wasp HP 2, Armor 1, STR 4, Flies",
    ]
    assert words(found, "//td")[1].startswith("A Ghoul (HP 6, ")
    assert not found.problems


@pytest.mark.parametrize(
    ("line", "ghoul", "wasp"),
    [
        ("{{ armor }} Armor, {{ hp }} HP, {{ attack }}", "Ghoul (6 HP, claws (d6), bite)", "Wasp (1 Armor, 2 HP)"),
        ("{{ name }} [{{ hp * 2 }}] ({{ armor }} Armor).", "Ghoul [12].", "Wasp [4] (1 Armor)."),
        ("{{ hp }} HP. Wears {{ armor }}.", "Ghoul (6 HP)", "Wasp (2 HP. Wears 1)"),
        ("*{{ name }}* — AC {{ armor }}; {{ hp }} HP", "Ghoul — 6 HP", "Wasp — AC 1; 2 HP"),
    ],
)
def test_a_collection_s_line_is_its_layout(game, line, ghoul, wasp):
    assert words(read(game("[[Ghoul]]{.stats}\n\n[[Wasp]] {stat}", f"line: '{line}'"))) == [ghoul, wasp]


def test_a_small_monster_is_a_line_and_its_text(game):
    found = read(game("::entries foes"))

    assert words(found)[:2] == ["Ghoul HP 6, STR 14; Attack claws (d6), bite", "Hungry."]
    assert [term.text for term in found.manuscript.index] == ["Ghoul", "Wasp"]


def test_a_small_monster_has_its_own_line_and_loses_no_field(game):
    found = read(game("::entry foes Ghoul", "line: '{{ hp }} HP, STR {{ str }}'"))

    assert found.tree[1].text_content() == "Ghoul 6\u00a0HP, STR\u00a014"
    assert words(found)[1:] == ["Attack claws (d6), bite", "Hungry."]


def test_an_entry_that_an_edition_adds_changes_no_label(game):
    folder = game("::entry foes Wasp show=line")
    write_game(folder, {"editions/more.yaml": "collections: {foes: {entries: {Newt: {hp: 3, str: 4}}}}"})

    assert words(read(folder, "more")) == ["Wasp HP 2, Armor 1, STR 4, Flies"]


def test_a_stat_line_of_nothing_is_an_error(game):
    said = run("check", game("A [[Goul]]{.stats}.")).stderr

    assert "1.md:3:5: error: there is no entry `Goul` to give the figures of" in said
