"""Games that ask for printers, through `publish` and `check`."""

import re
from io import BytesIO
from itertools import groupby, pairwise

import pikepdf
import pytest
from PIL import Image, ImageCms

from books import filler, page_texts, prose
from presses import against_pdfx, difference, encoded, heaviest_ink, orb, page_of, photograph, plates, seen
from rulepress.diagnostics import Report, RulepressError
from rulepress.game.geometry import geometry_of
from rulepress.game.printers import print_runs
from rulepress.outputs.kinds.printing import CoverOrder, PrintedDeckOrder
from rulepress.outputs.kinds.rulebook import RulebookOutput
from rulepress.outputs.orders import Setup, fulfil
from rulepress.outputs.publish import publish
from rulepress.pdf.printing.checks.report import cards_preflight
from rulepress.pdf.printing.interior import gutter_shift
from support import load_edition, run, write_game

ISBN = "978-0-306-40615-7"
BOOK = {"a.md": "# Salt Road"}
GAME = {
    "game.yaml": f"""
        title: Salt Road
        paper: 6x9
        isbn: {ISBN}
        collections:
          Spells: {{entries: {{Rust: {{level: 1, text: Iron crumbles.}}}}}}
        cards:
          Spells: {{back: yes}}
        print:
          for: [drivethrurpg, corner-shop, drivethrucards]
          per_printer:
            drivethrurpg: {{spine: 0.1in}}
            corner-shop: {{interior: gray}}
        """,
    "printers/corner-shop.yaml": "name: The Corner Shop\nbleed: 5mm\nbindings: {stapled: {multiple: 8}}",
    "art/photo.jpg": encoded(photograph(300, 200), "JPEG"),
    "art/orb.png": encoded(orb(200), "PNG"),
    "a.md": "\n\n".join(
        [
            f"# Start\n\n[On](#far) ![Flats](art/photo.jpg)\n\n![Sun](art/orb.png){{.left}}\n\n{filler(60)}",
            *(f"\\page\n\nLeaf {number}" for number in range(16)),
            "## Far",
        ]
    ),
}


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    folder = tmp_path_factory.mktemp("printers")
    game = write_game(folder / "salt", GAME)
    paths = publish(game, folder / "out", report=Report())
    own = (path for path in paths if path.parent.name == "release")
    files = {path.name.removeprefix("salt-standard"): path.read_bytes() for path in own}
    return files | {"screen": fulfil(RulebookOutput(Setup(str(game)))).data}


def boxes(data, index=0):
    """The sheet and the trim, in inches."""
    with pikepdf.open(BytesIO(data)) as pdf:
        page = pdf.pages[index]
        return [[round(float(side) / 72, 3) for side in box] for box in (page.mediabox[2:], page.trimbox)]


def cover_of(make_game, keys, files=(), pages=200):
    game = make_game({**BOOK, "game.yaml": f"paper: 6x9\n{keys}", **dict(files)})
    return fulfil(CoverOrder(Setup(str(game)), "lulu", pages, "Salt Road"))


def test_each_printer_gets_its_files(release):
    books = {
        f"-{id}-{end}" for id in ("drivethrurpg", "corner-shop") for end in ("interior.pdf", "cover.pdf", "report.txt")
    }
    assert set(release) == books | {".zip", "screen", "-drivethrucards-spells.pdf", "-drivethrucards-report.txt"}


@pytest.mark.parametrize("name", ["drivethrurpg-interior", "drivethrurpg-cover", "drivethrucards-spells"])
def test_the_files_are_pdfx_within_the_ink_limit(release, name):
    assert against_pdfx(release[f"-{name}.pdf"]) == set()
    assert 100 < heaviest_ink(release[f"-{name}.pdf"], ppi=30) <= 240


