"""Units are made apart, cached and joined. The book must not show it."""

import re
import subprocess
from contextlib import nullcontext
from io import BytesIO
from random import Random

import pikepdf
import pytest

from books import build_book, filler, page_texts, picture
from rulepress.diagnostics import Report, RulepressError
from rulepress.layout.book import Rulebook
from rulepress.layout.engine.press import Press
from rulepress.layout.engine.shortcuts import Shortcuts
from rulepress.layout.margins import PrintMargins
from rulepress.layout.page_summary import PageStrings
from rulepress.layout.plan import BookPlan
from rulepress.layout.units.making import UnitTask
from rulepress.outputs import workers
from rulepress.outputs.kinds.rulebook import RulebookOutput
from rulepress.outputs.orders import Setup, fulfil
from rulepress.pdf.raster import page_picture
from support import load_edition, write_game

SMALL = "title: Salt\npaper: 120x120mm\n"
MM = 72 / 25.4


def leaves(*texts):
    return "\n\n\\page\n\n".join(texts)


def made(game, **options):
    result = fulfil(RulebookOutput(Setup(str(game), options.pop("edition", "standard")), **options))
    assert not result.problems
    return result.data


def words_on(data, number):
    """Each word with its left, top, right and bottom."""
    command = ["pdftotext", "-bbox", "-f", str(number), "-l", str(number), "-", "-"]
    found = subprocess.run(command, input=data, capture_output=True, check=True).stdout.decode()
    boxes = re.findall(r'xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)<', found)
    return {word: tuple(map(float, sides)) for *sides, word in boxes}


@pytest.fixture
def laid_out(monkeypatch):
    """The kinds of the units that this process lays out."""
    kinds, stock = [], UnitTask.__call__

    def make(task, press):
        kinds.append(type(task.order).__name__)
        return stock(task, press)

    monkeypatch.setattr(UnitTask, "__call__", make)
    return kinds


@pytest.fixture(scope="module")
def salt(tmp_path_factory):
    files = {
        "game.yaml": f"{SMALL}copyright: Mine\ncolors: {{paper: '#f6e7c8'}}",
        "chapters/a.md": leaves(
            "# Alpha\n\nSee [far](#far) and `then` [near](#beta) last.\n\n![map](map.png)\n\n# Beta\n\nText.",
            "Second.\n\n![map](map.png)",
            *(f"Leaf{number}z" for number in range(5)),
            "## Far\n\nEnd.",
        ),
        "chapters/map.png": picture((30, 10)),
        "theme/contents.html": '{% extends "theme/contents.html" %}',
    }
    return write_game(tmp_path_factory.mktemp("units") / "salt", files)


def test_running_heads_name_the_chapter_that_runs_on_across_a_page_break(salt):
    pages = page_texts(made(salt))
    assert "Beta" in pages[3]
    assert [re.findall("ALPHA|BETA|SALT", page.replace(" ", "")) for page in pages[3:8]] == [
        *([], ["BETA"], ["SALT"], ["BETA"], ["SALT"])
    ]


def test_a_wrong_running_head_or_page_reference_stops_the_build(salt, monkeypatch):
    book = Rulebook(Press(load_edition(salt), Report()))
    plan = book.plan()
    with pytest.raises(RulepressError, match="is on page 11, but a reference to it would print 12"):
        book.pdf(BookPlan(plan.title, plan.units, {**plan.folios, "a.far": 12}))
    monkeypatch.setattr(PageStrings, "next_page", lambda self, here: PageStrings(self.before + self.here[:1], here))
    monkeypatch.setattr(PageStrings, "value", lambda self, name, keyword: [s for s in self.before if s.text == "Alpha"])
    with pytest.raises(RulepressError, match="running head on page 5 would say “Alpha”, not “Beta”"):
        book.pdf(book.plan())


def test_a_line_closes_up_behind_its_page_numbers_and_its_links_follow(salt):
    data = made(salt)
    words = words_on(data, 4)
    assert "See far (p. 11) and then near (p. 4) last." in page_texts(data)[3]
    space = words["far"][0] - words["See"][2]
    assert words["and"][0] - words["11)"][2] == pytest.approx(space, abs=0.3)
    assert words["last."][0] - words["4)"][2] == pytest.approx(space, abs=0.3)
    with pikepdf.open(BytesIO(data)) as pdf:
        places = pikepdf.NameTree(pdf.Root.Names.Dests)
        links = {pikepdf.Page(places[str(link.Dest)][0]).index + 1: link.Rect for link in pdf.pages[3].Annots}
        for number, word in ((11, "far"), (4, "near")):
            assert [float(links[number][side]) for side in (0, 2)] == pytest.approx(words[word][::2], abs=0.3)


