"""Art on the page, read from the PDF's words and pixels."""

import random
from io import BytesIO

import pikepdf
import pytest
from PIL import ExifTags, Image

from artwork import PICTURES, art_on, lost_and_hidden, made, swept_game, words_by_page
from books import filler, page_texts
from rulepress.layout.margins import PrintMargins
from rulepress.pdf.printing.imposition import LETTER, booklet
from rulepress.pdf.raster import page_picture
from support import run, write_game

BOOK = {
    **PICTURES,
    "art/paper.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><path d="M0 0H1V1H0z" fill="#ffee00"/></svg>',  # noqa: E501
    "game.yaml": "paper: a5\ncontents: 0\npage_background: {left: art/paper.svg}\nback_cover: art/tall.png",
    "chapters/1.md": f"""---
opener: art/wide.png
opener_alt: Mist
---
# Downs

![A ridge](art/triangle.png){{.left .wrap width=50%}}

{filler(130)}

![A tower](art/tall.png){{.bleed}}

![A valley](art/wide.png){{.spread}}
""",
    "chapters/2.md": """---
start: left
---
# Barrow

::map art/wide.png 1=10%,20% 2=60%,70% alt="Two rooms"

![A ditch](art/wide.png){.bottom}

\\page

## 1. Door

![A skull](art/disc.svg){.filler}

## 2. Tomb

::clock 6 title="Alarm"
""",
}
OPENER, BLEED, SPREAD, MAP, KEY, BACK = 2, 3, 4, 6, 7, 8
PRINTED = PrintMargins(bleed=3.175, gutter=6)


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return write_game(tmp_path_factory.mktemp("art") / "game", BOOK)


@pytest.fixture(scope="module")
def screen(game):
    pdf, problems = made(game)
    assert not problems
    return pdf


@pytest.fixture(scope="module")
def printed(game, screen):
    return made(game, PRINTED)[0]


def is_all_art(art):
    return art.crop((0, 0, art.width - 1, art.height - 1)).getextrema() == (255, 255)


@pytest.mark.parametrize("file", ["screen", "printed"])
def test_pictures_reach_the_edges_and_the_bleed_on_both_sides(file, request):
    pdf = request.getfixturevalue(file)
    assert all(is_all_art(art_on(pdf, number)) for number in (BLEED, SPREAD, SPREAD + 1))
    assert [text.strip() for text in page_texts(pdf)[BLEED - 1 : SPREAD + 1]] == ["", "", ""]
    assert is_all_art(art_on(pdf, OPENER).crop((0, 0, 425, 60)))
    foot = art_on(pdf, MAP)
    assert is_all_art(foot.crop((0, foot.height - 60, 425, foot.height)))
    assert str(MAP) not in page_texts(pdf)[MAP - 1].split()


def test_a_title_keeps_its_window_when_the_text_moves_for_the_gutter(printed):
    (box,) = [box for word, box in words_by_page(printed)[OPENER - 1] if word == "Downs"]
    assert not art_on(printed, OPENER).crop([share * 425 for share in box]).getbbox()


def test_text_follows_an_outline(screen):
    starts = {}
    for word, (left, top, *_) in words_by_page(screen)[OPENER - 1]:
        if word in filler(5):
            starts[top] = min(left, starts.get(top, 1))
    lefts = [starts[top] for top in sorted(starts)][:10]
    assert lefts == sorted(set(lefts))
    assert lefts[-1] - lefts[0] > 0.1


def test_a_map_faces_its_key_and_leads_to_its_headings(screen):
    texts = page_texts(screen)
    assert "Barrow" in texts[MAP - 1] and "Door" in texts[KEY - 1] and "Alarm" in texts[KEY - 1]
    with pikepdf.open(BytesIO(screen)) as pdf:
        assert [str(link.Dest) for link in pdf.pages[MAP - 1].Annots] == ["2.1-door", "2.2-tomb"]


