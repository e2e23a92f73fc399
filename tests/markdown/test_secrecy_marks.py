"""What its own program hides is left out, a mark that names a tag acts as `only`, and any other stops the build."""

import pytest

from books import picture, read

TAGGED = {"game.yaml": "title: Salt", "editions/gm.yaml": "tags: [gm]", "m.png": picture()}
FOR_THE_GM = [
    "::: gm\nplot\n:::",
    "::: note GM only\nplot\n:::",
    "::: note (only gm)\nplot\n:::",
    '::: {.note only="gm"}\nplot\n:::',
    "::: {.note .gm}\nplot\n:::",
    "::: note only=gm\nplot\n:::",
    "::: if gm\nplot\n:::",
    "::: unless standard\nplot\n:::",
    "::: for gm\nplot\n:::",
    "::: gm\n::: secret\nplot\n:::\n:::",
    "> [!gm]\n> plot[^1]\n\n[^1]: plot",
    "> [!warning]- For the GM\n> plot\n> > [!secret]\n> > plot",
    "> [!note|gm]\n> plot",
    "<details>\n<summary>GM only</summary>\n\nplot[^1]\n\n</details>\n\n[^1]: plot",
    '<div class="gm">plot</div>',
    '<span data-only="gm">plot</span>',
    "[plot]{.gm}",
    "[plot]{.only .gm}",
    "[plot]{except=standard}",
    '![A map](m.png "plot"){.gm-only}',
    "## Plot {.gm}\n\nplot\n\n### More\n\nplot",
    "## The plot (GM only)\n\nplot",
    "plot\n{: .gm}",
    "{: .gm}\n> plot",
    "**GM only:** plot",
    "- GM only: plot",
    "**GM note:** plot",
    "(GM only) plot",
    '![A map](m.png "GM only: plot")',
    "### For the GM\n\nplot",
    "### Plot (GM)\n\nplot",
    "### Plot #gm\n\nplot",
    "> **GM only**\n>\n> plot",
    '<div class="box gm">plot</div>',
]
HIDDEN = [
    "<div hidden>plot</div>",
    "<div hidden>\n\n## plot\n\nplot[^1] {{ nothing }}\n\n[^2]: plot\n\n</div>\n\n[^1]: plot",
    '<b style="color: red; DISPLAY : None">plot</b>',
    '<font style="visibility:hidden">plot</font>',
    '<p style="font-size: 0">plot</p>',
    '<p itemscope hidden class="a">plot</p>',
    '<style>.off { display: none }</style>\n\n<p class="off">plot</p>',
    "%%plot%%",
    "{::comment}\nplot\n\nplot\n{:/comment}",
    "%% plot\n\n::: note\nplot %%",
    "{% comment %}plot{% endcomment %}",
]
UNSETTLED = [
    "::: secret\nplot\n:::",
    "::: keeper\nplot\n:::",
    "::: Keeper only\nplot\n:::",
    "> [!secret]-\n> plot",
    "<details><summary>Spoilers</summary>plot</details>",
    '<p class="dm-only">plot</p>',
    "| Room | Secret |\n|---|---|\n| Hall | plot |",
    "<!-- only gm -->\nplot",
    "**GM only**\n\nplot",
    "plot {.gm}",
    "A chest. (GM only: plot)",
    "It is dry. **GM only:** plot",
    "| A | B |\n|-|-|\n| 1 | plot (GM only) |",
    "*plot*{: .gm}",
    "{% if gm %}plot{% endif %}",
    "<gm>plot</gm>",
    "The butler ||hatched the *plot*||.",
    "It is a || plot ||.",
    "### The ||plot||",
    "- A ||plot||\n  - and more",
]


@pytest.fixture
def chapter(make_game):
    def reading(text, edition="standard", game=TAGGED):
        files = {**game, "one.md": f"# One\n\n{text}\n\n## Two\n\nopen"}
        return read(make_game(files, "tagged" if game else "bare"), edition)

    return reading


@pytest.mark.parametrize("text", FOR_THE_GM)
def test_a_mark_that_names_a_tag_acts_as_only(chapter, text):
    players, gm = chapter(text), chapter(text, "gm")
    assert (players.words, [problem for problem in players.problems if not problem.is_advice]) == ("One Two open", [])
    assert ("plot" in gm.words, gm.messages) == (True, [])


@pytest.mark.parametrize("text", HIDDEN)
def test_what_its_own_program_hides_is_left_out(chapter, text):
    book = chapter(text, game={})
    assert book.words == "One Two open"
    notes = [problem.message for problem in book.problems if problem.is_advice]
    assert notes == (["hidden HTML is left out"] if text.startswith("<") else [])


@pytest.mark.parametrize("text", UNSETTLED)
def test_any_other_mark_stops_a_game_with_tags_until_its_author_says_whose_it_is(chapter, text):
    assert ": error: " in chapter(text).messages[0]
    assert chapter(f"::: only gm\n{text}\n:::").words == "One Two open"
    assert "plot" in chapter(f"::: only gm\n{text}\n:::", "gm").words
    assert "plot" in chapter(f"::: only everyone\n{text}\n:::").words
    assert "plot" in chapter(text, game={}).words


@pytest.mark.parametrize(
    "text", ["| A | B | C |\n|-|-|-|\n| a || b ||", "HP 3 || AC 2 || Move 4", "`||a||`", "Tally: |||||"]
)
def test_double_bars_that_hide_nothing_are_no_mark(chapter, text):
    assert chapter(text).messages == []