def test_a_justified_line_with_page_numbers_reaches_the_margin_and_a_title_has_no_head_over_it(tmp_path):
    line = "One two [near](#beta) three four [again](#beta) five last"
    files = {
        "game.yaml": SMALL,
        "theme/book.css": "p { text-align: justify; text-align-last: justify; text-indent: 0 !important }",
        "chapters/a.md": leaves(f"# Alpha\n\n{line}\n\nA plain line to its edge", "# Beta\n\nText.", "More."),
    }
    data = made(write_game(tmp_path / "salt", files))
    pages = page_texts(data)
    first = next(number for number, page in enumerate(pages, 1) if "plain" in page)
    words = words_on(data, first)
    assert words["last"][2] == pytest.approx(words["edge"][2], abs=0.3)
    assert words["two"][0] - words["One"][2] == pytest.approx(words["last"][0] - words["five"][2], abs=0.3)
    assert words["two"][0] - words["One"][2] == pytest.approx(words["near"][0] - words["two"][2], abs=0.3)
    with pikepdf.open(BytesIO(data)) as pdf:
        lefts = [float(link.Rect[0]) for link in pdf.pages[first - 1].Annots]
        assert pytest.approx(words["again"][0], abs=0.3) in lefts
    heads = [bool(re.search("BETA|SALT", page.replace(" ", ""))) for page in pages[first : first + 2]]
    assert heads == [False, True]


def test_each_font_and_picture_is_in_the_book_once_under_one_tag_tree(salt):
    with pikepdf.open(BytesIO(made(salt))) as pdf:
        items = [item for item in pdf.objects if isinstance(item, pikepdf.Dictionary | pikepdf.Stream)]
        fonts = [str(item.FontName) for item in items if item.get("/Type") == "/FontDescriptor"]
        assert len(fonts) == len(set(fonts)) > 3
        assert sum(item.get("/Subtype") == "/Image" for item in items) == 1
        assert sum(item.get("/S") == "/Document" for item in items) == 1
        parents = pikepdf.NumberTree(pdf.Root.StructTreeRoot.ParentTree)
        for page in pdf.pages:
            assert {tag.Pg.objgen for tag in parents[int(page.StructParents)]} == {page.obj.objgen}
            for link in page.get("/Annots", ()):
                assert parents[int(link.StructParent)].K[0].Obj.objgen == link.objgen
        assert (str(pdf.docinfo.Title), pdf.open_metadata()["dc:title"]) == ("Salt", "Salt")


def test_a_printer_s_book_has_the_screen_s_pages_with_bleed_and_gutter(salt, laid_out):
    screen = made(salt)
    laid_out.clear()
    printed = made(salt, margins=PrintMargins(bleed=3, gutter=2, clearance=13))
    assert laid_out == ["HalfTitleUnit"]
    assert page_texts(printed)[1:] == page_texts(screen)[1:]
    for number, word, gutter in ((7, "Leaf1z", 2), (8, "Leaf2z", -2)):
        here, there = words_on(screen, number), words_on(printed, number)
        assert there[word][:2] == pytest.approx([here[word][0] + (3 + gutter) * MM, here[word][1] + 3 * MM], abs=0.01)
        assert there[str(number)][0] - here[str(number)][0] == pytest.approx((3 + gutter) * MM, abs=0.01)
        assert min(top for _, top, _, _ in there.values()) > (3 + 12.3) * MM
    assert page_picture(printed, 6, 100).getpixel((0, 0)) == (0xF6, 0xE7, 0xC8)


