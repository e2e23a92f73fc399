"""Files as people type them give the same result as clean ones."""

import codecs
import unicodedata

import pytest

from support import load_edition, run, run_json

CLEAN = """\
title: Salt Road
attributes:
  Größe: 2d6 + 1
derived:
  Carry: größe * 2 - 1
  Weather: roll(weather)
tables:
  weather:
    roll: 1d12
    rows:
      2 or less: Dry
      3-9: Wind
      10+: Storm
fields:
  History: {lines: 4}
"""
VARIANTS = {
    "byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "no final newline": str.rstrip,
    "trailing spaces": lambda text: text.replace("\n", " \t\n"),
    "blank lines": lambda text: text.replace("\n", "\n\n  \n"),
    "blank lines with tabs": lambda text: text.replace("\n", "\n\t\n"),
    "document marks": lambda text: f"---\n{text}---\n",
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
    "capital dice": lambda text: text.replace("2d6 + 1", "2D6+1"),
    "typeset signs": lambda text: text.replace("* 2 -", "× 2 −"),
    "capital names": lambda text: text.replace("größe *", "GRÖßE *").replace("roll(weather)", "Roll(Weather)"),
    "range words": lambda text: text.replace("3-9", "3 to 9").replace("10+", "10 or more"),
    "range signs": lambda text: text.replace("3-9", "03–09").replace("2 or less", "≤2"),
    "quoted numbers": lambda text: text.replace("lines: 4", 'lines: "4"'),
    "no-break spaces in the layout": lambda text: text.replace("  ", "\xa0 ").replace("roll: ", "roll:\xa0"),
    "no-break spaces in a formula": lambda text: text.replace("2d6 + 1", "2d6\xa0+\xa01"),
}


def rolled(folder):
    return run_json("roll", folder, "-n", 12, "--seed", 1)


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_variant_rolls_the_same(make_game, variant):
    typed = make_game({"game.yaml": VARIANTS[variant](CLEAN).encode()}, "typed")

    assert rolled(typed) == rolled(make_game(CLEAN))


def test_yml_in_a_folder_with_spaces_and_accents(make_game):
    assert rolled(make_game({"game.yml": CLEAN}, "Mein Spiel é [1]")) == rolled(make_game(CLEAN))


def test_text_stays_as_typed(make_game):
    game = make_game("version: 1.10\ntitle: No\nchoices:\n  Word: [No, 010, '1:30', 1.10, 1e3, 0x1F, 2026-01-02, ~]")
    book = load_edition(game).book
    words = {each["values"]["word"] for each in run_json("roll", game, "-n", 8)}

    assert (book.title, book.version) == ("No", "1.10")
    assert words == {"No", "010", "1:30", "1.10", "1e3", "0x1F", "2026-01-02", "~"}


@pytest.mark.parametrize(
    ("data", "line"), [(CLEAN.encode("cp1252"), 3), (codecs.BOM_UTF16_LE + CLEAN.encode("utf-16-le"), 1)]
)
def test_another_encoding_is_named(make_game, data, line):
    result = run("roll", make_game({"game.yaml": data}))

    assert result.exit_code == 1
    assert f"game.yaml:{line}:" in result.stderr
    assert "Save it again with the encoding UTF-8" in result.stderr


def test_anchors_share_entries_and_keep_their_labels(make_game):
    game = make_game("attributes:\n  Grit: &usual {roll: 5, unit: lb}\n  Luck: *usual\n  Wits: {<<: *usual, roll: 6}")

    assert [entry.label for entry in load_edition(game).rules().values.values()] == ["Name", "Grit", "Luck", "Wits"]
    assert run_json("roll", game)[0]["values"] == {"grit": 5, "luck": 5, "wits": 6}


def test_a_link_out_of_the_folder_is_not_followed(make_game, tmp_path):
    (tmp_path / "private.yaml").write_text("secret words: 1")
    game = make_game({"game.yaml": CLEAN, "genres/plain.yaml": ""})
    (game / "genres" / "linked.yaml").symlink_to(tmp_path / "private.yaml")
    result = run("list", game)

    assert "leads outside the game's folder" in result.stderr
    assert "secret" not in result.output
