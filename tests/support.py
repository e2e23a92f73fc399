"""Helpers for all tests: small games written on the spot, and the real command run in process."""

import json
from pathlib import Path
from textwrap import dedent

from click.testing import CliRunner

from rulepress.cli import main
from rulepress.diagnostics import Report
from rulepress.game.game import load_game

ROOT = Path(__file__).resolve().parent.parent
SAMPLE_GAMES = ROOT / "tests" / "games"


def write_game(folder, files):
    """Writes {path: text or bytes} below `folder`, and returns it. Text loses its common indentation."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else dedent(content).lstrip("\n").encode())
    return folder


def run(*args):
    """Runs `rulepress`. The result has exit_code, stdout and stderr; a traceback fails the test."""
    return CliRunner().invoke(main, [str(arg) for arg in args], prog_name="rulepress", catch_exceptions=False)


def run_json(*args):
    result = run(*args, "--json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def load_edition(where, edition="standard", **overrides):
    return load_game(where, Report()).edition(edition, **overrides)


def load_rules(where, genre=None, options=(), edition="standard"):
    return load_edition(where, edition).rules(genre, options)