def test_a_filler_stands_under_the_end_of_its_chapter(screen):
    last_line = max(box[3] for word, box in words_by_page(screen)[KEY - 1] if word == "Alarm")
    assert art_on(screen, KEY).getbbox()[1] > last_line * 425


def test_each_side_has_its_own_background_and_an_ink_saver_has_little_ink(game, screen, printed):
    def corner(pdf, number):
        return page_picture(pdf, number - 1, 200, with_form=False).getpixel((0, 150))

    assert corner(screen, MAP) == corner(printed, MAP) == (255, 238, 0)
    saver, _ = made(game, ink_saver=True)
    assert corner(screen, KEY) == corner(saver, MAP) == (255, 255, 255)
    assert 150 < corner(saver, BLEED)[1] < 220
    assert page_texts(saver)[1:KEY] == page_texts(screen)[1:KEY]


def test_a_pale_filler_keeps_its_tag_on_the_page(make_game):
    files = {**PICTURES, "game.yaml": "paper: a5", "chapters/1.md": "# One\n\nText.\n\n![Tower](art/tall.png){.filler}"}
    saver, _ = made(make_game(files), ink_saver=True)
    red, green, blue = page_picture(saver, 1, 200, with_form=False).getpixel((100, 160))
    assert (red, blue) == (255, 255) and green == pytest.approx(0.7 * 255, abs=2)
    with pikepdf.open(BytesIO(saver)) as pdf:
        forms = [item for item in pdf.objects if isinstance(item, pikepdf.Stream) and "/Group" in item]
        assert forms and not any(b"/MCID" in form.read_bytes() for form in forms)


def test_the_back_cover_ends_the_pdf_and_the_booklet_but_not_the_printed_pages(screen, printed):
    assert len(page_texts(screen)) == BACK and len(page_texts(printed)) == BACK - 1
    assert is_all_art(art_on(screen, BACK))
    with pikepdf.open(BytesIO(screen)) as pdf:
        del pdf.pages[1:3]
        pdf.save(shorter := BytesIO())
    outside = art_on(booklet(shorter.getvalue(), printed, LETTER, has_back=True), 1)
    assert outside.getpixel((100, 160)) == 255


def test_every_picture_has_its_alternative_text(screen):
    with pikepdf.open(BytesIO(screen)) as pdf:
        figures = [item for item in pdf.objects if isinstance(item, pikepdf.Dictionary) and item.get("/S") == "/Figure"]
        said = {str(figure.Alt) for figure in figures}
    assert {"Mist", "A ridge", "A tower", "A valley", "Two rooms", "A ditch", "A skull"} < said
    assert "A blank clock with 6 segments" in said


@pytest.mark.parametrize(("start", "pages"), [("page", [2, 5]), ("left", [3, 7]), ("right", [3, 9])])
def test_a_part_page_is_on_the_right_when_chapters_keep_to_a_side(make_game, monkeypatch, start, pages):
    monkeypatch.setattr("rulepress.book.units.LONG_BOOK", 0)
    files = {f"chapters/{part}/{name}.md": filler(30) for part in ("players", "wardens") for name in "ab"}
    game = make_game({"game.yaml": f"paper: a5\ncontents: 0\nchapter_start: {start}", **files})
    texts = page_texts(made(game)[0])
    assert [number for number, text in enumerate(texts, 1) if "Players" in text or "Wardens" in text] == pages


def test_a_blank_page_brings_a_chapter_to_its_side_and_a_filler_without_room_is_reported(make_game):
    text = "# One\n\n![Page](art/tall.png){.page}\n\n![Skull](art/disc.svg){.filler}"
    keys = "paper: a5\ncontents: 0\nchapter_start: right\ntext_size: 14pt"
    pdf, problems = made(make_game({**PICTURES, "game.yaml": keys, "chapters/1.md": text}))
    assert [text.split() for text in page_texts(pdf)[1:3]] == [[], ["3", "One"]]
    assert [(problem.at.line, problem.kind) for problem in problems] == [(5, "fillers left out")]