def test_the_interior_has_the_screen_s_pages_and_bleeds_away_from_the_spine(release):
    interior = release["-drivethrurpg-interior.pdf"]
    screen, printed = ([sorted(page.split()) for page in page_texts(data)] for data in (release["screen"], interior))
    assert printed[1 : len(screen)] == screen[1:]
    assert (len(printed), printed[-1]) == (24, [])
    assert ISBN in printed[1]
    assert boxes(interior, 0) == [[6.125, 9.25], [0, 0.125, 6, 9.125]]
    assert boxes(interior, 1) == [[6.125, 9.25], [0.125, 0.125, 6.125, 9.125]]


def test_a_game_s_own_printer_and_a_grey_interior(release):
    interior = release["-corner-shop-interior.pdf"]
    assert (len(page_texts(interior)), boxes(interior)[0]) == (24, [6.394, 9.394])
    red, green, blue = seen(interior, 4, 30).split()
    assert (difference(red, green), difference(green, blue)) == (0, 0)
    assert seen(release["-corner-shop-cover.pdf"], ppi=20).getpixel((0, 0)) == (0x12, 0x3F, 0x49)
    assert "Binding: stapled, 24 pages" in release["-corner-shop-report.txt"].decode()


def test_each_card_follows_its_back(release):
    cards = release["-drivethrucards-spells.pdf"]
    assert ["Iron crumbles" in page for page in page_texts(cards)] == [False, True]
    assert boxes(cards, 1) == [[2.75, 3.75], [0.125, 0.125, 2.625, 3.625]]


def test_a_card_printer_gets_its_own_bleed(make_game):
    keys = GAME["game.yaml"].replace("drivethrucards", "narrow, wide")
    shops = {"printers/narrow.yaml": "makes: cards\nbleed: 0.1in", "printers/wide.yaml": "makes: cards\nbleed: 5mm"}
    game = make_game(GAME | shops | {"game.yaml": keys})
    cards = fulfil(PrintedDeckOrder(Setup(str(game)), "narrow", "spells")).data
    assert boxes(cards, 1) == [[2.7, 3.7], [0.1, 0.1, 2.6, 3.6]]
    assert cards_preflight({"spells": cards}, print_runs(load_edition(game))[2]).refusals() == []
    (problem,) = fulfil(PrintedDeckOrder(Setup(str(game)), "wide", "spells")).problems
    assert problem.message == "wide asks for more bleed than the 0.125 in (3.2 mm) of a card"


def test_a_deck_with_no_backs_is_refused(make_game):
    game = make_game(GAME | {"game.yaml": GAME["game.yaml"].replace("back: yes", "size: poker")})
    (problem,) = fulfil(PrintedDeckOrder(Setup(str(game)), "drivethrucards", "spells")).problems
    assert (problem.at.line, "`back: yes`" in problem.hint) == (7, True)


def test_the_barcode_is_black_ink_alone_and_reads_as_the_isbn(release):
    (cover,) = plates(release["-drivethrurpg-cover.pdf"], ppi=250)
    line = cover.crop((840, 1930, 1310, 1931))
    assert [band.getextrema()[1] for band in line.split()] == [0, 0, 0, 255]
    widths = [len(list(same)) for _, same in groupby(line.getchannel("K").tobytes())][1:-1]
    # Bars print a little wide, so each is measured together with the space beside it.
    pairs = [round((one + other) * 95 / sum(widths)) for one, other in pairwise(widths)]
    codes = ["3211", "2221", "2122", "1411", "1132", "1231", "1114", "1312", "1213", "3112"]
    wanted = "111"
    for place, (digit, turned) in enumerate(zip(ISBN.replace("-", "")[1:], "011010000000", strict=True)):
        code = codes[int(digit)]
        wanted += ("11111" if place == 6 else "") + (code[::-1] if turned == "1" else code)
    wanted += "111"
    assert pairs == [int(one) + int(other) for one, other in pairwise(wanted)]


