"""Screens and pamphlets: the order of their panels, and nothing across a crease."""

import re
import subprocess

import pikepdf
import pytest

from books import filler
from rulepress.outputs.kinds import released_outputs
from rulepress.outputs.orders import Setup
from support import load_edition, run

MM = 72 / 25.4


def build(make_game, text, keys=""):
    game = make_game({"game.yaml": f"handouts: [it.md]\n{keys}", "a.md": "# A", "it.md": text})
    result = run("build", game, "--only", "handouts", "-j1", "--strict", "-o", game.parent / "out")
    return result, game.parent / "out/game/standard/handouts"


def words_of(path):
    """For each page, each word with its left and right in millimetres."""
    markup = subprocess.run(["pdftotext", "-bbox", path, "-"], capture_output=True, check=True, text=True).stdout
    found = (re.findall(r'xMin="([\d.]+)".*?xMax="([\d.]+)".*?>(.*?)<', page) for page in markup.split("<page ")[1:])
    return [[(word, float(left) / MM, float(right) / MM) for left, right, word in page] for page in found]


def clearance(words, creases):
    return min(max(left - crease, crease - right) for _, left, right in words for crease in creases)


def test_a_pamphlet_is_written_as_it_is_read_and_printed_as_it_folds(make_game):
    panels = "\n\n\\column\n\n".join(f"## Panel{number}\n\n{filler(60)}" for number in range(2, 7))
    result, folder = build(make_game, f"---\nfold: yes\n---\n# Panel1\n\n{panels} <https://example.com>", "paper: a5")
    assert result.exit_code == 0, result.stderr
    outside, inside = words_of(folder / "it.pdf")
    order = [
        [word for word, *_ in sorted(side, key=lambda word: word[1]) if "Panel" in word] for side in (outside, inside)
    ]
    assert order == [["Panel5", "Panel6", "Panel1"], ["Panel2", "Panel3", "Panel4"]]
    assert min(clearance(outside, [97.67, 197.33]), clearance(inside, [99.67, 199.33])) > 6.5
    with pikepdf.open(folder / "it.pdf") as pdf:
        assert [round(float(side) / MM) for side in pdf.pages[0].MediaBox] == [0, 0, 297, 210]
        assert pdf.Root.ViewerPreferences.Duplex == "/DuplexFlipShortEdge"
        assert [pdf.pages.index(pikepdf.Page(tag.Pg)) for tag in pdf.Root.StructTreeRoot.K[0].K] == [0, 1, 1, 1, 0, 0]
        link = pdf.pages[0].Annots[0]
        assert 97.67 < float(link.Rect[0]) / MM < float(link.Rect[2]) / MM < 197.33


def test_a_screen_keeps_a_wide_table_within_a_panel_and_comes_as_single_panels_too(make_game):
    table = f"|{'Heading|' * 12}\n|{'-|' * 12}\n|{'cell|' * 12}"
    text = f"---\npaper: 1200mm x 210mm\npanels: 4\npages: 1\n---\n# Screen\n\n{table}\n\n" + "\\page\n\nWords\n\n" * 3
    result, folder = build(make_game, text, "paper: a4")
    assert result.exit_code == 0, result.stderr
    (whole,) = words_of(folder / "it.pdf")
    assert clearance(whole, [300, 600, 900]) > 9
    singles = words_of(folder / "it-panels.pdf")
    assert len(singles) == 4
    assert sorted(word for page in singles for word, *_ in page) == sorted(word for word, *_ in whole)
    assert max(right for page in singles for *_, right in page) < 297 - 9
    game = folder.parents[3] / "game"
    released = released_outputs(load_edition(game), Setup(str(game)), "g")
    assert {"handouts/g-it.pdf", "handouts/g-it-panels-a4.pdf", "handouts/g-it-panels-letter.pdf"} <= released.keys()


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("panels: 3\ncolumns: 4", "it.md:3:10: error: 4 columns would cross a crease"),
        ("fold: yes\npages: 1", "it.md:3:8: error: a pamphlet is the two sides of one sheet"),
        ("panels: 6", "it.md:2:9: error: these panels would be 47 mm wide"),
        ("paper: 1300mm x 200mm", "Each side may be 90 to 1200 mm"),
    ],
)
def test_a_sheet_that_cannot_fold_is_refused(make_game, keys, said):
    game = make_game({"game.yaml": "handouts: [it.md]", "a.md": "# A", "it.md": f"---\n{keys}\n---\nText"})
    assert said in run("check", game).stderr


@pytest.mark.parametrize(("panels", "side", "left"), [(6, 0, 97.67), (3, 1, 99.67)])
def test_the_last_panel_of_a_pamphlet_has_the_imprint(make_game, panels, side, left):
    text = "---\nfold: yes\n---\n# Cover\n\n" + "\n\n\\column\n\n".join(["## Panel\n\nWords."] * (panels - 1))
    keys = "paper: a5\nauthors: [Ada Quill]\ncopyright: © 2031 Saltworks\nlicense: " + "Share <it> freely. " * 8
    result, folder = build(make_game, text, keys)
    assert result.exit_code == 0, result.stderr
    pages = words_of(folder / "it.pdf")
    foot = [word for word, start, end in pages[side] if left < start < end < left + 99.67]
    assert "Ada Quill · © 2031 Saltworks · Share &lt;it&gt; freely." in " ".join(foot)
    assert foot.count("freely.") == sum(word == "freely." for page in pages for word, *_ in page) == 8


@pytest.mark.parametrize("front", ["fold: yes", "panels: 3"])
@pytest.mark.parametrize("count", [10, 200])
def test_a_licence_of_any_length_is_printed_whole(make_game, front, count):
    keys = f"copyright: Saltworks\nlicense: {'Share. ' * count}"
    result, folder = build(make_game, f"---\n{front}\n---\n# Cover\n\n## Inside\n\nWords.", keys)
    assert (result.exit_code, result.stderr) == (0, "")
    words = [word for page in words_of(folder / "it.pdf") for word, *_ in page]
    assert (words.count("Saltworks"), words.count("Share.")) == (1, count)


def test_a_licence_that_no_pamphlet_could_hold_is_refused(make_game):
    result, _ = build(make_game, "---\nfold: yes\npaper: a5\n---\n# Cover", f"license: {'Share. ' * 4000}")
    assert (result.exit_code, "authors, copyright and licence" in result.stderr) == (1, True)


def test_type_does_not_grow_until_a_table_has_its_words_split(make_game):
    rows = "".join(f"| {number} | Word{number} |\n" for number in range(1, 41))
    text = f"---\npaper: a4\npanels: 3\n---\n# Screen\n\n| d40 | Word |\n|-|-|\n{rows}"
    result, folder = build(make_game, text, "theme: utility")
    assert (result.exit_code, result.stderr) == (0, "")
    assert {word for word, *_ in words_of(folder / "it.pdf")[0]} >= {f"Word{number}" for number in range(1, 41)}
