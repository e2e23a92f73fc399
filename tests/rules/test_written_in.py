"""A slip of the pen in a character file is refused, and nothing that a player means is lost."""

import json

import pytest

from rulepress.diagnostics import Report
from rulepress.game.characters import read_characters
from rulepress.source.files import Source
from support import load_edition, run

GAME = """
    collections: {Wares: {entries: {Sword: {load: 3}, Rope: {load: 1}, Potion I: {load: 1}}}}
    choices:
      Kin: {from: {Dwarf: {hp: 8}, Elf: {hp: 5}}}
      Gear: {collection: wares, pick: 2}
      Motto: [Onward, Never again]
    fields:
      Pack: {start: [Ropes], items: wares}
    derived: {HP: kin.hp, Load: sum(gear.load)}
"""


@pytest.fixture
def printed(make_game):
    def read(text):
        files = {"game.yaml": GAME, "characters/ada.yaml": text, "one.md": "# One"}
        return run("check", make_game(files), "--strict")

    return read


@pytest.mark.parametrize(
    ("value", "meant"), [("gear=Swrod,Rope", "Sword"), ("kin=Dwraf", "Dwarf"), ("gear=Rpoe", "Rope")]
)
def test_a_near_name_is_an_error_unless_it_is_insisted_on(make_game, printed, value, meant):
    id, _, names = value.partition("=")
    typo, file = names.split(",")[0], f"values: {{{id}: [{names}]}}"

    for refused in (run("roll", make_game(GAME), "--set", value), printed(file)):
        assert refused.exit_code == 1 and f"Did you mean `{meant}`?" in refused.stderr
    assert (printed(f"{file}\nwrite_ins: [{typo}]").stderr, printed(file).exit_code) == ("", 1)
    [hero] = json.loads(run("roll", make_game(GAME), "--set", value, "--write-in", typo, "--json").stdout)
    assert typo in str(hero["values"][id]) and hero["write_ins"] == [typo]


@pytest.mark.parametrize("name", ["Lute", "Rope of silk", "Potion II"])
def test_a_true_write_in_is_told_which_sums_leave_it_out(printed, name):
    result = printed(f"values: {{gear: [{name}, Sword]}}")

    assert result.exit_code == 0 and f"`{name}` is written in, so nothing of it is counted in Load" in result.stderr


@pytest.mark.parametrize("values", ["motto: Onwards", "pack: [Ropes]", "gear: [Lute], load: 2"])
def test_a_write_in_that_loses_nothing_is_let_be(printed, values):
    assert printed(f"values: {{{values}}}").stderr == ""


def test_a_misspelt_key_is_refused_and_an_unknown_one_is_kept(make_game, printed):
    assert "Did you mean `gear`?" in printed("values: {gaer: [Rope]}").stderr

    source = Source("a.yaml", "a.yaml", "description: Tall.\nvalues: {eyes: grey}")
    [hero] = read_characters(load_edition(make_game(GAME)), source, Report())
    assert hero.description == "Tall. Eyes: grey."
