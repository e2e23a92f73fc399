import pytest

from books import read
from rulepress.book.model import Fit
from rulepress.source import limits


def table(*rows):
    lines = ["| " + " | ".join(row) + " |" for row in rows]
    return "\n".join([lines[0], "|---" * len(rows[0]) + "|", *lines[1:]]) + "\n\n"


@pytest.fixture
def chapter(make_game):
    return lambda text, **files: read(make_game({"one.md": f"# One\n\n{text}", **files}))


def test_an_empty_header_goes_and_a_bold_first_row_takes_its_place(chapter):
    book = chapter(
        table(["", ""], ["**1**", "Rat"], ["**2**", "Owl"]) + table(["", ""], ["**Who**", "**Why**"], ["a", "b"])
    )
    assert book.texts("table[1]/thead") == []
    assert book.texts("table[2]/thead//th") == ["Who", "Why"]


def test_numbers_align(chapter):
    book = chapter(table(["d6", "Item", "Cost"], ["1-3", "Rope", "5 gp"], ["4-6", "Mule", "120 gp"]))
    assert book.texts("//*[contains(@class, 'flush-right')]") == ["Cost", "5 gp", "120 gp"]
    assert book.texts("//td[contains(@class, 'key')]") == ["1–3", "4–6"]


@pytest.mark.parametrize(("columns", "fit"), [(3, Fit.COLUMN), (7, Fit.WIDE), (17, Fit.SMALL), (24, Fit.TURNED)])
def test_a_table_takes_the_room_that_it_needs(chapter, columns, fit):
    assert chapter(table(["Heading"] * columns, ["strength"] * columns)).blocks[1].fit == fit


@pytest.mark.parametrize(
    ("die", "keys", "messages"),
    [
        ("2d6", ["2-5", "6-8", "10-12"], ["3: warning: this 2d6 table has no row for 9"]),
        ("d4", ["1", "2", "2", "3-4"], ["7: warning: this d4 table has two rows for 2, on lines 6 and 7"]),
        ("**D%**", ["01–60", "61–00"], []),
        ("d10", ["1-9", "0"], []),
        ("d66", ["11-36", "41-66"], []),
        ("2d6", ["6 or less", "7-9", "10+"], []),
        ("d6", ["odd", "even"], []),
        ("d100", ["00-49", "50-99"], []),
        ("d10", ["0-4", "5-9"], []),
        ("d10", ["1-8", "9-0"], []),
        ("2d6", ["11-36", "41-66"], []),
        ("d36", ["11-16", "21-36"], []),
        ("d6", ["1, 2", "3 or 4", "5/6"], []),
        ("1d4+2", ["3", "5-6†"], ["3: warning: this 1d4+2 table has no row for 4"]),
        ("d6", ["1-2", "4-3", "5-6"], ["6: warning: the range `4-3` runs backwards"]),
        ("Level", ["1", "5"], []),
    ],
)
def test_typed_roll_tables_are_proofread(chapter, die, keys, messages):
    assert chapter(table([die, "Result"], *([key, "x"] for key in keys))).messages == messages


def test_a_roll_table_in_pieces_or_side_by_side_is_one_table(chapter):
    pieces = table(["d4", "A"], ["1-2", "x"]) + table(["d4", "A"], ["3-4", "x"])
    assert chapter(pieces + table(["d4", "B", "d4", "B"], ["1", "x", "3", "x"], ["2", "x", "4", "x"])).messages == []


def test_tables_of_two_rolls_raise_no_alarm(chapter):
    assert chapter(table(["d2", "d2", "A"], *([a, b, "x"] for a in "12" for b in "12"))).messages == []
    assert chapter(table(["d2", "A", "d2", "B"], ["1", "x", "1", "x"], ["2", "x", "2", "x"])).messages == []


def test_a_span_over_all_columns_adds_none(chapter):
    book = chapter('<table><tr><td colspan="100">a<tr><td>b<td>c<tr><td>d</table>')
    assert (book.texts("//td"), book.tree.xpath("//@colspan")) == (["a", "b", "c", "d", ""], ["2"])


