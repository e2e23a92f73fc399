import re
from io import BytesIO
from zipfile import ZipFile

import pikepdf
import pypdfium2
import pytest
from PIL import Image

from books import page_texts
from rulepress.diagnostics import Report
from rulepress.game.geometry import POINT
from rulepress.outputs.archives import zipped
from rulepress.outputs.kinds import built_outputs, released_outputs
from rulepress.outputs.kinds.cards import CardsOutput, laid_deck
from rulepress.outputs.orders import Job, Setup, fulfil, silent
from rulepress.pdf.cards import best_grid
from rulepress.schema.cards import CARD_SIZES
from rulepress.schema.paper import SIZES
from support import load_edition, run, write_game

LONG = " ".join(f"w{number}" for number in range(330))
MEDIUM = " ".join(f"m{number}" for number in range(170))
SPELLS = f"""Name,Level,Range,Count,Text,Only
Rust,1,Touch,2,Iron crumbles.,
Mire,2,Near,,{MEDIUM},
Saga,3,Far,1,{LONG},
Doom,9,Far,1,Secret words.,gm
"""
GAME = {
    "game.yaml": "collections: {Spells: {from: spells.csv, fields: {Count: {hide: yes}}}}\n"
    "cards:\n  Spells: {copies: count, back: yes}",
    "editions/gm-book.yaml": "tags: [gm]",
    "spells.csv": SPELLS,
    "a.md": "# A",
}


def made(order):
    result = fulfil(order)
    assert result.problems == ()
    return result.data


def words_on(data, index):
    """Each word of a page with its size and its box, in points."""
    page = pypdfium2.PdfDocument(data)[index].get_textpage()
    text = page.get_text_range()
    for word in re.finditer(r"\S+", text):
        first, last = (page.get_charbox(place) for place in (word.start(), word.end() - 1))
        matrix = pypdfium2.raw.FS_MATRIX()
        pypdfium2.raw.FPDFText_GetMatrix(page, word.start(), matrix)
        size = pypdfium2.raw.FPDFText_GetFontSize(page, word.start()) * abs(complex(matrix.a, matrix.b))
        yield word[0], round(size, 1), (first[0], first[1], last[2], first[3])


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    game = write_game(tmp_path_factory.mktemp("cards") / "game", GAME)
    outputs = released_outputs(load_edition(game), Setup(str(game)), "g")
    with ZipFile(BytesIO(zipped({"cards/spells/": made(outputs["cards/spells/"])}))) as archive:
        return {name.removeprefix("cards/spells/"): archive.read(name) for name in archive.namelist()}


def test_a_deck_has_one_size_and_a_long_card_shrinks_and_then_continues(release):
    singles = release["g-spells-singles.pdf"]
    faces = [" ".join(text.split()) for text in page_texts(singles)[1::2]]
    assert [face.split()[0] for face in faces[:4]] == ["Rust", "Rust", "Mire", "Saga"]
    assert "1 / 2" in faces[3]
    assert "Saga (continued)" in faces[4]
    assert "2 / 2" in faces[4]
    assert re.findall(r"\bw\d+", " ".join(faces)) == LONG.split()
    assert not any("Secret" in face or "/" in face for face in faces[:3])
    sizes = {word: size for page in (1, 5, 7) for word, size, _ in words_on(singles, page)}
    assert sizes["Iron"] == sizes["m1"] > sizes["w1"] == 7


def test_figures_stand_in_fixed_places(release):
    pages = [{word: box for word, _, box in words_on(release["g-spells-singles.pdf"], page)} for page in (1, 5, 7)]
    assert len({(page["Level"], page["Range"]) for page in pages}) == 1


def test_the_release_has_single_cards_with_bleed_and_their_pictures(release):
    with pikepdf.open(BytesIO(release["g-spells-singles.pdf"])) as pdf:
        assert len(pdf.pages) == 10
        assert [round(edge) for edge in (*pdf.pages[1].MediaBox, *pdf.pages[1].TrimBox)] == [
            0,
            0,
            198,
            270,
            9,
            9,
            189,
            261,
        ]
    names = ["back", "1-rust-x2", "2-mire", "3-saga", "4-saga"]
    for folder, size in (("with-bleed", (825, 1125)), ("tabletop", (375, 525))):
        pictures = {path: Image.open(BytesIO(data)) for path, data in release.items() if path.startswith(folder)}
        assert list(pictures) == [f"{folder}/{name}.png" for name in names]
        assert {image.size for image in pictures.values()} == {size}
    assert Image.open(BytesIO(release["with-bleed/2-mire.png"])).getpixel((1, 1)) == (0x14, 0x60, 0x6E)


