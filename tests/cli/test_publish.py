import re
import subprocess
from fnmatch import fnmatch
from io import BytesIO
from zipfile import ZipFile

import pikepdf
import pytest
from PIL import Image, ImageColor

from books import filler, page_texts, picture, prose
from browser import chromium
from rulepress.diagnostics import Report
from rulepress.game.labels import labels_of
from rulepress.outputs.kinds import released_outputs
from rulepress.outputs.kinds.rulebook import RulebookOutput
from rulepress.outputs.orders import Setup, fulfil
from rulepress.outputs.publish import publish
from rulepress.outputs.read_me import read_me
from rulepress.pdf.raster import page_picture
from support import load_edition, run, write_game

PAPER = "#f6e7c8"
GAME = {
    "game.yaml": f"""
        title: Salt <Road>
        paper: a5
        pregens: 1
        colors: {{paper: "{PAPER}"}}
        attributes: {{Grit: {{roll: 3d6}}}}
        """,
    "options/zebulon.yaml": "title: Zebulon\nattributes: {Zebulon: {roll: 1d6}}",
    "options/zebulon.md": "Zebulon lives.",
    "editions/players.yaml": "options: []",
    "editions/gm.yaml": "tags: [gm]\nwith: [zebulon]",
    "reference.md": "Roll.\n\n::: only gm\n## Zebulon\n:::",
    "chapters/map.png": picture((120, 80)),
    "chapters/a.md": "\n\n".join(
        [
            "# Start\n\n[ford]{.index} [On](#far) ![The map](map.png)",
            "::: only gm\n## Zebulon's plan\n\n[Zebulon]{.index}[^z]\n\n[^z]: Zebulon\n:::",
            f"|{'Heading|' * 9}\n|{'-|' * 9}\n|{'strength|' * 9}",
            "::odds 2d6",
            *(f"\\page\n\n::: note\nLeaf{number}z {filler(40)}\n:::" for number in range(4, 9)),
            "## Far",
        ]
    ),
}


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    """Every file of the players' release, by what follows the edition's name."""
    folder = tmp_path_factory.mktemp("release")
    paths = publish(write_game(folder / "salt", GAME), folder / "out", editions=["players"], report=Report())
    files = {path.name: path.read_bytes() for path in paths}
    with ZipFile(BytesIO(files.pop("salt-players.zip"))) as archive:
        files |= {name: archive.read(name) for name in archive.namelist()}
    return {name.replace("salt-players", ""): data for name, data in files.items()}


def everything_in(data):
    if data.startswith(b"PK"):
        with ZipFile(BytesIO(data)) as archive:
            return "".join(everything_in(archive.read(name)) for name in archive.namelist())
    if not data.startswith(b"%PDF"):
        return data.decode(errors="replace")
    with pikepdf.open(BytesIO(data)) as pdf:
        pdf.save(plain := BytesIO(), qdf=True, object_stream_mode=pikepdf.ObjectStreamMode.disable)
    return prose(data) + plain.getvalue().decode("latin-1").replace("\0", "")


def test_a_release_has_every_file(release):
    sheets = {
        f"sheets/-{kind}-{paper}{flat}.pdf"
        for kind in ("blank", "pregens")
        for paper in ("letter", "a4")
        for flat in ("", "-flat")
    }
    books = {f"{name}.pdf" for name in ("", "-spreads", "-ink-saver", "-booklet", "-lulu-interior", "-lulu-cover")}
    others = {".html", "-lulu-report.txt", "-reference-letter.pdf", "-reference-a4.pdf", "Read me.txt", "players.json"}
    store = {f"-{name}.jpg" for name in ("cover", "cover-itch", "cover-drivethrurpg", "spread-1", "spread-2")}
    assert set(release) == sheets | books | others | store | {"-sample.pdf", "-web.zip"}


def test_the_store_page_has_each_shop_s_cover_and_a_sample_without_the_rest(release):
    sizes = [Image.open(BytesIO(release[f"-cover-{shop}.jpg"])).size for shop in ("itch", "drivethrurpg")]
    assert sizes == [(630, 500), (736, 953)]
    assert page_texts(release["-sample.pdf"]) == page_texts(release[".pdf"])[:4]
    with pikepdf.open(BytesIO(release["-sample.pdf"])) as pdf:
        assert sum(one.get("/Type") == "/Page" for one in pdf.objects if isinstance(one, pikepdf.Dictionary)) == 4


def test_the_read_me_accounts_for_each_file_in_the_book_s_language(make_game):
    keys = "language: de\nattributes: {Mut: {roll: 1d6}}\ncollections: {Zauber: {entries: [Rost]}}\ncards: {Zauber: }"
    game = make_game(
        {"game.yaml": f"{keys}\nhandouts: [brief.md]", "brief.md": "# Brief\n\nJa.", "reference.md": "Ja."}
    )
    edition = load_edition(game)
    files = released_outputs(edition, Setup(str(game)), "salz")
    ((name, text),) = read_me(edition, labels_of("de"), "Salz", files).items()
    patterns = re.findall(r"^    .*?(\S+)$", text.decode(), re.MULTILINE)
    assert name == "Liesmich.txt"
    assert "Zauber: cards/zauber/" in text.decode()
    assert [path for path in files if not any(fnmatch(path, pattern) for pattern in patterns)] == []


