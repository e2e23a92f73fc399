"""Spreads, notes, panels and folds must mean this for good. Add, but never change."""

import re
from pathlib import Path

from books import page_texts
from support import run

GAME = Path(__file__).parent / "well-house"


def test_notes_and_panels_are_where_they_were(tmp_path):
    result = run(
        "build", GAME, "--only", "rulebook", "--only", "handouts", "--only", "web", "--strict", "-j1", "-o", tmp_path
    )
    assert result.exit_code == 0, result.stderr

    def found(path, words):
        return [re.findall(words, page) for page in page_texts(tmp_path / "well-house/standard" / path, "-layout")]

    pages = found("rulebook.pdf", "bucket|leaks|rope|gate|shaft|rises|sweet|away")
    assert [sorted(words) for words in pages[1:5]] == [
        ["bucket", "gate", "leaks", "rope"],
        ["shaft"],
        ["rises"],
        ["away", "sweet"],
    ]
    outside, inside = found("handouts/leaflet.pdf", "Front|Within|Facing|Behind")
    assert (sorted(outside), inside) == (["Behind", "Front"], ["Within", "Facing"])
    assert found("handouts/screen-panels.pdf", "First|Second|Third") == [["First"], ["Second"], ["Third"]]
    web = (tmp_path / "well-house/standard/rulebook.html").read_text(encoding="utf-8")
    assert re.search(r"(?s)A bucket.*box-margin.*Mind the rope.*The shaft.*It leaks", web)
