import re
from random import Random

import pikepdf
import pytest

from books import bookmarks, build_book, filler, page_texts, picture, prose
from rulepress.book.model import Block
from rulepress.book.units import Unit
from rulepress.diagnostics import Report
from rulepress.layout.book import Rulebook
from rulepress.layout.engine.press import Press
from rulepress.theme.reading import read_book
from support import load_edition, run


def test_every_number_in_long_contents_is_the_folio_of_its_heading(make_game):
    def chapter(first):
        parts = (f"## Topic{number}z\n\n{filler(5 + number * 7 % 30)}" for number in range(first, first + 40))
        return "---\nnew_page: yes\n---\n" + "\n\n".join(parts)

    book = build_book(make_game({f"part{first}.md": chapter(first) for first in (0, 40, 80)}), "--paper", "a5")
    pages = page_texts(book, "-layout")
    contents = [number for number, page in enumerate(pages) if re.search(r"Topic\d+z +\d", page)]
    listed = dict(re.findall(r"(Topic\d+z) +(\d+)", "".join(pages[number] for number in contents)))
    assert len(contents) > 1
    assert len(listed) == 120
    for heading, folio in listed.items():
        assert int(folio) > contents[-1] + 1
        assert heading in pages[int(folio) - 1]
        assert pages[int(folio) - 1].split()[-1] == folio
    assert {title: str(page) for depth, title, page in bookmarks(book) if depth == 2} == listed
    with pikepdf.open(book) as pdf:
        assert [page.label for page in pdf.pages] == [str(number + 1) for number in range(len(pages))]


def test_links_and_the_index_give_true_page_numbers(make_game):
    pages = ["See [the end](b.md#end), then go. [Owl]{.index} [owl]{.index}", "[owl]{.index}", "gap", "[owl]{.index}"]
    game = make_game({"a.md": "# A\n\n" + "\n\n\\page\n\n".join(pages), "b.md": "# B\n\n## End\n\n[Bat]{.index}"})
    text = prose(build_book(game))
    assert "See the end (p. 5), then go." in text
    assert "Bat, 5 Owl, 2–3, 5" in text


@pytest.mark.parametrize(("count", "width"), [(2, 2), (2, 9), (1, 2)])
def test_a_table_s_title_is_never_stranded(make_game, count, width):
    rows = "".join("|" + f"row{number}z|" + "entry-word|" * (width - 1) + "\n" for number in range(14))
    table = f"**Caption**\n\n|{'head|' * width}\n|{'-|' * width}\n{rows}"
    press = Press(load_edition(make_game({"a.md": f"# A\n\n{table}"}), paper="210x110mm", columns=count), Report())
    book = Rulebook(press)
    _, *blocks = read_book(press.theme(), book.setting, press.report).units[0].blocks
    for lines in range(1, 61, 1 if width == count else 4):
        before = Block(f"<p>{'<br>'.join(['line'] * lines)}</p>", blocks[0].at)
        places = {}
        for number, page in enumerate(book.typesetter.text(Unit((before, *blocks)), "T", 1)):
            for box in page._page_box.descendants():
                if getattr(box, "text", "") in ("Caption", "row0z"):
                    places[box.text] = number, box.position_x > page.width / 2
        assert places["Caption"] == places["row0z"], lines


def test_a_long_table_repeats_its_header_and_a_very_wide_one_turns_the_page(make_game):
    long = "|Roll|Thing|\n|-|-|\n" + "".join(f"|{number}|thing {filler(12)}|\n" for number in range(70))
    wide = f"|{'Heading|' * 14}\n|{'-|' * 14}\n|{'strength|' * 14}"
    book = build_book(make_game({"a.md": f"# A\n\n{long}\n## Wide\n\n{wide}"}), "--paper", "a5")
    pages = page_texts(book)
    assert all("Roll Thing" in page for page in pages if "thing" in page)
    assert sum("Roll Thing" in page for page in pages) > 1
    assert pages[-1].count("strength") == 14
    assert "Wide" in pages[-1]
    with pikepdf.open(book) as pdf:
        assert [page.mediabox[2] > page.mediabox[3] for page in pdf.pages][-2:] == [False, True]


