"""Each .txt file here is a small game with a mistake, then a command and all that it must say on standard error."""

import re
import shlex
from pathlib import Path

import pytest

from support import run, write_game

CASES = sorted(Path(__file__).parent.glob("*.txt"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_a_mistake_gets_its_message(case, tmp_path, monkeypatch):
    _, *parts = re.split(r"^--- (.+)\n", case.read_text(encoding="utf-8"), flags=re.MULTILINE)
    *files, (command, expected) = zip(parts[::2], parts[1::2], strict=True)
    monkeypatch.chdir(write_game(tmp_path, {name: text.encode() for name, text in files}))

    result = run(*shlex.split(command.removeprefix("$ rulepress")))

    assert result.stderr == expected
    assert result.exit_code == (1 if ": error: " in expected else 0)
