"""The preview's server and session, without a browser."""

import json
import shutil
import signal
import subprocess
import sys
from http.client import HTTPConnection
from io import BytesIO
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import urlopen

import pytest
from PIL import Image

from books import picture, prose
from browser import serving
from rulepress.diagnostics import RulepressError
from rulepress.preview import finding
from rulepress.preview.server import Preview
from rulepress.preview.session import Session
from rulepress.preview.views import BOOK
from rulepress.preview.watching import WATCHED
from support import write_game
from word_files import paragraph, word_file


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with serving(write_game(tmp_path_factory.mktemp("game"), {"a.md": "# A"})) as url:
        yield url


def test_the_web_edition_is_served_under_its_own_policy(url):
    with urlopen(f"{url}web") as reply:
        assert reply.headers["Content-Security-Policy"] == "frame-ancestors 'none'"
        assert b"script-src 'sha256-" in reply.read()


def test_only_the_preview_is_served_and_only_to_its_own_host(url):
    address = urlsplit(url)

    def status(path, **headers):
        connection = HTTPConnection(address.hostname, address.port)
        connection.request("GET", path, headers=headers)
        return connection.getresponse().status

    assert address.hostname == "127.0.0.1"
    assert [status("/"), status("/pdf"), status("/viewer.js")] == [200, 200, 200]
    assert {status(path) for path in ("/a.md", "/../game/a.md", "/server.py", "/pdf?view=../a.md", "/page")} == {404}
    for path in (
        "/pdf",
        "/state",
        "/saves",
        "/problems",
        "/search?words=a",
        "/source",
        "/outline",
        "/web",
        "/viewer.js",
    ):
        assert status(path, Host=f"example.org:{address.port}") == 403
        assert status(path, **{"Sec-Fetch-Site": "cross-site"}) == 403


def test_the_first_routes_answer_as_they_always_did(url):
    state = json.load(urlopen(f"{url}state?since="))
    assert (state["generation"], state["errors"], state["warnings"], state["warningCount"]) == (0, "", "", 0)
    assert (state["edition"], state["editions"], state["views"]) == ("standard", ["standard"], {BOOK: "Rulebook"})
    page = f"{url}page?version={state['pages'][0]['version']}"
    widths = [Image.open(BytesIO(urlopen(page + more).read())).width for more in ("", "&width=nan", "&width=-4")]
    assert widths == pytest.approx([1100, 1100, 50], abs=1)
    assert "there is no edition `zine`" in json.load(urlopen(f"{url}state?edition=zine"))["errors"]


@pytest.mark.parametrize("platform", ["linux", "win32"])
def test_a_taken_port_is_refused_and_windows_is_not_asked_to_share_one(make_game, monkeypatch, platform):
    game = make_game({"a.md": "Text."})
    session = Session(str(game), game, "standard")
    monkeypatch.setattr(sys, "platform", platform)
    with Preview(session, 0) as first, pytest.raises(RulepressError, match="cannot listen on port"):
        assert first.allow_reuse_address == (platform != "win32")
        Preview(session, first.server_port)


def test_renamed_and_deleted_files_and_theme_changes_are_noticed(make_game):
    game = make_game({"a.md": "Text.", "b.md": "More."})
    session = Session(str(game), game, "standard")

    def after(*paths):
        session.changed(set(paths))
        versions = [leaf["version"] for leaf in session.state("standard", "rulebook.pdf")["pages"]]
        return versions, prose(session.pdf("standard", "rulebook.pdf"))

    after()
    (game / "a.md").rename(game / "zeal.md")
    assert "More. Zeal Text." in after("a.md", "zeal.md")[1]
    (game / "b.md").unlink()
    versions, text = after("b.md")
    assert "More" not in text
    make_game({"theme/book.css": "h1::after { content: '!!' }"})
    restyled, text = after("theme/book.css")
    assert "Zeal!!" in text
    assert not set(versions) & set(restyled)


@pytest.mark.parametrize(
    ("where", "name", "write"),
    [
        ("rules.docx", "rules.docx", lambda text: word_file(paragraph(text))),
        ("brew.txt", "brew.txt", lambda text: f"# Brew\n\n{text}\n"),
        (".", "Note.md", lambda text: text),
    ],
)
def test_a_save_of_another_programs_document_is_noticed(make_game, where, name, write):
    game = make_game({name: write("Before."), ".obsidian/app.json": "{}"})
    session = Session(str(game / where), game, "standard")
    assert "Before." in prose(session.pdf("standard", BOOK))
    make_game({name: write("After.")})
    assert name.endswith(WATCHED)
    session.changed({str(game / name)})
    assert "After." in prose(session.pdf("standard", BOOK))
    view = session.view("standard", BOOK)
    [(page, [patch])] = finding.search(view, "after")
    at = finding.source_of(view, session.folder, page, patch.left + patch.width / 2, patch.top + patch.height / 2)
    assert session.source(at.at)["name"] == name


