import pytest

from books import picture, read

GAME = {
    "game.yaml": "constants: {help_bonus: 1}\ntables: {Weather: {rows: {1: Rain, 2: Sun}}}",
    "editions/gm-book.yaml": "tags: [gm]",
    "m.png": picture(),
}


@pytest.fixture
def chapter(make_game):
    return lambda text: read(make_game({**GAME, "one.md": f"# One\n\n{text}"}))


TYPOS = {
    "a formula": [
        "Help adds {{ help_bonus }.",
        "Help adds { help_bonus }}.",
        "Help adds {{ help_bonus",
        "Help adds { { help_bonus } }.",
        "Help adds {{ help_bonus } }.",
        "Help adds { help_bonus }.",
        "Help adds {{ help_bonus }} or {{ help_bonus )).",
        "Help adds {{}}.",
        "## Add {{ help_bonus }",
        "| {{ help_bonus } |\n|---|",
        "<div>{{ help_bonus }</div>",
    ],
    "a list of attributes": [
        "![Map](m.png) {.left}",
        "![Map](m.png){left}",
        "![Map](m.png){.left, width=50%}",
        "![Map](m.png){.left width = 50%}",
        "![Map](m.png){.left",
        "{.wide}",
        "ambush{.index}",
        "**ambush**{.index}",
        "[ambush]{index}",
    ],
    "a box": ["Text ::: note", ";;; note", "[!note] Mind"],
    "a directive": ["See ::table weather", ":table weather", "| ::table weather |\n|---|"],
    "a link": ["See [[One].", "See [One]].", "See [[One", "See [[One\ntwo]]", "[[]]"],
    "a break": ["The end. \\page", "\\Page", "/page", "\\page 2", "\\clearpage", "\\newcolumn"],
    "a picture": ["![Map] (m.png)", "![Map](the map.png)", "![Map](m.png"],
    "a heading": ["##Gear"],
}


@pytest.mark.parametrize(("what", "text"), [(what, text) for what, texts in TYPOS.items() for text in texts])
def test_markup_that_is_nearly_right_is_told(chapter, what, text):
    assert chapter(text).messages == [f"3: warning: this is not {what}, so it is printed as typed"]


@pytest.mark.parametrize("text", ["    ::table weather", "\t\\page", "    ::: note"])
def test_indented_markup_is_told(chapter, text):
    assert chapter(text).messages == ["3: warning: this line is indented, so it is printed as typed"]


def test_a_slip_is_found_on_its_line(chapter):
    at = chapter("One\ntwo\nand [[three]").problems[0].at
    assert (at.line, at.column) == (5, 5)


@pytest.mark.parametrize(
    "text",
    [
        "\\{{ help_bonus } and \\{{ help_bonus }} and `{{ a }`",
        "\\{ help_bonus } and \\{.left}",
        "\\[[One] and \\::table weather and \\::: and \\\\page",
        "$\\frac{a}{b^{2}}$, {a, b}, {name}, {#1} and [[1, 2], [3, 4]]",
        "C:\\pages\\column, std::table, 3:2::6:4, :table: and a/page",
        "```\n::: note\n{{ a }\n```",
        "- [ ] pack [a [b]]",
        '<span class="sr-only" title="gm">a</span> <!-- only a draft -->',
        "::: note Only the brave\ntext\n:::",
    ],
)
def test_other_text_raises_no_alarm(chapter, text):
    assert chapter(text).messages == []


@pytest.mark.parametrize(
    ("braces", "style"),
    [
        ("{.left width=50%}", "width: 50%"),
        ("{width=2.5in .left}", "width: 2.5in"),
        ("{ .left width='33.3%' }", "width: 33.3%"),
        ("{.left width=“4 cm”}", "width: 4cm"),
        ("{.left}{width=50%}", "width: 50%"),
    ],
)
def test_a_picture_is_placed_and_sized(chapter, braces, style):
    book = chapter(f"![Map](m.png){braces}\n\n`[a]{{width=50%}}`")
    assert (book.words, book.messages) == ("One [a]{width=50%}", [])
    assert book.tree.xpath("//figure[contains(@class, 'left')]/@style") == [style]


def test_a_width_that_is_none_is_told(chapter):
    assert chapter("![Map](m.png){width=half}").messages == ["3: error: `half` is no width"]


def test_an_index_term_needs_no_quotes(chapter):
    assert [term.text for term in chapter("[big]{.index term=Größe}").manuscript.index] == ["Größe"]


@pytest.mark.parametrize(
    ("row", "cells"),
    [
        ("| x | `a|b` |", ["x", "a|b"]),
        ("| `a||b` | y |", ["a||b", "y"]),
        ("| `a\\|b` | `c|d` |", ["a|b", "c|d"]),
        ("| [[One|here]] | y |", ["here (p. 000)", "y"]),
        ("| x | a|b | c | |", ["x", "a|b | c"]),
    ],
)
def test_a_bar_in_a_cell_is_printed_as_typed(chapter, row, cells):
    assert chapter(f"| A | B |\n|---|---|\n{row}").texts("//td") == cells


@pytest.mark.parametrize("line", ["only: gm", "only: [gm]", "only:\n  - gm", "except: standard", "Only: gm\nbad: ["])
def test_front_matter_keeps_a_file_for_some_editions(make_game, line):
    game = make_game({**GAME, "one.md": "# One", "two.md": f"---\ntitle: Plot\n{line}\n---\nsecret"})
    assert (read(game).words, read(game).messages) == ("One", [])
    assert read(game, "gm-book").words == "One Plot secret"


def test_front_matter_that_names_no_tag_is_told(make_game):
    [message] = read(make_game({**GAME, "one.md": "---\nonly: mg\n---\nsecret"})).messages
    assert message == "2: error: `mg` is no tag, option, genre or edition of this game"