def test_each_piece_of_text_on_a_sheet_has_its_tag(release):
    with pikepdf.open(BytesIO(release["g-spells-a4.pdf"])) as pdf:
        page = pdf.pages[0]
        ids = [int(id) for id in re.findall(rb"/MCID (\d+)", page.Contents.read_bytes())]
        parents = pdf.Root.StructTreeRoot.ParentTree.Nums[1]
        assert sorted(ids) == list(range(len(parents)))
        assert all(id in list(tag.K) and tag.Pg.objgen == page.obj.objgen for id, tag in enumerate(parents))
        assert pdf.open_metadata()["pdfuaid:part"] == "1"


@pytest.mark.parametrize(("size", "count"), [("poker", 9), ("bridge", 9), ("tarot", 4), ("mini", 18), ("index", 4)])
@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_as_many_as_fit_lie_inside_a_home_printer_s_margins(paper, size, count):
    grid = best_grid(*(tuple(side / POINT for side in sides) for sides in (SIZES[paper], CARD_SIZES[size])))
    assert grid.count == count
    assert min(grid.corner(0, grid.down)) >= 17.9


@pytest.mark.parametrize(("size", "is_landscape"), [("poker", False), ("index", True)])
def test_a_back_lies_behind_its_face_when_the_sheet_is_turned_over_its_long_edge(make_game, size, is_landscape):
    art = Image.new("RGB", (100, 100), "blue")
    art.paste("red", (0, 0, 100, 50))
    art.save(back := BytesIO(), "PNG")
    rules = f"collections: {{A: {{entries: {{B: {{text: C}}}}}}}}\ncards: {{A: {{size: {size}, back: b.png}}}}"
    game = make_game({"game.yaml": rules, "b.png": back.getvalue()})
    face, behind = (
        page.render().to_pil().convert("RGB")
        for page in pypdfium2.PdfDocument(made(CardsOutput(Setup(str(game)), "a")))
    )
    behind = behind.transpose(Image.Transpose.FLIP_TOP_BOTTOM if is_landscape else Image.Transpose.FLIP_LEFT_RIGHT)
    (left, top), (width, height) = ((36, 90), (360, 216)) if is_landscape else ((36, 18), (180, 252))
    assert face.getpixel((left + 5, top + 5)) == (0x14, 0x60, 0x6E)
    assert face.getpixel((left + 5, top - 3)) == face.getpixel((left - 3, top + 5)) == (255, 255, 255)
    assert face.getpixel((left - 10, top)) != (255, 255, 255) or face.getpixel((left - 10, top - 1)) != (255, 255, 255)
    assert behind.getpixel((left - 4, top - 4)) == (255, 0, 0)
    assert behind.getpixel((left + width + 4, top + height + 4)) == (0, 0, 255)
    assert behind.getpixel((left - 8, top)) == behind.getpixel((left + width + 8, top)) == (255, 255, 255)


@pytest.mark.parametrize("theme", ["clean", "fantasy", "horror", "sci-fi", "superhero"])
def test_every_theme_keeps_its_text_legible_and_clear_of_the_cut(make_game, theme):
    table = "<table><tr>" + "<td>Unbreakable</td>" * 7 + "</tr></table>"
    rules = f"""
        theme: {theme}
        collections:
          Foes:
            entries:
              Warden of the Innermost Threshold: {{rank: 12, haunt: Cellars, text: "{table} {MEDIUM} {MEDIUM}"}}
        cards: {{Foes: {{back: yes}}}}"""
    report = Report()
    deck = laid_deck(Job(edition=load_edition(make_game(rules)), report=report, progress=silent), "foes", 1)
    assert report.problems == []
    safe = 9 + 3 / POINT
    for page in range(len(page_texts(deck.data))):
        for word, size, (left, bottom, right, top) in words_on(deck.data, page):
            assert size >= 7, word
            assert min(left, bottom, 198 - right, 270 - top) >= safe, word


def test_a_card_sets_its_fields_compactly(make_game):
    words = " ".join(f"w{number}" for number in range(235))
    rows = f"""Name,Level,Range,Ritual,Focus,Uses,Text
Rust,1,<5 ft,yes,no,3,"- [x] Iron.
- [ ] Steel."
Mire,2,Near,no,no,,{words}
"""
    rules = "tables: {Spells: {from: s.csv, fields: {uses: track}}}\ncards: {Spells: }"
    data = made(CardsOutput(Setup(str(make_game({"game.yaml": rules, "s.csv": rows}))), "spells"))
    (text,) = (" ".join(page.split()) for page in page_texts(data))

    assert [text.count(word) for word in ("<5 ft", "Ritual", "Uses", "✓")] == [1, 1, 1, 1]
    assert not {"Focus", "No", "…", "(continued)"} & set(text.split())
    assert "Range Near w0" in text.replace("\u00a0", " "), "the long card's head is a running line"


