"""A workbook gives what its author sees, and YAML loses no text."""

import io
from decimal import Decimal
from fractions import Fraction

import odfdo
import pypdfium2
import pytest
from openpyxl.styles import Font
from openpyxl.worksheet.table import Table

from rulepress.diagnostics import Report
from rulepress.source.data.number_formats import shown_number
from rulepress.source.files import Source
from rulepress.source.front_matter import read_head
from rulepress.source.yaml import parse_yaml
from support import run, write_game
from workbooks import JANUARY_4, ods, read_one, with_rich_words, xlsx


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        ("0.166666666666667", "0%", "17%"),
        ("1.5", "# ?/?", "1 1/2"),
        ("2", "# ?/?", "2"),
        ("0.125", "#\\ ??/??", "1/8"),
        ("1.5", "?/?", "3/2"),
        ("0.5", "# ?/8", "4/8"),
        ("3.33333333333333", "0.0", "3.3"),
        ("2.5", "0", "3"),
        ("2.5", "0.0#", "2.5"),
        ("1500", '#,##0" gp"', "1,500 gp"),
        ("1500", '0.0,"k"', "1.5k"),
        ("7", "000", "007"),
        ("112", "00-00", "01-12"),
        ("0", '+0;\\-0;"–"', "–"),
        ("-2", "+0;-0", "-2"),
        ("-2", "0_);[Red](0)", "(2)"),
        ("-0.01", "0.0", "0.0"),
        ("4.5", "#,##0.00\\ [$€-407]", "4.50 €"),
        ("1", '[=1]0" slot";0" slots"', "1 slot"),
        ("3", '[=1]0" slot";0" slots"', "3 slots"),
        ("12345", "0.00E+00", "1.23E+04"),
        ("8", '"d"General', "d8"),
        ("8", "@", "8"),
        ("8", ";;;", ""),
    ],
)
def test_a_number_is_shown_by_its_format(value, code, shown):
    assert shown_number(Decimal(value), code) == shown


def test_a_shown_number_counts_in_full(tmp_path):
    def formats(sheet):
        sheet["B2"].number_format, sheet["C2"].number_format, sheet["D2"].number_format = "0.0", '0" gp"', ";;;"

    rope = read_one(tmp_path, "a.xlsx", xlsx([["Name", *"abc"], ["Rope", 10 / 3, 15, "cursed"]], formats))[0]["Rope"]
    assert {key: (text, text.number) for key, text in rope.items()} == {
        "a": ("3.3", Fraction(10, 3)),
        "b": ("15 gp", 15),
    }


def test_struck_out_words_stay_struck_out(tmp_path):
    runs = "<r><t>Deals </t></r><r><rPr><strike/></rPr><t>3</t></r><r><t> 2.</t></r>"
    workbook = with_rich_words(xlsx([["Name", "Text"], ["Axe", "RICH"]]), runs)
    assert read_one(tmp_path, "a.xlsx", workbook)[0] == {"Axe": {"text": "Deals ~~3~~ 2."}}


GEAR = [["Name", "Twist", "Cost"], ["Rope", "cursed", 1], ["Pole", "bent", 2]]


def changed_ods(rows, *changes):
    """Each change sets an attribute of the first element that a path finds."""
    document = odfdo.Document(io.BytesIO(ods(rows)))
    for path, name, value in changes:
        document.content.get_element(path).set_attribute(name, value)
    document.save(saved := io.BytesIO())
    return saved.getvalue()


def hide_row(sheet):
    sheet.row_dimensions[3].hidden = True


def filter_row(sheet):
    hide_row(sheet)
    sheet.auto_filter.ref = "A1:C3"
    sheet.auto_filter.add_filter_column(0, ["Rope"])


def filter_table(sheet):
    filter_row(sheet)
    sheet.add_table(Table(displayName="Gear", ref="A1:C3", autoFilter=sheet.auto_filter))
    sheet.auto_filter = type(sheet.auto_filter)()


def hide_sheet(sheet):
    sheet.parent.copy_worksheet(sheet)
    sheet.title, sheet.sheet_state = "Gear", "hidden"
    sheet.parent.active = 1


def hide_other_sheet(sheet):
    hide_sheet(sheet)
    sheet.title = "Lists"


def strike_row(sheet):
    sheet["A3"].font = Font(strike=True)


THIRD_ROW = "//table:table-row[3]"