def test_a_secret_is_in_no_file_of_the_players_edition(release, make_game):
    assert [name for name, data in release.items() if "zebulon" in everything_in(data).lower()] == []
    assert "Zebulon" in everything_in(fulfil(RulebookOutput(Setup(str(make_game(GAME)), "gm"))).data)


def test_the_ink_saver_has_the_same_pages_on_white(release):
    assert page_texts(release["-ink-saver.pdf"]) == page_texts(release[".pdf"])
    assert [page_picture(release["-ink-saver.pdf"], index, 50).getpixel((1, 1)) for index in (0, 2)] == [(255,) * 3] * 2


def test_booklet_and_spreads_put_each_page_in_its_place(release):
    def sides(name):
        with pikepdf.open(BytesIO(release[name])) as pdf:
            sizes = {tuple(round(float(side)) for side in page.mediabox[2:]) for page in pdf.pages}
        return [re.findall(r"Leaf(\d)z", page) for page in page_texts(release[name], "-layout")], sizes

    assert [f"Leaf{number}z" in page for number, page in enumerate(page_texts(release[".pdf"]), 1)] == [False] * 3 + [
        True
    ] * 5 + [False]
    assert sides("-booklet.pdf") == ([[], [], [], ["4"], ["8", "5"], ["6", "7"]], {(842, 595)})
    assert page_texts(release["-booklet.pdf"])[0].count("Salt <Road>") == 2
    assert sides("-spreads.pdf") == ([[], [], ["4", "5"], ["6", "7"], ["8"]], {(420, 595), (839, 595)})


def test_the_printer_s_pages_bleed_and_their_tint_reaches_the_edge(release):
    with pikepdf.open(BytesIO(release["-lulu-interior.pdf"])) as pdf:
        assert len(pdf.pages) % 4 == 0
        for page in pdf.pages:
            assert [round(float(side), 1) for side in page.bleedbox] == [0, 0, 437.5, 613.3]
            assert [round(float(side), 1) for side in page.trimbox] == [9, 9, 428.5, 604.3]
            assert "/Annots" not in page
    for name, index, color in (("-lulu-interior.pdf", 3, PAPER), ("-lulu-cover.pdf", 0, "#123f49")):
        page = page_picture(release[name], index, 875)
        corners = {page.getpixel((x, y)) for x in (0, page.width - 2) for y in (0, page.height - 2)}
        assert corners == {ImageColor.getrgb(color)}


def test_the_halves_of_the_cover_meet_without_a_seam(release, tmp_path):
    (tmp_path / "cover.pdf").write_bytes(release["-lulu-cover.pdf"])
    subprocess.run(["pdftoppm", "-png", "-r", "72", "-singlefile", "cover.pdf", "cover"], cwd=tmp_path, check=True)
    with Image.open(tmp_path / "cover.png") as cover:
        assert {cover.getpixel((x, 5)) for x in range(cover.width - 1)} == {ImageColor.getrgb("#123f49")}


def test_the_report_gives_the_binding_and_the_coarse_pictures(release):
    report = release["-lulu-report.txt"].decode()
    assert "Binding: saddle stitch, 12 pages" in report
    assert "page 3: a picture of 120 × 80 pixels prints at 96 ppi" in report
    assert "Lulu would refuse:\n- Nothing." in report


def test_the_web_page_reads_on_a_phone_and_runs_no_other_script(release):
    with chromium() as page:
        page.set_viewport_size({"width": 360, "height": 740})
        page.set_content(release[".html"].decode() + "<script>document.title = 'ran'</script>")
        assert page.title() == "Salt <Road>"
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        assert page.evaluate("document.querySelector('main img').naturalWidth") == 120
        assert page.evaluate("document.documentElement.lang") == "en-US"
        assert (
            page.evaluate(
                "[...document.querySelectorAll('main a')].filter(a => !document.getElementById(a.hash.slice(1))).length"
            )
            == 0
        )
        assert "(p." not in page.inner_text("main")
        assert page.get_by_role("img", name="Chart: 2d6").is_visible()


def test_a_failed_publish_leaves_the_previous_release_whole(make_game, tmp_path):
    game = make_game({"a.md": "# A"})
    assert run("publish", game, "-j1", "-o", tmp_path / "out").exit_code == 0
    before = {path: path.read_bytes() for path in (tmp_path / "out/game/release").rglob("*.*")}
    make_game({"a.md": "# A\n\n[dead](#link)"})
    result = run("publish", game, "-j1", "-o", tmp_path / "out")
    assert (result.exit_code, "leads to no heading" in result.stderr) == (1, True)
    assert {path: path.read_bytes() for path in (tmp_path / "out/game/release").rglob("*.*")} == before
    assert len(before) == 9
