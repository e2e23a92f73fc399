from importing import imported
from rulepress.diagnostics import Report
from rulepress.importers.opening import open_game
from support import run, write_game

BREW = "# Mill\n\n{{note\nWet.\n}}\n\n\\page\n\nSee [this](#nowhere).\n\n![Fog](https://example.org/fog.png)\n"


def test_building_the_source_gives_the_imported_book(tmp_path):
    (tmp_path / "mill.md").write_text(BREW)
    imported(tmp_path / "mill.md", tmp_path / "mill")
    direct = run("build", tmp_path / "mill.md", "-o", tmp_path / "a")
    assert run("build", tmp_path / "mill", "-o", tmp_path / "b").exit_code == direct.exit_code == 0
    assert (tmp_path / "a/mill/standard/rulebook.pdf").read_bytes() == (
        tmp_path / "b/mill/standard/rulebook.pdf"
    ).read_bytes()
    assert "mill.md:9:" in direct.stderr
    assert "mill.md:11:1: warning: the picture https://example.org/fog.png is on the web" in direct.stderr

    (tmp_path / "mill.md").write_text(BREW.replace("Wet", "Dry"))
    assert "unchanged" not in run("build", tmp_path / "mill.md", "-o", tmp_path / "a").stdout


def test_nothing_is_overwritten(tmp_path):
    write_game(tmp_path, {"mill.md": BREW, "game/mine.txt": "Mine."})
    result = run("import", tmp_path / "mill.md", "-o", tmp_path / "game")
    assert result.exit_code == 1
    assert "is there already" in result.stderr
    assert [file.name for file in (tmp_path / "game").iterdir()] == ["mine.txt"]


def test_nothing_is_read_or_written_outside(tmp_path):
    svg = '<svg xmlns="http://www.w3.org/2000/svg"/>'
    write_game(tmp_path, {"secret.svg": svg, "in/brew.txt": "# ../../up\n\n![](../secret.svg)\n\n# C:\\x\n"})
    before = set(tmp_path.rglob("*"))
    chapters, report = imported(tmp_path / "in/brew.txt", tmp_path / "out")
    assert list(chapters) == ["01-up.md", "02-c-x.md"]
    assert "there is no picture `../secret.svg`" in report
    assert all(path.is_relative_to(tmp_path / "out") for path in set(tmp_path.rglob("*")) - before)


def test_a_game_and_plain_markdown_are_left_alone(tmp_path):
    game = write_game(tmp_path / "game", {"game.yaml": "title: Mine\n", "one.md": BREW, ".obsidian/app.json": "{}"})
    notes = write_game(tmp_path / "notes", {"a.md": "See [[b]].\n\n\\page\n\n> [!note]\n> Hm.\n", "b.md": "# B\n"})
    assert open_game(game, Report()).folder.files(".", (".md",)) == ["one.md"]
    assert open_game(notes, Report()).folder.files(".", (".md",)) == ["a.md", "b.md"]
    assert "is a rulepress game already" in run("import", game, "-o", tmp_path / "copy").stderr