def test_a_file_that_would_be_refused_stops_publish_only_for_a_game_that_asks(make_game, tmp_path):
    keys = "paper: 6x9\nmargins: {inner: 8mm, outer: 13mm}\n"
    game = make_game({"a.md": f"# A\n\n{filler(50)}", "game.yaml": keys + "print: lulu"})
    result = run("publish", game, "-j1", "-o", tmp_path / "out")
    assert (result.exit_code, (tmp_path / "out").exists()) == (1, False)
    assert "game.yaml:3:1: error: Lulu would refuse the interior" in result.stderr
    cure = re.search(r"Set `(margins: .*?)`", result.stderr)[1]

    make_game({"game.yaml": keys})
    assert run("publish", game, "-j1", "-o", tmp_path / "out").exit_code == 0
    assert cure in (tmp_path / "out/game/release/game-standard-lulu-report.txt").read_text(encoding="utf-8")

    make_game({"game.yaml": f"paper: 6x9\n{cure}\nprint: lulu"})
    assert run("publish", game, "-j1", "-o", tmp_path / "out").exit_code == 0


def test_the_text_moves_out_as_far_as_is_needed_and_safe(make_game):
    def shifts(keys):
        edition = load_edition(make_game({**BOOK, "game.yaml": keys}))
        page, (lulu,) = geometry_of(edition.book.paper, 2, edition.book.margins), print_runs(edition)
        return [round(page.inner + gutter_shift(lulu.printer, page, pages), 1) for pages in (40, 200, 700)]

    assert shifts("margins: 20mm") == [20, 25.8, 26.9]
    assert shifts("margins: {all: 1in, inner: '1,5 cm'}") == [19.1, 25.8, 27.3]


@pytest.mark.parametrize(("pages", "titles"), [(82, 2), (444, 3)])
def test_the_spine_has_text_only_where_it_keeps_clear_of_the_folds(make_game, pages, titles):
    cover = cover_of(make_game, "title: Salt Road", pages=pages).data
    assert boxes(cover)[0] == [round(12.25 + pages / 444 + 0.06, 3), 9.25]
    assert prose(cover).count("Salt Road") == titles


def test_the_fantasy_frames_are_centred_on_a_hardcover(make_game):
    keys = "theme: fantasy\nprint: {binding: hardcover, spine: 0.5in, cover_size: 14.25 x 10.75in}"
    cover = cover_of(make_game, keys).data
    assert boxes(cover) == [[14.25, 10.75], [0.875, 0.875, 13.375, 9.875]]
    gold = seen(cover).getchannel("R").point(lambda level: 255 if level > 120 else 0)
    assert gold.getbbox()[0] > 63 + 9
    for left in (63, 63 + 432 + 36):
        box = gold.crop((left, 63, left + 432, 63 + 648)).getbbox()
        assert (box[0], box[1]) == pytest.approx((432 - box[2], 648 - box[3]), abs=1.5)


def test_the_author_s_front_and_back_reach_through_the_bleed(make_game):
    art = {f"{name}.png": encoded(Image.new("RGB", (60, 90), name), "PNG") for name in ("red", "blue")}
    cover = seen(cover_of(make_game, "cover: red.png\ncover_text: no\nback_cover: blue.png", art).data)
    corners = [cover.getpixel((x, y)) for x in (0, cover.width - 2) for y in (0, cover.height - 2)]
    assert corners == [(0, 0, 255)] * 2 + [(255, 0, 0)] * 2


def test_a_description_too_long_for_the_back_is_pointed_at(make_game):
    (problem,) = cover_of(make_game, f"title: Salt Road\ndescription: {'Cross the flats. ' * 400}").problems
    assert (problem.at.line, problem.message) == (3, "the text of the cover does not fit on it")


WRAPS = {
    "wrap.png": encoded(Image.new("RGB", (1275, 925), "red"), "PNG"),
    "wrap.pdf": page_of("1 0 0 rg 0 0 918 666 re f", size=(918, 666)),
    "wrap.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 51 37"><path d="M0 0h51v37H0" fill="red"/></svg>',
    "broken.pdf": b"%PDF-1.4 and no more",
}