def test_an_author_s_page_rules_see_the_whole_book(make_game):
    css = """
        h2 { string-set: part content() }
        @page { @bottom-center { content: counter(page, lower-roman) " of " counter(pages) " " string(part, last) } }
        @page :left { background: #ff0000; margin-left: 30mm; margin-right: 10mm }
        @page :right { margin-left: 10mm; margin-right: 30mm }
        """
    text = leaves("# A\n\n## One\n\n## Two", "Second", "Third")
    data = made(make_game({"game.yaml": f"{SMALL}contents: 0", "a.md": text, "theme/book.css": css}))
    assert [re.findall(r"\w+ of 4 \w+", page) for page in page_texts(data)[1:]] == [
        [f"{number} of 4 Two"] for number in ("ii", "iii", "iv")
    ]
    assert [words_on(data, 3)["Second"][0], words_on(data, 4)["Third"][0]] == pytest.approx([10 * MM, 30 * MM], abs=0.1)
    assert [page_picture(data, index, 50).getpixel((1, 1)) for index in (2, 3)] == [(255, 255, 255), (255, 0, 0)]


@pytest.mark.parametrize(
    ("css", "expected"),
    [
        ("h2::after { content: ' on ' counter(page) }", ["One on 2", "Two on 3"]),
        ("h2 { break-before: left }", ["A", "", "One", "Text", "Two"]),
        ("@page :left { margin-top: 60mm }", ["One", "Two"]),
    ],
)
def test_styles_that_depend_on_a_page_s_place_get_it(make_game, css, expected):
    text = leaves("# A\n\n## One", "Text\n\n## Two")
    data = made(make_game({"game.yaml": f"{SMALL}contents: 0", "a.md": text, "theme/book.css": css}))
    pages = page_texts(data)[1:]
    assert len(pages) == len(expected)
    assert all(words in page for words, page in zip(expected, pages, strict=True))
    if "margin" in css:
        assert words_on(data, 2)["A"][1] > 55 * MM > words_on(data, 3)["Text"][1]


def test_a_running_element_of_an_author_s_template_is_printed_with_the_true_folio(make_game):
    template = """{% extends "theme/text.html" %}
        {% block body %}<p aria-hidden="true" style="position: running(motto)">Onward</p>{{ super() }}{% endblock %}"""
    css = "@page { @bottom-center { content: 'No.' counter(page) element(motto) } }"
    files = {"a.md": leaves("# A", "More."), "theme/text.html": template, "theme/book.css": css}
    pages = page_texts(made(make_game({"game.yaml": f"{SMALL}contents: 0", **files})))
    assert [re.findall(r"No\.\d|Onward", page) for page in pages[1:]] == [["No.2", "Onward"], ["No.3", "Onward"]]


def test_a_change_lays_out_one_unit_and_editions_share_the_rest(make_game, laid_out):
    files = {"game.yaml": SMALL, "editions/gm.yaml": "title: Secret\ntags: [gm]", "chapters/map.png": picture()}
    text = leaves("# A", "![map](map.png)", "::: only gm\nHush.\n:::\n\nLast.")
    game = make_game({**files, "chapters/a.md": text, "chapters/b.md": "---\nnew_page: yes\n---\n# B"})
    made(game)
    for change in ({"chapters/map.png": picture(color="red")}, {"chapters/a.md": f"{text} {filler(250)}"}):
        laid_out.clear()
        make_game(change)
        made(game)
        assert laid_out == ["TextUnit"]
    laid_out.clear()
    assert "SECRET" in "".join(page_texts(made(game, edition="gm"))).replace(" ", "")
    assert sorted(laid_out) == ["CoverUnit", "TextUnit"]


def test_after_random_edits_the_cached_book_has_the_bytes_of_a_cold_one(make_game, tmp_path, monkeypatch):
    random = Random(15)

    def chapter(number):
        link = f"[there]({random.randrange(3)}.md#end) [term{random.randrange(3)}]{{.index}} {{{{ bonus }}}}"
        front = f"---\nnew_page: {random.choice(['yes', 'yes', 'no'])}\n---\n"
        art = "![map](map.png)" if number % 2 else ""
        text = f"{front}# Part {number}\n\n{link} {filler(random.randrange(20, 260))}\n\n{art}\n\n## End\n\nEnd."
        return {f"chapters/{number}.md": text}

    def rules():
        return {"game.yaml": f"{SMALL}pregens: 0\nconstants: {{bonus: {random.randrange(99)}}}"}

    def art():
        return {"chapters/map.png": picture((60, random.randrange(20, 200)))}

    def theme():
        css = f"p {{ margin: {random.randrange(9)}mm 0 }} h2 {{ background: url(../chapters/map.png) }}"
        return {"theme/book.css": css}

    def built(cache, *options):
        monkeypatch.setenv("RULEPRESS_CACHE", str(tmp_path / cache))
        return build_book(game, *options).read_bytes()

    game = make_game(chapter(0) | chapter(1) | chapter(2) | rules() | art())
    earlier = built("warm")
    edits = [lambda: chapter(random.randrange(3)), rules, lambda: chapter(3), theme, art]
    for step, edit in enumerate(edits):
        make_game(edit())
        entries = sorted((tmp_path / "warm").iterdir(), key=lambda entry: entry.stat().st_mtime_ns)
        if step % 2:
            random.choice(entries).unlink()
            damaged = random.choice([entry for entry in entries if entry.exists()])
            damaged.write_bytes(damaged.read_bytes()[:-9])
        monkeypatch.setattr(workers, "START_METHOD", "spawn" if step == 0 else workers.START_METHOD)
        cached = built("warm", "-j", "3" if step == 1 else "1")
        assert cached == built("cold", "--no-cache", "-j", "2" if step == 0 else "1"), step
        assert cached != earlier
        earlier = cached
        monkeypatch.undo()


