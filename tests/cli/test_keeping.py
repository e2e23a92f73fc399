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


def test_a_named_file_is_kept_aside_unless_we_wrote_it(make_game, tmp_path):
    game, sheet, file = make_game(GAME), tmp_path / "hero.pdf", tmp_path / "hero.yaml"
    assert run("sheet", game, "-o", sheet).stderr == ""
    rewritten(sheet)
    file.write_text("name: By Hand")
    assert "kept as `hero-kept-1.yaml`" in run("read", sheet, "-o", file).stderr
    assert (tmp_path / "hero-kept-1.yaml").read_text() == "name: By Hand"
    assert "Onward" in file.read_text()
    assert "kept as `hero-kept-1.pdf`" in run("sheet", game, "-o", sheet).stderr
    assert field_values(tmp_path / "hero-kept-1.pdf")["motto"] == "Onward"
    assert run("read", sheet, "-o", file).stderr == ""

    sources = {"characters/wren.yaml": "name: Wren", "gear.yaml": "Rope: {}", "game.yaml": "title: [gear.yaml"}
    for path, text in sources.items():
        result = run("read", sheet, "-o", make_game(sources) / path)
        assert (result.exit_code, (game / path).read_text()) == (1, text)
        assert "is not replaced" in result.stderr


@pytest.mark.parametrize("cache_is_lost", [False, True])
def test_a_handout_that_became_a_secret_leaves_the_edition(make_game, cache_is_lost, tmp_path, monkeypatch):
    files = {"game.yaml": "paper: a5\nhandouts: [plot.md, map.md]", "editions/gm.yaml": "tags: [gm]"}
    files |= {"book.md": "# Book", "map.md": "# Map", "plot.md": "# Plot"}
    command = "build", make_game(files), "--only", "handouts", "-j1", "-o", tmp_path / "out"
    assert run(*command).exit_code == 0
    folder = tmp_path / "out" / "game" / "standard" / "handouts"
    (folder / "my-notes.pdf").write_bytes(b"Not ours")
    make_game({"plot.md": "---\nonly: gm\n---\n# Plot"})
    if cache_is_lost:
        monkeypatch.setenv("RULEPRESS_CACHE", str(tmp_path / "cache"))
    assert run(*command).exit_code == 0
    assert sorted(path.name for path in folder.iterdir()) == ["map.pdf", "my-notes.pdf"]
    assert (tmp_path / "out" / "game" / "old" / "standard" / "handouts" / "plot.pdf").exists() == cache_is_lost
