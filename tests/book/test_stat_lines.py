import pytest

from books import read
from support import run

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
        ("*{{ name }}* — AC {{ armor }}; {{ hp }} HP", "Ghoul — 6 HP", "Wasp — AC 1; 2 HP"),
    ],
)
def test_a_collection_s_line_is_its_layout(game, line, ghoul, wasp):
    assert words(read(game("[[Ghoul]]{.stats}\n\n[[Wasp]]{.stats}", f"line: '{line}'"))) == [ghoul, wasp]


def test_a_small_monster_is_a_line_and_its_text(game):
    found = read(game("::entries foes"))

    assert words(found)[:2] == ["Ghoul HP 6, STR 14; Attack claws (d6), bite", "Hungry."]
    assert [term.text for term in found.manuscript.index] == ["Ghoul", "Wasp"]


def test_a_stat_line_of_nothing_is_an_error(game):
    said = run("check", game("A [[Goul]]{.stats}.")).stderr

    assert "1.md:3:5: error: there is no entry `Goul` to give the figures of" in said