def test_a_filler_without_room_does_not_stop_a_strict_build(make_game, tmp_path):
    text = "# One\n\n![Page](art/tall.png){.page}\n\n![Skull](art/disc.svg){.filler}"
    result = run("build", make_game({**PICTURES, "a.md": text}), "--paper", "a5", "--strict", "-o", tmp_path / "out")
    assert (result.exit_code, "this filler is left out" in result.stderr) == (0, True)


@pytest.mark.parametrize("theme", ["clean", "fantasy"])
def test_text_size_is_that_of_the_running_text(make_game, theme):
    from pages import laid_out

    (page,) = laid_out(make_game({"game.yaml": f"text_size: 12pt\ntheme: {theme}", "chapters/1.md": "# A\n\nword"}))
    (size,) = [box.style["font_size"] for box in page.boxes if getattr(box, "text", "") == "word"]
    assert size == pytest.approx(16, abs=0.01)


def test_a_photograph_is_upright_small_on_a_screen_and_whole_in_print(make_game):
    noise = Image.frombytes("RGB", (1500, 1000), random.Random(1).randbytes(4_500_000))
    noise.paste("#ff00ff", (0, 0, 300, 1000))
    camera = Image.Exif()
    camera[ExifTags.Base.Orientation] = 6
    noise.save(photo := BytesIO(), "JPEG", quality=90, exif=camera)
    game = make_game({"game.yaml": "paper: a5", "a.jpg": photo.getvalue(), "chapters/1.md": "# A\n\n![Photo](a.jpg)"})
    files = made(game)[0], made(game, PrintMargins(clearance=1))[0]
    sizes = []
    for data in files:
        with pikepdf.open(BytesIO(data)) as pdf:
            (image,) = [item for item in pdf.objects if isinstance(item, pikepdf.Stream) and "/Width" in item]
            sizes.append((pikepdf.PdfImage(image).as_pil_image().size, len(image.read_raw_bytes())))
    assert sizes[0][1] <= 400_000 and sizes[1][0] == (1000, 1500)
    on_screen, in_print = (art_on(data, 2, 100).getbbox() for data in files)
    assert on_screen == pytest.approx(in_print, abs=1)
    assert on_screen[2] - on_screen[0] > 2 * (on_screen[3] - on_screen[1])


@pytest.mark.parametrize(("mode", "format"), [("RGBA", "PNG"), ("CMYK", "JPEG"), ("RGB", "WEBP")])
def test_a_large_picture_of_any_kind_keeps_its_colour_and_its_holes(make_game, mode, format):
    image = Image.frombytes("RGB", (1000, 900), random.Random(1).randbytes(2_700_000)).convert("RGBA")
    image.paste("#ff00ff", (0, 0, 1000, 600))
    image.paste((255, 0, 255, 0) if mode == "RGBA" else "white", (0, 0, 500, 600))
    image.convert(mode).save(file := BytesIO(), format, quality=95)
    game = make_game({"game.yaml": "paper: a5", "a.png": file.getvalue(), "chapters/1.md": "# A\n\n![Photo](a.png)"})
    on_screen, in_print = made(game)[0], made(game, PrintMargins(clearance=1))[0]
    assert len(on_screen) < min(450_000, len(in_print))
    for pdf in (on_screen, in_print):
        page = page_picture(pdf, 1, 100, with_form=False)
        assert min(page.getpixel((30, 50))) > 240 and page.getpixel((70, 50))[1] < 110


@pytest.mark.parametrize("seed", [1, 5])
def test_no_word_is_lost_or_hidden_among_pictures(make_game, seed):
    files, total = swept_game(seed)
    pdf, problems = made(make_game(files))
    assert {problem.kind for problem in problems} <= {"fillers left out"}
    assert lost_and_hidden(pdf, total) == ([], [])