RULES = """
    attributes:
      Grit: {roll: 3d6, description: Holding *on*}
    functions: {modifier(score): floor((score - 10) / 2)}
    tables:
      outcome:
        columns: [Total, Result]
        rows: {6 or less: Miss, 7-9: <b>Mixed, 10+: Hit}
      modifiers:
        over: {score: 8-12}
        columns: {Modifier: signed(modifier(score))}
    rolls:
      check(bonus): {roll: 2d6 + bonus, outcomes: outcome}
    """


@pytest.mark.parametrize(
    ("line", "printed"),
    [
        ('::table outcome title="It goes"', "It goes Total Result 6 or less Miss 7–9 <b>Mixed 10+ Hit"),
        ('::odds roll(size) > 3 size=d4,d6 title="T"', "T Size Chance d4 25% d6 50%"),
        ("::table modifiers", "Modifiers Score Modifier 8–9 −1 10–11 +0 12 +1"),
        ("::table attributes", "Name Description Grit Holding on"),
        ("::odds 1d2", "1d2 Result Chance At least 1 50.0% 100.0% 2 50.0% 50.0% Average: 1.5"),
        ("::odds check bonus=-1..0", "Check Bonus Miss <b>Mixed Hit −1 58% 33% 8% +0 42% 42% 17%"),
        ('::odds d4 + a > b a=0,1 b=2, 4 title="T"', "T A B 2 B 4 0 50% — 1 75% 25%"),
    ],
)
def test_directives_print_the_rules(chapter, line, printed):
    assert chapter(line, **{"game.yaml": RULES}).words == f"One {printed}"


def test_outcomes_print_in_words_and_an_estimate_is_marked_with_its_margin(chapter, monkeypatch):
    monkeypatch.setattr(limits, "ESTIMATE_ROLLS", 500)
    rules = "every_attribute: {array: [1, 1]}\nattributes: [Grit, Wits]\nrolls:\n  act(n):\n"
    rules += "    let: {dice: (n)d6}\n    outcomes: {Twist: matches(dice) >= 2, Plain: yes}"
    words = chapter(
        "::table act\n\n::odds act n=1..2 show=table\n\n::odds grit show=table", **{"game.yaml": rules}
    ).words

    assert "When Result 2 or more dice match Twist Otherwise Plain" in words
    assert "N Twist Plain 1 — 100% 2 17% 83%" in words
    assert "1 ≈100.0% ≈100.0% Average: ≈1.0. Figures with ≈ are estimates from 500 rolls, to within ±4.4%" in words


@pytest.mark.parametrize(
    ("line", "message", "hint"),
    [
        ("::tabel outcome", "there is no directive `::tabel`", "`table`"),
        ("::table outcomes", "there is no table `outcomes`", "`outcome`"),
        ("::table outcome titel=x", "`::table` has no setting `titel`", "`title`"),
        ("::odds check", "`check` needs a value for `bonus`", "bonus=0..3"),
        ("::odds check bonus=4..-4", "`4..-4` is no usable range", "-2..4"),
        ("::pregens count=many", "this is no number of characters", "count=4"),
        ("::character nobody", "there is no character `nobody`", "no characters"),
        ("::sheet genre=noir", "there is no genre `noir`", "no genres"),
        ("::changes", "this edition has no parent to differ from", "from=EDITION"),
    ],
)
def test_mistakes_in_directives(chapter, line, message, hint):
    book = chapter(line, **{"game.yaml": RULES})
    assert book.messages == [f"3: error: {message}"]
    assert hint in book.problems[0].hint


@pytest.mark.parametrize("show", ["both", "table", "chart"])
def test_odds_give_their_average_once(chapter, show):
    units = chapter(f"::odds 2d6 show={show}", **{"game.yaml": RULES}).manuscript.units
    assert "".join(block.html for unit in units for block in unit.blocks).count("Average: 7.0") == 1


def test_a_character_whose_playbook_is_not_in_the_edition_is_told_why(chapter):
    files = {"playbooks/cook.yaml": "title: Cook", "playbooks/spy.yaml": "title: Spy"}
    files |= {"game.yaml": "attributes: [Grit]", "editions/standard.yaml": "playbooks: [cook]"}
    book = chapter("::character ada", **files, **{"characters/ada.yaml": "name: Ada\nplaybook: spy"})
    assert book.messages == [
        "3: error: the character `ada` has a genre, playbook, kind or option that this edition lacks"
    ]
