"""Runs every example in the pages on the format. Each `##` section is one game."""

import re
import shlex

import pytest

from support import ROOT, run, write_game

PAGES = ("format", "formulas", "editions")
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
FILE_NAMES = {"yaml": r"# (\S+)\n", "markdown": r"<!-- (\S+) -->\n"}


def sections():
    for page in PAGES:
        text = (ROOT / "docs" / f"{page}.md").read_text(encoding="utf-8")
        for section in text.split("\n## ")[1:]:
            if blocks := [block for block in BLOCK.findall(section) if block[0] != "text"]:
                yield pytest.param(blocks, id=f"{page}: {section.splitlines()[0]}")


@pytest.mark.parametrize("blocks", list(sections()))
def test_the_examples_of_a_section_work(blocks, tmp_path, monkeypatch):
    files = {re.match(FILE_NAMES[kind], text)[1]: text for kind, text in blocks if kind != "console"}
    if not any(name.startswith("chapters/") for name in files):
        files["chapters/one.md"] = "# One\n"
    monkeypatch.chdir(write_game(tmp_path, files))

    checked = run("check", "--strict")
    assert checked.exit_code == 0, checked.stderr

    for session in (text for kind, text in blocks if kind == "console"):
        for example in session.split("$ rulepress ")[1:]:
            command, _, expected = example.partition("\n")
            result = run(*shlex.split(command))
            assert result.exit_code == 0, result.stderr
            pattern = ".*".join(map(re.escape, expected.strip().split("...")))
            assert re.fullmatch(pattern, result.stdout.strip(), re.DOTALL), result.stdout


def test_the_tutorial_s_files_make_clean_games(tmp_path):
    text = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
    assert run("new", tmp_path / "frontier", "--from", "generic-2d6").exit_code == 0
    for name, part in zip(("frontier", "lantern"), text.split("## Invent a game"), strict=True):
        blocks = [block for block in BLOCK.findall(part) if block[0] in FILE_NAMES]
        game = write_game(tmp_path / name, {re.match(FILE_NAMES[kind], body)[1]: body for kind, body in blocks})
        checked = run("check", game, "--strict")
        assert checked.exit_code == 0, checked.stderr
    assert "Grit" in run("roll", tmp_path / "frontier", "--genre", "western").stdout
    assert "2d6 + 6" in run("diff", tmp_path / "frontier", "standard", "house").stdout


def test_the_python_example_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    blocks = BLOCK.findall((ROOT / "docs/commands.md").read_text(encoding="utf-8"))
    exec(next(body for kind, body in blocks if kind == "python"), {})
    assert capsys.readouterr().out.endswith("\n9\n")
    assert (tmp_path / "output/generic-2d6/zine/reference.pdf").is_file()


def test_links_between_pages_lead_somewhere():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        text = re.sub(r"(?s)```.*?```|`[^`]*`", "", page.read_text(encoding="utf-8"))
        for path, part in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            if part:
                headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
                assert part in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in headings], (
                    page,
                    part,
                )