def test_a_bound_sheet_comes_from_the_cache_with_its_form(make_game, laid_out):
    rules = "paper: a5\nattributes: {Grit: {roll: 3d6}}\nderived: {Pluck: grit + 1}"
    game = make_game({"game.yaml": rules, "a.md": "# A"})
    first = made(game)
    laid_out.clear()
    assert made(game) == first
    make_game({"a.md": "# A\n\nMore."})
    with pikepdf.open(BytesIO(made(game))) as pdf:
        assert [str(field.T) for field in pdf.Root.AcroForm.CO] == ["pluck"]
    assert laid_out == ["TextUnit"]
    make_game({"game.yaml": rules.replace("Pluck", "Nerve")})
    assert "nerve" in page_texts(made(game))[-1].lower()


@pytest.mark.parametrize("theme", ["clean", "fantasy", "horror", "sci-fi", "superhero"])
def test_an_ink_saver_has_the_screen_s_lines_whether_it_is_repainted_or_laid_out(make_game, laid_out, theme):
    boxes = "\n\n".join(f"::: {kind}\n### Box\n\n{filler(20)}\n:::" for kind in ("note", "example", "sidebar"))
    text = f"# A\n\n{filler(40)} [B](#b)\n\n## B\n\n- one\n\n|d6|Find|\n|-|-|\n|1-3|Owl|\n|4-6|Bat|\n\n{boxes}"
    game = make_game({"game.yaml": f"{SMALL}contents: 0\ntheme: {theme}", "a.md": text})
    screen = made(game, with_ink_saver=True)
    laid_out.clear()
    saver = made(game, ink_saver=True)
    assert laid_out == ["CoverUnit"]
    assert saver == fulfil(RulebookOutput(Setup(str(game)), ink_saver=True), recalling=False).data
    assert [words_on(saver, number) for number in (2, 3)] == [words_on(screen, number) for number in (2, 3)]


def test_markers_notes_and_margin_boxes_of_an_own_theme_keep_their_styles(make_game, monkeypatch):
    css = """
        em { float: footnote } ::footnote-call, ::footnote-marker { color: red }
        h2::before { content: "x"; display: list-item } blockquote { display: list-item } ::marker { color: blue }
        @page { @left-middle { content: "side"; color: green } @right-middle { width: 9mm } }"""
    game = make_game({"game.yaml": SMALL, "theme/book.css": css, "a.md": "# A\n\n## B\n\nOne *two*.\n\n> C\n\n- D"})
    quick = made(game)
    monkeypatch.setattr(Shortcuts, "taken", lambda self: nullcontext())
    assert quick == fulfil(RulebookOutput(Setup(str(game))), recalling=False).data
    assert "side" in words_on(quick, 2)


def test_the_shortcuts_change_no_byte(make_game, monkeypatch):
    text = "# A\n\n" + " ".join(["incomprehensibilities", "~~gone~~", "*so* `code`\t[1](#a)", "a\u00adb &amp;"] * 20)
    game = make_game(
        {"game.yaml": f"{SMALL}theme: fantasy\nconstants: {{a: 1}}", "a.md": f"{text}\n\n::odds 2d6\n\n{text[5:]}"}
    )
    quick = made(game)
    monkeypatch.setattr(Shortcuts, "taken", lambda self: nullcontext())
    assert quick == fulfil(RulebookOutput(Setup(str(game))), recalling=False).data