def test_a_spoiler_in_a_rules_text_stops_the_players_edition(chapter):
    game = {**TAGGED, "game.yaml": "collections: {Foes: {entries: {Wolf: {text: It is ||the duke||.}}}}"}
    (message,) = chapter("::entries foes", game=game).messages
    assert "error: `||…||` marks a secret here" in message


def test_an_option_does_not_say_whose_a_secret_is(chapter):
    game = TAGGED | {"options/magic.yaml": "constants: {cost: 3}"}
    assert "4: error: " in chapter("::: only magic\n::: secret\nplot\n:::\n:::", game=game).messages[0]


@pytest.mark.parametrize(
    "text",
    [
        "## The GM",
        "## The game master (GM)",
        "## Bows (two-handed)",
        "Ask the game master (GM).",
        "## Secrets",
        "**GM:** You hear a bell.",
        "::: note Secret doors\nx\n:::",
        "`<div hidden>` `%%`",
    ],
)
def test_ordinary_words_mark_nothing(chapter, text):
    assert (chapter(text).words, chapter(text).messages) == (chapter(text, game={}).words, [])


def test_a_table_loses_the_rows_and_columns_of_other_readers(chapter):
    table = "| Room | GM only | Only |\n|---|---|---|\n| Hall | {{ trap }} | |\n| Crypt | empty | gm |"
    game = TAGGED | {"game.yaml": "constants: {a: 1}", "editions/gm.yaml": "tags: [gm]\nconstants: {trap: 7}"}
    assert chapter(table, game=game).texts("//th | //td") == ["Room", "Hall"]
    assert chapter(table, "gm", game).texts("//th | //td") == ["Room", "GM only", "Hall", "7", "Crypt", "empty"]
    assert chapter("| Foe | GM only |\n|---|---|\n| Rat | |\n| Spy | yes |").texts("//td") == ["Rat"]
    assert chapter("<table><tr><td>Rat<td hidden>Spy</table>").texts("//td") == ["Rat", ""]
    assert chapter("| Room | Seen |\n|---|---|\n| 1 | Rat |\n| 2 (GM only) | Spy |").texts("//td") == ["1", "Rat"]
    assert chapter("| Arm | Only |\n|---|---|\n| Bow | Elves |").texts("//td") == ["Bow", "Elves"]


def test_a_marked_note_takes_its_number_with_it(chapter):
    book = chapter("a[^1]\n\n[^1]: GM only: plot")
    assert (book.words, book.messages) == ("One a Two open", [])


@pytest.mark.parametrize("entry", ["Ring: {text: 'GM only: plot'}", "Ring (GM only): {text: plot}"])
def test_a_mark_in_a_cell_of_the_rules_stops_the_build(chapter, entry):
    game = TAGGED | {"game.yaml": f"collections:\n  gear:\n    entries:\n      {entry}"}
    assert "4: error: `GM only` marks a secret here" in chapter("::entries gear", game=game).messages[0]
    assert "plot" in chapter("::entries gear", "gm", game).words


def test_the_notes_that_remain_close_up(chapter):
    book = chapter("[a[^1]]{.gm} b[^2]\n\n[^1]: plot\n[^2]: note")
    assert book.words == "One b1 Two open 1note"


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("word%%plot%% more", "word more"),
        ("12%%plot%% more", "12 more"),
        ("100%% and d%% and 5%%. %%plot%%", "100%% and d%% and 5%%."),
        ("a %%plot\n\nplot%% b", "a b"),
        ("\\%% `%%` a\n\n```\n%% b\n```", "%% %% a %% b"),
        ("| a |\n|---|\n%% plot %%\n| b |", "a b"),
        ("a\n- %%plot%%", "a"),
    ],
)
def test_a_comment_is_read_as_obsidian_reads_it(chapter, text, printed):
    assert (chapter(text).words, chapter(text).messages) == (f"One {printed} Two open", [])


def test_an_unclosed_comment_hides_the_rest_and_lines_keep_their_numbers(chapter):
    book = chapter("%%\nplot\n\nplot\n%%\n[a](#gone) %% plot")
    assert book.words == "One a"
    assert book.messages == [
        "8: warning: this `%%` is never closed, so all that follows it is left out",
        "8: warning: the link `#gone` leads to no heading",
    ]


@pytest.mark.parametrize(
    "line",
    ["tags: [npc, gm]", "gm_only: true", "title: Plot (GM only)", "audience: GM", "tags:\n  - secret\n  - gm-only"],
)
def test_front_matter_that_names_a_tag_acts_as_only(make_game, line):
    game = make_game(TAGGED | {"one.md": "# One", "two.md": f"---\n{line}\n---\n# Plot"})
    assert (read(game).words, read(game).messages, read(game, "gm").words[:8]) == ("One", [], "One Plot")


@pytest.mark.parametrize("line", ["secret: yes", "hidden: true", "tags: [spoilers]", "onyl: gm", "only: gm\nA line."])
def test_other_marks_in_front_matter_stop_the_build(make_game, line):
    [message] = read(make_game(TAGGED | {"one.md": f"---\n{line}\n---\n# Plot"})).messages
    assert message.startswith("2: error: ")


def test_front_matter_can_say_whose_a_secret_is(make_game):
    def words(lines, **files):
        return read(make_game(TAGGED | {"one.md": f"---\n{lines}\n---\n# Plot"} | files)).words

    assert words("secret: yes\nonly: everyone") == words("secret: no\ngm_only: false") == "Plot"
    assert words("hidden: true", **{"game.yaml": "chapters: [one.md]"}) == "Plot"


def test_only_in_a_book_with_no_editions_is_refused(make_game):
    assert "2: error: `gm` is no tag" in read(make_game({"one.md": "---\nonly: gm\n---\nplot"})).messages[0]
