from http.client import HTTPConnection
from urllib.parse import urlsplit

from playwright.sync_api import expect

from books import filler, prose
from browser import chromium, serving, shown_version
from rulepress.preview.session import Session

RULES = "title: Salt\npaper: a5\npregens: 0\nattributes: {Grit: {roll: 3d6}}\n"
PATIENT = {"timeout": 60_000}


def test_a_writer_edits_breaks_and_mends_a_game(make_game):
    def chapter(title, words):
        return f"---\nnew_page: yes\n---\n# {title}\n\n{filler(words)}"

    game = make_game({"game.yaml": RULES, "chapters/b.md": chapter("Bee", 20), "chapters/c.md": chapter("Sea", 20)})
    with serving(game) as url, chromium() as page:
        page.goto(url)
        shown_version(page, 1)
        sea = page.locator("img[data-place^='c.sea']")
        sea.evaluate("page => page.scrollIntoView()")
        old = shown_version(page, 4)
        looks = page.request.get(sea.get_attribute("src")).body()

        make_game({"chapters/c.md": chapter("Sea", 90)})
        edited = shown_version(page, 4, old)
        assert looks.startswith(b"\x89PNG")
        assert page.request.get(sea.get_attribute("src")).body() not in (looks, b"")

        make_game({"game.yaml": RULES + "titel: <b>Salt</b>\n"})
        expect(page.get_by_role("alert")).to_contain_text("game.yaml:5: error: unknown key `titel`", **PATIENT)
        expect(page.get_by_role("alert")).to_contain_text("titel: <b>Salt</b>")
        expect(page.get_by_role("alert")).to_contain_text("Did you mean `title`?")
        assert shown_version(page, 4) == edited

        make_game({"game.yaml": RULES})
        expect(page.get_by_role("alert")).to_be_hidden(**PATIENT)

        place = sea.bounding_box()["y"]
        make_game({"chapters/a.md": chapter("Ay", 700)})
        expect(page.get_by_role("status")).to_have_text("7 pages", **PATIENT)
        assert abs(sea.bounding_box()["y"] - place) < 2

        page.get_by_label("What to show").select_option(label="Blank sheet")
        expect(page.get_by_role("status")).to_have_text("1 page", **PATIENT)
        pdf = page.request.get(url + page.get_by_role("link", name="Open the PDF").get_attribute("href"))
        assert "grit" in prose(pdf.body()).lower()


def test_only_the_preview_is_served_and_only_to_its_own_host(make_game):
    with serving(make_game({"a.md": "# A"})) as url:
        address = urlsplit(url)

        def status(path, **headers):
            connection = HTTPConnection(address.hostname, address.port)
            connection.request("GET", path, headers=headers)
            return connection.getresponse().status

        assert address.hostname == "127.0.0.1"
        assert [status("/"), status("/pdf")] == [200, 200]
        assert {status(path) for path in ("/a.md", "/../game/a.md", "/server.py", "/pdf?view=../a.md", "/page")} == {
            404
        }
        assert status("/pdf", Host=f"example.org:{address.port}") == 403
        assert status("/pdf", **{"Sec-Fetch-Site": "cross-site"}) == 403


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
