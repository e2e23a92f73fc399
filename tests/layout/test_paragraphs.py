"""Lines are broken by the paragraph: the sums by themselves, and the lines that are built from them."""

import re
from itertools import combinations, pairwise
from random import Random

import pikepdf
import pypdfium2
import pytest
from weasyprint.formatting_structure import boxes
from weasyprint.layout.inline import iter_line_boxes

from books import build_book, picture
from pages import laid_out
from rulepress.layout.engine import patches
from rulepress.layout.engine.paragraphs.breaks import RAGGED, Hyphenation, Paragraph, Word, best_breaks

PROSE = """The lantern gutters whenever somebody mentions the drowned village, and the innkeeper changes the subject.
Travellers who insist are directed towards the causeway, which is perfectly serviceable at low water and entirely
imaginary otherwise. Nobody remembers building it. Surveyors have measured the distance repeatedly, disagreed, and
eventually retired to the mountains, where measurements keep still overnight."""
WORDS = PROSE.split()


def breaks(widths, room, is_justified=False, hyphenations=lambda word: ()):
    words = [Word(width, 3) for width in widths[:-1]] + [Word(widths[-1], 0)]
    return best_breaks(Paragraph(words, hyphenations, [room], 10, is_justified))


@pytest.mark.parametrize("seed", range(10))
def test_the_breaks_cost_as_little_as_any(seed):
    random = Random(seed)
    widths = [random.randint(26, 60) for _ in range(11)]

    def cost(starts):
        lines = [sum(widths[start:end]) + 3 * (end - start - 1) for start, end in pairwise([*starts, len(widths)])]
        total = sum(((130 - line) / 10) ** 2 for line in lines[:-1]) + RAGGED.line * len(lines)
        return total if max(lines) <= 130 else float("inf")

    every = ([0, *starts] for count in range(len(widths)) for starts in combinations(range(1, len(widths)), count))
    assert cost([start.word for start in breaks(widths, 130)]) == pytest.approx(min(map(cost, every)))


def test_a_runt_gets_company_or_is_taken_back_by_narrower_spaces():
    assert [start.word for start in breaks([30] * 6 + [15], 200)] == [0, 5]
    assert [start.word for start in breaks([20] * 8 + [18], 200, is_justified=True)] == [0]


def test_no_more_than_two_lines_in_a_row_end_in_a_hyphen():
    starts = breaks([70] * 20, 180, True, lambda word: [Hyphenation(at, at + 3, 70 - at) for at in range(10, 65, 5)])
    hyphens = "".join("-" if start.hyphenation else " " for start in starts)
    assert "--" in hyphens and "---" not in hyphens


def test_a_word_that_fits_no_line_is_left_to_weasyprint():
    assert breaks([30, 300, 30], 200) is None


def lines_of(pages):
    lines = (box for page in pages for box in page.boxes if isinstance(box, boxes.LineBox) and box.element_tag == "p")
    return [[inner for inner in line.descendants() if isinstance(inner, boxes.TextBox)] for line in lines]


def test_justified_prose_has_fewer_loose_lines_and_the_same_words(make_game, monkeypatch):
    random = Random(1)

    def word():
        return random.choice(["{}"] * 12 + ["*{}*", "**{}** and", '<span id="x"></span>{}']).format(
            random.choice(WORDS)
        )

    text = "\n\n".join("Then " + " ".join(word() for _ in range(60)) for _ in range(12))
    game = make_game({"a.md": f"# A\n\n{text}"})
    ours = laid_out(game, theme="fantasy")
    monkeypatch.setattr(patches, "paragraph_lines", lambda rulers, *given: iter_line_boxes(*given))
    stock = laid_out(game, theme="fantasy")

    def words(pages):
        return "\n".join("".join(box.text for box in line) for line in lines_of(pages)).replace("\u2010\n", "").split()

    def loose(pages):
        return sum(line[-1].justification_spacing > 3 for line in lines_of(pages))

    def anchors(pages):
        return {box.element.get("id") for page in pages for box in page.boxes}

    assert words(ours) == words(stock)
    assert anchors(ours) == anchors(stock)
    assert loose(ours) < loose(stock) / 2
    rights = {
        round(line[-1].position_x + line[-1].width) for line in lines_of(ours[:1]) if line[-1].justification_spacing
    }
    assert len(rights) == 2


def test_lines_keep_clear_of_a_float_and_other_scripts_still_break(make_game):
    text = f"# A\n\n![a](a.png){{.left}}\n\n{' '.join(WORDS * 2)}\n\n{'冒険者は村へ向かう。' * 12}"
    (page,) = laid_out(make_game({"a.md": text, "a.png": picture((300, 200))}), paper="a5")
    (shown,) = page.tagged("img")
    lines = page.texts("[A-Za-z].+")
    assert all(line.left > shown.right for line in lines if line.top < shown.bottom)
    assert lines[-1].left == shown.left
    assert len([spot for spot in page.texts() if re.search("[冒村]", spot.text)]) > 2


def test_dice_keep_their_modifier_and_an_address_gains_no_hyphen(make_game):
    dice = " ".join(f"{'a wolf bites for'[: 2 + count % 14]} {count}d6 + 1," for count in range(1, 60))
    address = "licensing.department.incomprehensibilities@saltworks.international"
    text = "# A\n\n## B\n\n" + dice + "".join(f"\n\n{'Write ' * count}to {address} now." for count in range(8))
    pages = laid_out(make_game({"a.md": text}), theme="fantasy", columns=3)
    lines = ["".join(box.text for box in line) for line in lines_of(pages)]
    assert sum(len(re.findall(r"d6\s\+\s1", line)) for line in lines) == 59
    assert "".join(lines).count(address) == 8
    assert not any(address in line for line in lines)


def test_a_hyphenated_word_is_whole_for_a_search_and_a_screen_reader(make_game):
    path = build_book(make_game({"a.md": "# A\n\n## B\n\n" + "incomprehensibilities " * 30}), "--theme", "fantasy")
    text = pypdfium2.PdfDocument(path)[1].get_textpage().get_text_range()
    # Chromium's search and its copying pass over this mark.
    assert "\ufffe" in text and text.replace("\ufffe", "").count("incomprehensibilities") == 30
    with pikepdf.open(path) as pdf:
        spans = [step.operands[1] for step in pikepdf.parse_content_stream(pdf.pages[-1], "BDC")]
        assert [str(span.ActualText) for span in spans if "/ActualText" in span] == ["\u00ad"] * text.count("\ufffe")