def test_pictures_of_each_kind_are_in_the_pdf(make_game):
    drawing = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 20"><text y="15">Drawn</text></svg>'
    files = {"a.png": picture(), "b.jpg": picture(format="JPEG"), "c.webp": picture((9, 9), "WEBP"), "d.svg": drawing}
    text = '# A\n\n![a](a.png){.left} Beside.\n\n![c](c.webp)\n\n![d](d.svg)\n\n![b](b.jpg "Plate"){.page}\n\nAfter.'
    book = build_book(make_game({"a.md": text, "game.yaml": "cover: a.png\nlogo: b.jpg", **files}), "--strict")
    pages = page_texts(book)
    assert "Drawn" in pages[1]
    assert [("Plate" in page, "After" in page) for page in pages[1:]] == [(False, True), (True, False)]
    with pikepdf.open(book) as pdf:
        assert sum(item.get("/Subtype") == "/Image" for item in pdf.objects if isinstance(item, pikepdf.Stream)) == 3


def test_labels_follow_the_language_and_can_be_overridden(make_game):
    files = {"game.yaml": "language: ru\nlabels: {page: стр.}", "a.md": "# Один\n\n[туда](#два)\n\n## Два"}
    text = prose(build_book(make_game(files), "--strict"))
    assert "Содержание" in text
    assert "туда (стр. 2)" in text


def test_a_character_that_no_font_has_is_told_with_its_line(make_game):
    game = make_game({"a.md": "# A\n\nStars ★ are fine.\n\nThis \U0010abcd is not."})
    result = run("build", game, "-o", game.parent / "out")
    assert result.exit_code == 0
    assert re.findall(r"a\.md:(\d+:\d+): warning: (.*)", result.stderr) == [
        ("5:6", "no font has the character U+10ABCD")
    ]


def test_typed_hyphens_and_line_end_hyphens_stay_apart(make_game):
    game = make_game({"a.md": "# A\n\n## B\n\n" + "incomprehensibilities " * 30 + "half-elf"})
    pages = page_texts(build_book(game, "--theme", "fantasy"))
    assert pages[-1].count("incomprehensibilities") == 30
    assert "half-elf" in pages[-1]


def test_after_random_edits_a_previewed_book_equals_a_cold_one(make_game):
    random = Random(1)

    def chapter(number):
        link = f"[there]({random.randrange(3)}.md#end) [term{random.randrange(3)}]{{.index}}"
        front = f"---\nnew_page: {random.choice(['yes', 'yes', 'no'])}\n---\n"
        return f"{front}# Part {number}\n\n{link} {filler(random.randrange(20, 700))}\n\n## End\n\n{filler(30)}"

    game = make_game({f"{number}.md": chapter(number) for number in range(4)})

    def rulebook(recalling):
        return Rulebook(Press(load_edition(game, paper="a5"), Report()), recalling=recalling)

    kept = rulebook(recalling=True)
    kept.plan()
    for _ in range(3):
        number = random.randrange(5)
        (game / f"{number}.md").write_text(chapter(number))
        plan, cold = kept.plan(), rulebook(recalling=False)
        expected = cold.pdf(cold.plan())
        assert kept.pdf(plan) == expected
        for page in (3, plan.page_count):
            assert page_texts(kept.proof(plan, page)) == page_texts(expected)[page - 1 : page]


def test_a_word_too_long_for_the_index_is_split(make_game):
    word = "Donaudampfschifffahrtsgesellschaftskapitaensmuetze"
    game = make_game(
        {"game.yaml": "title: Salt\npaper: 120x180mm", "a.md": f"# A\n\n[Ada]{{.index}}, [hat]{{.index term={word}}}."}
    )
    assert word in "".join(page_texts(build_book(game))[-1].split())