def test_a_changed_cell_changes_the_built_card(make_game, tmp_path):
    rules = "collections: {Gear: {from: gear.csv}}\ncards: {Gear: {layout: card.md, figures: [cost], back: no}}"
    layout = "# The {{ name }}\nSells for {{ cost * 2 }}."
    for cost in (3, 4):
        game = make_game({"game.yaml": rules, "gear.csv": f"Name,Cost,Notes\nRope,{cost},Mine", "card.md": layout})
        assert run("build", game, "--only", "cards", "--strict", "-o", tmp_path).exit_code == 0
        [text] = page_texts(tmp_path / "game/standard/cards/gear.pdf")
        assert " ".join(text.split()) == f"The Rope Cost {cost} Sells for {cost * 2}. GEAR"


def test_a_wide_table_is_folded_and_none_of_its_words_is_split(make_game):
    heads = [f"Heading{letter}" for letter in "ABCDEFG"]
    table = f"| Size | {' | '.join(heads)} |\\n{'|-' * 8}|\\n| Huge {'| 1200 ' * 7}|"
    game = make_game(f'collections: {{A: {{entries: {{B: {{text: "{table}"}}}}}}}}\ncards: [A]')
    words = page_texts(made(CardsOutput(Setup(str(game)), "a")))[0].split()
    assert [word for word in words if word.startswith("H") and word != "Huge"] == heads
    assert (words.count("1200"), words.count("Huge")) == (7, 3)


def test_text_that_a_style_hides_on_a_card_is_an_error(make_game):
    game = make_game(GAME | {"theme/cards.css": ".card-text { display: none }"})
    problem = fulfil(CardsOutput(Setup(str(game)), "spells")).problems[0]
    assert (problem.at.file.endswith("spells.csv"), problem.message) == (
        True,
        "this text would be lost: “Iron crumbles.”",
    )


@pytest.mark.parametrize("change", ["cards: no", "cards: {Spells: {copies: 0}}"])
def test_an_edition_leaves_a_deck_out(make_game, change):
    game = make_game(GAME | {"editions/plain.yaml": change})
    assert list(built_outputs(load_edition(game), Setup(str(game)), ["cards"])) == ["cards/spells.pdf"]
    assert built_outputs(load_edition(game, "plain"), Setup(str(game), "plain"), ["cards"]) == {}


@pytest.mark.parametrize("noun", ["playbook", "kind"])
def test_a_deck_has_the_entries_and_constants_of_its_playbook_or_kind(make_game, noun):
    game = make_game(
        {
            "game.yaml": f"cards:\n  Tricks: {{{noun}: witch}}",
            f"{noun}s/witch.yaml": "constants: {reach: 7}\ncollections:\n  Tricks:\n    entries:\n"
            "      Hex: {text: 'It carries {{ reach }} miles.'}",
            f"{noun}s/priest.yaml": "title: Priest",
            "editions/plain.yaml": f"{noun}s: [priest]",
            "a.md": "# A",
        }
    )
    [order] = built_outputs(load_edition(game), Setup(str(game)), ["cards"]).values()

    assert "It carries 7 miles." in page_texts(made(order))[0]
    assert built_outputs(load_edition(game, "plain"), Setup(str(game), "plain"), ["cards"]) == {}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("collection: spels", "error: there is no collection, table or choice `spels`"),
        ("playbook: witch", "error: there is no playbook `witch`"),
        ("where: levl = 1", "error: `spells` has no field `levl`"),
        ("where: level > 20", "warning: no entry meets this condition"),
        ("size: pocker", "error: `pocker` is not a size of card"),
        ("size: 10mm x 10mm", "error: a card of 10 × 10 mm cannot be laid out"),
        ("copies: level / 2", "error: `Rust` cannot have `0.5` copies"),
        ("copies: 9999", "error: the deck `Spells` has over 5,000 cards"),
        ("back: nosuch.png", "error: there is no file `nosuch.png`"),
        ("figures: [rang]", "error: `spells` has no field `rang`"),
        ("badge: range", "error: `range` is too long for the badge"),
        ("layout: '{{ txt }}'", "error: `spells` has no field `txt`"),
    ],
)
def test_check_finds_the_faults_of_a_deck(make_game, keys, message):
    game = make_game(GAME | {"editions/gm-book.yaml": f"tags: [gm]\ncards:\n  Spells:\n    {keys}"})
    assert message in run("check", game).stderr
