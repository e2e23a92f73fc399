"""An output that somebody has changed is never overwritten."""

import pikepdf
import pytest

from sheets import field_values, type_into
from support import run

GAME = "paper: a5\npregens: 0\nfields: {Motto: }"


def build(game):
    result = run("build", game, "--only", "sheets", "--strict", "-j1", "-o", game.parent / "out")
    assert result.exit_code == 0, result.stderr
    return result.stderr


def rewritten(path):
    with pikepdf.open(path, allow_overwriting_input=True) as pdf:
        next(field for field in pdf.Root.AcroForm.Fields if field.T == "motto").V = "Onward"
        pdf.save(path)


@pytest.mark.parametrize("cache_is_lost", [False, True])
@pytest.mark.parametrize("fill", [lambda path: type_into(path, {"motto": "Onward"}, save=True), rewritten])
def test_a_filled_in_sheet_is_kept_aside(make_game, fill, cache_is_lost, tmp_path, monkeypatch):
    game = make_game(GAME)
    folder = tmp_path / "out" / "game" / "standard" / "sheets"
    build(game)
    fill(folder / "blank.pdf")
    if cache_is_lost:
        monkeypatch.setenv("RULEPRESS_CACHE", str(tmp_path / "cache"))
    assert "that copy is kept as `blank-kept-1.pdf`" in build(game)
    assert build(game) == ""
    assert [field_values(folder / name)["motto"] for name in ("blank.pdf", "blank-kept-1.pdf")] == ["", "Onward"]


def test_an_untouched_sheet_is_replaced_without_a_word(make_game, tmp_path, monkeypatch):
    game = make_game(GAME)
    build(game)
    for number, field in enumerate(["Oath", "Debt"]):
        (game / "game.yaml").write_text(GAME.replace("Motto", field))
        if number:
            monkeypatch.setenv("RULEPRESS_CACHE", str(tmp_path / "cache"))
        assert build(game) == ""
    assert [path.name for path in (tmp_path / "out").rglob("*.pdf")] == ["blank.pdf"]