def test_a_bound_sheet_shows_its_artwork(make_game):
    rules = "paper: a5\nattributes: {Grit: {roll: 3d6}}\nsheet: {artwork: art.png, place: {grit: [5, 5, 9, 9]}}"
    game = make_game({"game.yaml": rules, "art.png": picture((148, 210), color="red")})
    session = Session(str(game), game, "standard")
    assert not session.state("standard", BOOK)["errors"]
    view = session.view("standard", BOOK)
    assert view.picture(len(view.leaves) - 1, 100).getpixel((50, 70)) == pytest.approx((255, 0, 0), abs=4)


@pytest.mark.skipif(sys.platform == "win32", reason="There, Ctrl-C goes to all programs of the console.")
def test_ctrl_c_stops_the_preview_quietly(make_game):
    # A shell starts background jobs deaf to Ctrl-C, and their children inherit that.
    start = "import signal as s, rulepress.cli as c; s.signal(s.SIGINT, s.default_int_handler); c.main()"
    command = [sys.executable, "-c", start, "serve", str(make_game({"a.md": "# A"})), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert "Ctrl-C stops" in process.stdout.readline()
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=30) == ("", "")
        finally:
            process.kill()
    assert process.returncode == 0


def test_the_last_good_pages_are_searched_with_their_drop_caps(make_game):
    text = "# Spells\n\nAll magic is done with a flame. " + "It is never safe. " * 20
    game = make_game({"game.yaml": "theme: fantasy\npaper: a5\nbook_sheets: no\nattributes: [Grit]", "a.md": text})
    session = Session(str(game), game, "standard")
    assert not session.state("standard", BOOK)["errors"]
    make_game({"a.md": text + "\n\n::table nothing"})
    session.changed({str(game / "a.md")})
    assert session.state("standard", BOOK)["errors"]
    [(_, [initial, rest])] = finding.search(session.view("standard", BOOK), "All magic")
    assert initial.left < rest.left and initial.height > rest.height


def test_a_word_on_a_card_leads_to_its_own_row(make_game):
    rows = "Name,Text\nRust,Iron flakes away. Witch.\nWasp,A burning insect stings. Witch.\nDamp,Fires die. Witch.\n"
    rules = "title: The Witch\ncollections: {Spells: spells.csv}\ncards: {Spells: }"
    game = make_game({"game.yaml": rules, "spells.csv": rows, "a.md": "# A"})
    session = Session(str(game), game, "standard")
    assert not session.state("standard", "cards/spells.pdf")["errors"]
    view = session.view("standard", "cards/spells.pdf")
    found = [
        finding.source_of(view, session.folder, page, patch.left + patch.width / 2, patch.top + patch.height / 2).at
        for page, [patch] in finding.search(view, "Witch.")
    ]
    assert [session.source(at)["name"] for at in found] == ["spells.csv"] * 3
    assert sorted(at.line for at in found) == [2, 3, 4]


def test_a_folder_is_replaced_by_a_broken_copy(make_game):
    game, copy = make_game({"a.md": "# A"}), make_game({"a.md": "# A", "game.yaml": "nothing: 1"}, "copy")
    with serving(game) as url:
        state = json.load(urlopen(f"{url}state?since="))
        shutil.rmtree(game)
        shutil.copytree(copy, game)
        for _ in range(5):
            if "nothing" not in state["errors"]:
                state = json.load(urlopen(f"{url}state?since={state['generation']}"))
        with pytest.raises(HTTPError) as refusal:
            urlopen(f"{url}pdf")
        told = refusal.value.read().decode()
        assert "game.yaml:1" in told and "there is no PDF while the game has errors" in told
        (game / "a.md").write_text("# Mended")
        (game / "game.yaml").unlink()
        for _ in range(5):
            if state["errors"]:
                state = json.load(urlopen(f"{url}state?since={state['generation']}"))
        assert "Mended" in prose(urlopen(f"{url}pdf").read())
