import os
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pikepdf
import pytest

from books import bookmarks, page_texts, picture, prose
from rulepress.source import writing
from support import ROOT, run, run_json

GENRES = ["heroic-fantasy", "superheroes", "horror", "science-fiction"]
SMALL = {
    "game.yaml": "pregens: 1\nconstants: {bonus: 2}\nattributes: {Grit: {roll: 3d6}}",
    "chapters/a.md": "# A\n\nAdd {{ bonus }}. [gone](#gone)",
    "reference.md": "Add {{ bonus }}.",
}


def build(game, *args):
    """Which files were made anew, by name."""
    result = run("build", game, "-j1", "-o", game.parent / "out", *args)
    assert result.exit_code == 0, result.stderr
    return {line.rpartition("/")[2] for line in result.stdout.splitlines() if not line.endswith("(unchanged)")}


def files_in(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_generic_2d6_makes_a_book_a_reference_and_eight_sheets(tmp_path):
    result = run("build", "generic-2d6", "-j1", "-o", tmp_path)
    assert (result.exit_code, [line for line in result.stderr.splitlines() if "%" not in line]) == (0, [])
    folder = tmp_path / "generic-2d6/standard"
    sheets = {f"sheets/{genre}-{kind}.pdf": count for genre in GENRES for kind, count in (("blank", 1), ("pregens", 6))}
    counts = {name: len(page_texts(data)) for name, data in files_in(folder).items()}
    assert 16 < counts.pop("rulebook.pdf") < 32
    assert counts == {"reference.pdf": 1, **sheets}
    pages = page_texts(folder / "rulebook.pdf")
    outline = bookmarks(folder / "rulebook.pdf")
    assert {"Rolling the Dice", "Horror", "Magic", "Index", "Character sheets"} <= {title for _, title, _ in outline}
    for _, title, page in outline:
        assert title == "Character sheets" or "".join(title.casefold().split()) in "".join(
            pages[page - 1].casefold().split()
        )
    for hero in run_json("roll", "generic-2d6", "--genre", "horror", "--seed", 1, "-n", 2):
        assert hero["name"] in prose(folder / "rulebook.pdf")
    with pikepdf.open(folder / "rulebook.pdf") as pdf:
        names = [str(field.T) for field in pdf.Root.AcroForm.Fields]
        assert len(names) == len(set(names)) > 4 * 20
        assert len(pdf.Root.AcroForm.CO) > 4 * 6


def test_one_line_of_yaml_changes_the_book_the_reference_and_the_sheets(tmp_path):
    game = shutil.copytree(ROOT / "content/generic-2d6", tmp_path / "mine")
    rules = (game / "game.yaml").read_text()
    assert rules.count("catchphrase_bonus: 2") == 1
    (game / "game.yaml").write_text(rules.replace("catchphrase_bonus: 2", "catchphrase_bonus: 17") + "\npregens: 1\n")
    build(game, "-e", "horror")
    for name, data in files_in(tmp_path / "out").items():
        assert "+17" in prose(data), name


def test_two_clean_builds_give_the_same_bytes_wherever_and_however_they_run(make_game, tmp_path):
    files = {**SMALL, "chapters/b.md": "![map](map.png)", "chapters/map.png": picture()}
    for jobs in "12":
        game = make_game(files, f"{jobs}/game")
        environment = {**os.environ, "RULEPRESS_CACHE": str(tmp_path / f"cache{jobs}"), "PYTHONHASHSEED": jobs}
        command = [sys.executable, "-m", "rulepress", "build", "-j", jobs]
        subprocess.run(command, cwd=game, env=environment, check=True, capture_output=True)
    first, second = (files_in(tmp_path / jobs / "game/output") for jobs in "12")
    assert len(first) == 4
    assert first == second


def test_only_what_changed_is_made_again(make_game, tmp_path, monkeypatch):
    monkeypatch.setenv("RULEPRESS_CACHE", str(cache := tmp_path / "cache"))
    game, everything = make_game(SMALL), {"rulebook.pdf", "reference.pdf", "blank.pdf", "pregens.pdf"}
    assert build(game) == everything
    assert build(game) == set()
    again = run("build", game, "--strict", "-o", tmp_path / "out")
    assert (again.exit_code, "leads to no heading" in again.stderr) == (1, True)
    make_game({"chapters/b.md": "More."})
    assert build(game) == {"rulebook.pdf"}
    make_game({"theme/sheet.css": "body { color: navy }"})
    (tmp_path / "out/game/standard/reference.pdf").write_text("damaged")
    assert build(game) == everything
    assert build(game, "--only", "reference", "--no-cache") == {"reference.pdf"}
    for number, record in enumerate(cache.iterdir()):
        record.write_bytes([b"", b"\xff\0", record.read_bytes()[:-9] + b"0"][number % 3])
    assert build(game) == everything


def test_only_our_own_stale_files_are_deleted(make_game, tmp_path):
    game, folder = make_game(SMALL), tmp_path / "out/game/standard"
    build(game)
    (folder / "mine.pdf").write_text("mine")
    (folder / "sheets/blank.pdf").write_text("filled in")
    (game / "reference.md").unlink()
    make_game({"game.yaml": "constants: {bonus: 2}"})
    build(game)
    assert set(files_in(folder)) == {"rulebook.pdf", "mine.pdf", "sheets/blank.pdf"}


@pytest.mark.parametrize(("mishap", "code"), [(OSError(28, "No space left on device"), 1), (KeyboardInterrupt(), 130)])
def test_a_full_disk_or_ctrl_c_leaves_the_old_files(make_game, tmp_path, monkeypatch, mishap, code):
    game = make_game({**SMALL, "game.yaml": "constants: {bonus: 2}"})
    build(game)
    before, written = files_in(tmp_path / "out"), []

    def fail_on_second(descriptor):
        written.append(descriptor)
        if len(written) == 2:
            raise mishap

    monkeypatch.setattr(writing.os, "fsync", fail_on_second)
    make_game({"game.yaml": "constants: {bonus: 3}"})
    assert run("build", game, "-j1", "-o", tmp_path / "out").exit_code == code
    assert files_in(tmp_path / "out") == before


@pytest.fixture
def listener():
    """A server of our own on loopback, and the paths that were asked of it."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()


def test_a_game_makes_no_request_and_reads_no_outside_file(make_game, tmp_path, listener):
    url, asked = listener
    outside = tmp_path / "outside"
    outside.mkdir()
    (outside / "a.png").write_bytes(picture())
    (outside / "a.css").write_text("h1::after { content: 'LEAKED' }")
    places = [
        f"{url}/a",
        f"{outside.as_uri()}/a",
        f"{outside}/a",
        "../outside/a",
        "../../outside/a",
        "%2e%2e/outside/a",
    ]
    places += ["linked/a", "../linked/a"]
    drawing = "".join(f'<image href="{place}.png" width="9" height="9"/>' for place in places)
    links = "".join(
        f'<link rel="attachment" href="{place}.css"><a rel="attachment" href="{place}.css">a</a>' for place in places
    )
    game = make_game(
        {
            "a.md": "# A\n\n![d](d.svg)\n\n" + "\n\n".join(f"![p]({place}.png) [l]({place}.png)" for place in places),
            "d.svg": f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{drawing}</svg>',
            "theme/book.css": "".join(f"@import url({place}.css);" for place in places)
            + "".join(f"@font-face {{ font-family: f; src: url({place}.png) }}" for place in places)
            + f"p {{ background: {', '.join(f'url({place}.png)' for place in places)} }}",
            "theme/flow.html": '{% include "base/flow.html" %}' + links,
        }
    )
    (game / "linked").symlink_to(outside)
    opened = []
    sys.addaudithook(lambda event, args: event == "open" and "outside/a" in str(args[0]) and opened.append(args[0]))
    build(game)
    book = tmp_path / "out/game/standard/rulebook.pdf"
    assert (asked, opened) == ([], [])
    assert "LEAKED" not in prose(book)
    with pikepdf.open(book) as pdf:
        streams = [item for item in pdf.objects if isinstance(item, pikepdf.Stream)]
        assert not [
            item for item in streams if item.get("/Subtype") == "/Image" or item.get("/Type") == "/EmbeddedFile"
        ]


@pytest.mark.parametrize(
    ("template", "cause"),
    [
        ("{{ book.__class__.__init__.__globals__ }}", "is unsafe"),
        ("{% include '../../secret.txt' %}", "there is no template"),
        ("{{ 'a' * 10 ** 9 }}", "too large"),
        ("{% if %}", "Expected an expression"),
        ("{{ titel }}", "'titel' is undefined"),
        ("{% include 'cover.html' %}", "recursion"),
    ],
)
def test_an_author_s_template_runs_in_the_sandbox(make_game, tmp_path, template, cause):
    game = make_game({"a.md": "# A", "theme/cover.html": f"<p>\n{template}"})
    result = run("build", game, "-o", tmp_path / "out")
    assert result.exit_code == 1
    assert "theme/cover.html:2:1: error: this template fails" in result.stderr
    assert cause in result.stderr


def test_links_out_of_the_game_are_not_followed(make_game, tmp_path, monkeypatch):
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "private.md").write_text("private")
    monkeypatch.chdir(game := make_game({"a.md": "# A"}))
    (game / "output").symlink_to(tmp_path / "elsewhere")
    assert "is a link that leads out of the game's folder" in run("build").stderr
    (game / "b.md").symlink_to(tmp_path / "private.md")
    assert "leads outside the game's folder" in run("build", "-o", tmp_path / "out").stderr
    assert not list((tmp_path / "elsewhere").iterdir())


def test_without_pango_the_command_to_install_it_is_named(make_game):
    script = """if True:
        import cffi
        def missing(self, name, *rest): raise OSError(f"cannot load library {name}")
        cffi.FFI.dlopen = missing
        from rulepress.cli import main
        main(["build"])
        """
    result = subprocess.run([sys.executable, "-c", script], cwd=make_game(SMALL), capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (1, "")
    assert "needs the Pango library" in result.stderr
    assert "Traceback" not in result.stderr
    assert "apt-get install libpango" in result.stderr or "brew install" in result.stderr


@pytest.mark.parametrize(
    "args", [["--help"], ["check", "five-attributes"], ["roll", "five-attributes"], ["odds", "3d6"]]
)
def test_quick_commands_never_import_weasyprint(args):
    result = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "rulepress", *args], capture_output=True, text=True
    )
    assert result.returncode == 0
    assert "click" in result.stderr
    assert "weasyprint" not in result.stderr
