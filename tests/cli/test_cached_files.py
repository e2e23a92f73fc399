"""After any edits, what is made with the cache has the same bytes as what is made without."""

import random
import subprocess
import sys
from itertools import pairwise
from zipfile import ZipFile

import pikepdf
import pytest

from sheets import field_places, field_values, make_sheet, page_texts
from support import run, write_game

GAME = {
    "game.yaml": """
        title: Salt Road
        version: 1
        theme: clean
        pregens: 2
        colors: {accent: "#224466"}
        page_background: ground.svg
        attributes: {Grit: 2d6}
        derived: {Guard: grit + 1}
        choices: {Trade: [Carter, Salter, Guide]}
        fields: {Motto: }
    """,
    "1-road.md": "# The road\n\nThe road is long. See [the wells](2-wells.md).\n",
    "2-wells.md": "# The wells\n\nThe wells are deep.\n",
    "ground.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 11"><path d="M0 0h1v1z" fill="tan"/></svg>',
    "theme/style.css": "h1 { letter-spacing: 0.01em }\n",
}
SHEET_EDITS = [
    ("game.yaml", "#224466", "#662244"),
    ("game.yaml", "grit + 1", "grit + 2"),
    ("theme/style.css", "0.01em", "0.2em"),
]
BOOK_EDITS = [
    ("2-wells.md", "# The wells", "# The springs"),
    ("ground.svg", "tan", "pink"),
]


def edit(game, path, old, new):
    text = (game / path).read_text(encoding="utf-8")
    assert old in text
    (game / path).write_text(text.replace(old, new), encoding="utf-8")


def cold(make, cache):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RULEPRESS_CACHE", str(cache))
        return make()


def test_a_party_from_the_cache_is_the_same_as_a_cold_one(tmp_path):
    game, chance = write_game(tmp_path / "game", GAME), random.Random(1)

    def party(seed):
        make_sheet(tmp_path / "party.pdf", game, "--pregens", 2, "--seed", seed)
        return (tmp_path / "party.pdf").read_bytes()

    parties = [party(1)]
    for change in chance.sample(SHEET_EDITS, len(SHEET_EDITS)):
        edit(game, *change)
        parties.append(party(1))
        assert parties[-1] != parties[-2], change
    assert party(2) == cold(lambda: party(2), tmp_path / "cache")


def test_a_release_from_the_cache_is_the_same_as_a_cold_one(tmp_path):
    game, changes = write_game(tmp_path / "game", GAME), random.Random(1).sample(BOOK_EDITS, len(BOOK_EDITS))

    def release():
        result = run("publish", game, "-o", tmp_path / "out", "--jobs", 1)
        assert result.exit_code == 0, result.stderr
        return {file: file.read_bytes() for file in (tmp_path / "out/game/release").rglob("*.*")}

    def book():
        return ZipFile(tmp_path / "out/game/release/game-standard.zip").read("game-standard.pdf")

    release()
    # The last edit leaves the sheets, the running heads and a chapter to the cache.
    for change in [*changes, ("1-road.md", "is long", "is dry")]:
        before = book()
        edit(game, *change)
        files = release()
        assert book() != before, change
    assert files == cold(release, tmp_path / "cache")


def test_another_party_needs_no_layout_and_each_sheet_has_its_own_tags_and_bookmark(tmp_path):
    game, path = write_game(tmp_path / "game", GAME), tmp_path / "party.pdf"
    make_sheet(path, game)
    words = ["sheet", game, "--pregens", "3", "--set", "name=Ann", "-o", path]
    command = [sys.executable, "-X", "importtime", "-m", "rulepress", *words]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert ("pikepdf" in imported, "weasyprint" in imported) == (True, False)
    assert field_values(path)["c3__name"] == "Ann"
    with pikepdf.open(path) as pdf, pdf.open_outline() as outline:
        assert [(item.title, pdf.pages.index(pikepdf.Page(item.destination[0]))) for item in outline.root] == [
            ("Ann", number) for number in range(3)
        ]
        assert pdf.open_metadata()["dc:title"] == pdf.docinfo.Title == "Salt Road: Character sheets"
        parents = pikepdf.NumberTree(pdf.Root.StructTreeRoot.ParentTree)
        for field in pdf.Root.AcroForm.Fields:
            assert parents[int(field.StructParent)].Pg.objgen == field.P.objgen


def test_a_text_that_would_be_cramped_on_the_blank_sheet_gets_more_room(tmp_path):
    game, path = write_game(tmp_path / "game", GAME), tmp_path / "sheet.pdf"

    def places(motto):
        make_sheet(path, game, "--set", f"motto={motto}")
        return field_places(path)

    make_sheet(path, game)
    blank = field_places(path)
    assert places("Keep the salt dry") == blank
    assert places("Keep the salt dry, and the mules fed, and never trust a well that has no rope") != blank


def test_a_sheet_that_runs_on_has_each_character_s_own_name_in_its_margin(tmp_path):
    text = "\\n\\n".join(["Keep the salt dry."] * 60)
    rules = f'fields: {{Motto: }}\nsheet: {{density: dense, hide: notes, sections: {{Rules: {{text: "{text}"}}}}}}'
    game, path = write_game(tmp_path / "game", {"game.yaml": rules}), tmp_path / "sheet.pdf"
    for name in ("Ann", "Bo"):
        make_sheet(path, game, "--set", f"name={name}", "--paper", "a5")
        assert any(f"Name: {name}" in page for page in page_texts(path)[1:])


def test_notes_beside_a_section_that_runs_on_stay_on_their_page(tmp_path):
    text = "\\n\\n".join(["Keep the salt dry."] * 70)
    rules = f'fields: {{Motto: }}\nsheet: {{density: dense, sections: {{Rules: {{text: "{text}"}}}}}}'
    game, path = write_game(tmp_path / "game", {"game.yaml": rules}), tmp_path / "sheet.pdf"
    make_sheet(path, game, "--paper", "a5")
    assert "notes" in field_places(path)
    first, second = page_texts(path)
    assert (first + second).count("Keep the salt dry.") == 70


@pytest.mark.parametrize("count", [4, 24])
def test_each_of_a_party_has_its_own_usable_boxes(tmp_path, count):
    rules = "attributes: {Will: 1d4}\nfields: {Stress: {type: track, boxes: 6, max: 2 + will}}"
    game = write_game(tmp_path / "game", {"game.yaml": rules})
    path = make_sheet(tmp_path / "party.pdf", game, "--pregens", count, "--seed", 1)
    values = field_values(path)
    wills = [int(values[f"c{number}__will"]) for number in range(1, count + 1)]
    with pikepdf.open(path) as pdf:
        # A dashed box takes more steps to draw.
        steps = [len(pikepdf.parse_content_stream(page)) for page in pdf.pages]
    by_will = sorted(set(zip(wills, steps, strict=True)))
    assert len(by_will) == len(set(wills)) > 1
    assert all(fewer[1] < more[1] for more, fewer in pairwise(by_will))