@pytest.mark.parametrize("name", ["wrap.png", "wrap.pdf", "wrap.svg"])
def test_the_author_s_whole_cover(make_game, name):
    cover = cover_of(make_game, f"print: {{cover: {name}, spine: 0.5in}}", WRAPS).data
    assert boxes(cover) == [[12.75, 9.25], [0.125, 0.125, 12.625, 9.125]]
    assert seen(cover, ppi=40).crop((0, 0, 509, 369)).getextrema()[1:] == ((0, 0), (0, 0))


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("cover: wrap.png, spine: 1in", "At 300 ppi that is 3975 × 2775 pixels"),
        ("cover: wrap.pdf, spine: 1in", "The cover is 13.25 × 9.25 in"),
        ("cover: wrap.svg, spine: 1in", "The cover is 13.25 × 9.25 in"),
        ("cover: broken.pdf", "damaged, locked or not a PDF"),
        ("binding: hardcover", "Get Lulu's template for a hardcover of 200 pages"),
        ("spine: 0.5in, cover_size: 15 x 12in", "Two pages, the spine and the bleed make 12.75 × 9.25 in"),
    ],
)
def test_a_cover_that_cannot_be_made_says_why(make_game, keys, words):
    (problem,) = cover_of(make_game, f"print: {{{keys}}}", WRAPS).problems
    assert (problem.at.line, words in str(problem)) == (2, True)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("isbn: 978-0-306-40615-8", "These first twelve digits end in 7"),
        ("isbn: 0-306-40615-2", "Give the one with 13 digits"),
        ("print: drivethru", "Did you mean `drivethrurpg`?"),
        ("print: {per_printer: {lula: {spine: 1in}}}", "Did you mean `lulu`?"),
        ("print: {spine: 0.31}", "Write a number with its unit"),
        ("print: {binding: hardback}", "Lulu has no binding `hardback`"),
        ("print: {for: drivethrurpg, profile: screen.icc}", "a profile for RGB, not for CMYK"),
        ("print: {for: drivethrurpg, profile: a.md}", "not a press's colour profile"),
        ("print: {cover: wrap.png}", "there is no file `wrap.png`"),
        ("back_cover: a.md", "not a picture"),
        ("margins: 4in", "these margins leave no room for the text"),
    ],
)
def test_check_finds_a_mistake_in_the_keys(make_game, keys, words):
    screen = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    result = run("check", make_game({**BOOK, "screen.icc": screen, "game.yaml": keys}))
    assert (result.exit_code, "game.yaml:1:" in result.stderr) == (1, True)
    assert words in result.stderr


def test_a_game_may_change_a_bundled_printer(make_game):
    game = make_game({**BOOK, "printers/lulu.yaml": "safe: 10mm\nbindings: {coil: {}}", "game.yaml": "print: lulu"})
    (lulu,) = print_runs(load_edition(game))
    assert (lulu.printer.safe, lulu.printer.spine_text_from, len(lulu.printer.bindings)) == (10, 81, 4)
    make_game({"printers/lulu.yaml": "saef: 10mm"})
    with pytest.raises(RulepressError, match=r"lulu.yaml:1:1(.|\n)*`safe`"):
        print_runs(load_edition(game))


def test_the_press_is_named_in_strings(release):
    with pikepdf.open(BytesIO(release["-drivethrurpg-cover.pdf"])) as pdf:
        (intent,) = pdf.Root.OutputIntents
        assert [intent.OutputConditionIdentifier, intent.Info] == [pikepdf.String("CGATS21-2-CRPC1")] * 2


@pytest.mark.parametrize(("paper", "pages"), [("a5", 24), ("6x9", 24), ("6.14 x 9.21in", 24), ("7 x 10in", 20)])
def test_drivethrurpg_binds_small_books_in_sixes(make_game, paper, pages):
    (print_run,) = print_runs(load_edition(make_game({**BOOK, "game.yaml": f"paper: {paper}\nprint: drivethrurpg"})))
    assert print_run.printed_pages(19) == pages