@pytest.mark.parametrize(
    ("name", "content", "told"),
    [
        ("a.xlsx", xlsx(GEAR, hide_row), "cell A3): error: this row is hidden"),
        (
            "a.ods",
            changed_ods(GEAR, (THIRD_ROW, "table:visibility", "collapse")),
            "cell A3): error: this row is hidden",
        ),
        ("a.xlsx", xlsx(GEAR, strike_row), "cell A3): error: this row is struck out"),
        ("a.xlsx", xlsx(GEAR, hide_sheet), "error: the sheet `Gear` is hidden"),
        ("a.xlsx#Gear", xlsx(GEAR, hide_sheet), ""),
        ("a.xlsx", xlsx(GEAR, hide_other_sheet), ""),
        ("a.xlsx", xlsx(GEAR, filter_row), ""),
        ("a.xlsx", xlsx(GEAR, filter_table), ""),
        ("a.ods", changed_ods(GEAR, (THIRD_ROW, "table:visibility", "filter")), ""),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_hidden_by_hand_is_in_doubt_and_what_a_filter_hides_is_wanted(tmp_path, name, content, told):
    entries, problems = read_one(tmp_path, name, content)
    assert told in problems if told else (list(entries), problems) == (["Rope", "Pole"], "")


def hide_column(sheet):
    sheet.column_dimensions["B"].hidden = True


def hide_ods_column(table):
    column = table.get_column(1)
    column.set_attribute("table:visibility", "collapse")
    table.set_column(1, column)


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.xlsx", xlsx(GEAR, hide_column)), ("a.ods", ods(GEAR, hide_ods_column))],
    ids=["xlsx", "ods"],
)
def test_a_hidden_column_is_not_printed_but_formulas_read_it(tmp_path, name, content):
    text = '# Gear\n\n::table gear\n\n::entries gear\n\nThe pole is {{ gear("Pole").twist }}.'
    game = write_game(tmp_path, {"game.yaml": f"collections:\n  Gear: {name}\n", "one.md": text, name: content})
    result = run("build", game, "--only", "rulebook", "--strict", "--jobs", "1", "-o", tmp_path / "out")
    book = pypdfium2.PdfDocument(next((tmp_path / "out").rglob("*.pdf")))
    page = "".join(one.get_textpage().get_text_range() for one in book)
    assert "the hidden column `Twist` is not printed" in result.stderr
    assert "The pole is bent." in page
    assert "cursed" not in page


@pytest.mark.parametrize(
    ("language", "price", "told"),
    [("de", "1,000", "may be 1000"), ("en", "12.000", "may be 12000"), ("de", "12.000", "")],
)
def test_a_thousand_is_never_taken_for_one(language, price, told, tmp_path):
    keys = f"language: {language}\ncollections:\n  Gear: {{from: a.csv, derived: {{Twice: price * 2}}}}\n"
    game = write_game(tmp_path, {"game.yaml": keys, "a.csv": f'Name,Price\nRope,10\nShip,"{price}"\n'})
    result = run("odds", 'gear("Ship").twice', "--game", game)
    assert told in result.stderr if told else "24000" in result.stdout


def test_a_column_in_which_every_fraction_became_a_date(tmp_path):
    def dated(heading):
        document = odfdo.Document(io.BytesIO(ods([["Name", heading], ["Rat", JANUARY_4]])))
        document.body.get_element("//table:table-cell[@office:date-value]/text:p").text = "01/04/26"
        document.save(saved := io.BytesIO())
        return read_one(tmp_path, "a.ods", saved.getvalue())

    assert "cell B2): error: `01/04/26` is a date" in dated("Rank")[1]
    assert dated("Date met") == ({"Rat": {"date met": "01/04/26"}}, "")


@pytest.mark.parametrize(
    ("line", "is_lost"),
    [
        ("text: Opens door #3 in the keep", True),
        ("text: Opens door  #3", True),
        ("text: Marked #cursed", True),
        ("text: &c. and so on", True),
        ("hp: 3 #was 4", False),
        ("text: Opens door   #for now", False),
        ("text: Opens door # 3", False),
        ("base: &unused {hp: 3}", False),
    ],
)
def test_yaml_loses_no_text(line, is_lost):
    report = Report()
    with report.collecting():
        parse_yaml(Source("a.yaml", "a.yaml", line), report)
    assert [problem.severity for problem in report.problems] == ["error"] * is_lost


def test_a_title_keeps_its_number_sign():
    assert read_head(Source("a.md", "a.md", "---\ntitle: Room #3 # for now\n---\n")).keys["title"] == "Room #3"
