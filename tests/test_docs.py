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
