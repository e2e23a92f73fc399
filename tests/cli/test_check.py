import subprocess
import sys

import pytest

from support import run

GAME = "title: T\nattributes:\n  Grit: 3d6\n"


def test_a_formula_in_a_sheet_s_text_is_proofread(make_game):
    sheet = "sheet:\n  sections:\n    Help:\n      text: Add {{ nosuch }}.\n"
    result = run("check", make_game({"game.yaml": GAME + sheet, "a.md": "# A"}))
    assert result.exit_code == 1
    assert "game.yaml:7" in result.stderr
    assert "`nosuch`" in result.stderr


@pytest.mark.parametrize(
    ("files", "place"),
    [
        ({"theme/cover.html": "{# a #}\n{% block body %}"}, "cover.html:2"),
        ({"theme/sheet.html": "{% include 'mine.html' %}", "theme/mine.html": "a\nb\n{{ 1 + }}"}, "mine.html:3"),
        ({"theme/back.html": "{# a #}\n{% extends 'theme/bak.html' %}"}, "back.html:2"),
        ({"theme/stat-block.html": "{{ nosuch }}", "a.md": "::pregens count=1"}, "stat-block.html:1"),
    ],
)
def test_an_author_s_templates_are_proofread(make_game, files, place):
    result = run("check", make_game({"game.yaml": GAME, "a.md": "# A", **files}))
    assert result.exit_code == 1
    assert f"{place}:1: error: this template fails" in result.stderr


def test_check_needs_no_layout_engine_and_takes_no_drawing_for_a_template(make_game):
    game = make_game({"game.yaml": GAME, "a.md": "::odds 2d6", "theme/art.svg": "<svg>{#</svg>"})
    script = "import sys; sys.modules['weasyprint'] = None; from rulepress.cli import main; main()"
    done = subprocess.run([sys.executable, "-c", script, "check", game], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
