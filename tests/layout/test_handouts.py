import random
from io import BytesIO

import pikepdf
import pytest
from PIL import Image

from books import filler, page_texts, read
from rulepress.outputs.kinds import built_outputs, released_outputs
from rulepress.outputs.orders import Setup, fulfil
from support import load_edition, run

SCREEN = "---\npaper: a4 landscape\npages: 1\nonly: gm\n---\n# Screen\n\n" + f"{filler(100)}\n\n" * 13 + "Lastword"
GAME = {
    "game.yaml": "constants: {bonus: 2}\nhandouts: [moves.md, gm-screen.md]",
    "editions/gm-book.yaml": "tags: [gm]",
    "editions/bare.yaml": "handouts: []",
    "rules.md": "# Rules",
    "moves.md": "Add {{ bonus }}, as [[Rules]] says.\n\n\\page\n\n::odds d4",
    "gm-screen.md": SCREEN,
}


def test_handouts_are_built_as_their_front_matter_says(make_game, tmp_path):
    result = run("build", make_game(GAME), "-e", "gm-book", "--only", "handouts", "-j1", "--strict", "-o", tmp_path)
    assert result.exit_code == 0, result.stderr
    folder = tmp_path / "game/gm-book/handouts"
    first, second = page_texts(folder / "moves.pdf")
    assert "Moves\nAdd 2, as Rules says." in first
    assert "25.0%" in second
    [screen] = page_texts(folder / "gm-screen.pdf")
    assert (screen.count("dune"), "Lastword" in screen) == (260, True)
    with pikepdf.open(folder / "gm-screen.pdf") as pdf:
        assert [round(side) for side in pdf.pages[0].MediaBox] == [0, 0, 842, 595]
        assert pdf.open_metadata()["pdfuaid:part"] == "1"


def test_a_photograph_is_made_small_in_a_handout_and_the_reference(make_game, tmp_path):
    Image.frombytes("RGB", (900, 600), random.Random(1).randbytes(1_620_000)).save(photo := BytesIO(), "PNG")
    files = dict.fromkeys(("moves.md", "reference.md"), "![Photo](a.png)")
    game = make_game({"game.yaml": "handouts: [moves.md]", "rules.md": "# Rules", "a.png": photo.getvalue(), **files})
    for only, path in (("handouts", "handouts/moves.pdf"), ("reference", "reference.pdf")):
        assert run("build", game, "--only", only, "-j1", "-o", tmp_path).exit_code == 0
        assert (tmp_path / "game/standard" / path).stat().st_size < 450_000


def test_a_handout_is_no_chapter_and_a_hidden_one_is_no_file(make_game):
    game = make_game(GAME)
    assert read(game).words == read(game, "bare").words == "Rules"
    built = built_outputs(load_edition(game), Setup(str(game)), ["handouts"])
    assert list(built) == ["handouts/moves.pdf"]


def test_the_release_and_its_web_page_hold_the_handouts(make_game):
    game = make_game(GAME)
    released = released_outputs(load_edition(game, "gm-book"), Setup(str(game), "gm-book"), "g")
    assert [path for path in released if path.startswith("handouts/")] == [
        "handouts/g-moves-letter.pdf",
        "handouts/g-moves-a4.pdf",
        "handouts/g-gm-screen.pdf",
    ]
    page = fulfil(released["g.html"]).data.decode()
    assert "Lastword" in page
    assert '<a href="#handout_moves.moves">Moves</a>' in page


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"moves.md": "---\ncolumns: many\n---\nText"}, "moves.md:2:10: error: `columns` cannot be `many`"),
        ({"moves.md": "---\npaper: a44\n---\nText"}, "moves.md:2:8: error: `a44` is not a paper size"),
        ({"moves.md": "{{ nosuch }}"}, "moves.md:1:4: error: unknown name `nosuch`"),
        ({"editions/bare.yaml": "handouts: [move.md]"}, "bare.yaml:1:12: error: there is no handout `move.md`"),
        ({"editions/bare.yaml": "handouts: [moves, x]", "x/moves.md": "Text"}, "would be one file"),
    ],
)
def test_check_finds_the_faults_of_handouts(make_game, files, message):
    assert message in run("check", make_game(GAME | files)).stderr


def test_a_handout_that_outgrows_its_pages_is_refused(make_game, tmp_path):
    game = make_game(GAME | {"moves.md": f"---\npaper: 90mm x 90mm\npages: 1\n---\n{filler(900)}"})
    result = run("build", game, "--only", "handouts", "-o", tmp_path)
    assert "moves.md:3:8: error: this handout does not fit on 1 page, even in small type" in result.stderr
