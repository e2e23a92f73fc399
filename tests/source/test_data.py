import io
import zipfile

import odfdo
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulepress.source import limits
from workbooks import JANUARY_4, ods, read, read_one, with_rich_words, xlsx

ROWS = [["Name", "Cost", "Text"], ["Staff", 5, "Ash, with iron.\nLong."], ["Épée", 12, 'A "fine" blade.']]
GEAR = {"Staff": {"cost": "5", "text": "Ash, with iron.\nLong."}, "Épée": {"cost": "12", "text": 'A "fine" blade.'}}
CSV = 'Name,Cost,Text\nStaff,5,"Ash, with iron.\nLong."\nÉpée,12,"A ""fine"" blade."\n'


def far_empty_rows(table):
    table.append_row(odfdo.Row(width=1000, repeated=1_000_000))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", CSV),
        ("a.csv", "\ufeff" + CSV.replace("\n", "\r\n")),
        ("a.csv", 'NAME;COST;TEXT\nStaff;5;"Ash, with iron.\nLong."\nÉpée;12;"A ""fine"" blade."'),
        ("a.csv", "sep=,\n" + CSV),
        ("a.csv", "Gear of the marsh,,\n,,\n" + CSV + ",,\n\n"),
        ("a.csv", "Gear, second draft\n" + CSV),
        ("a.csv", ',Cost,,Name,Text\n,5,,Staff,"Ash, with iron.\nLong."\n,,,,\n,12,,Épée,"A ""fine"" blade."\n'),
        ("a.csv", CSV.replace("Name", "Item").replace("Épée", "Item,Cost,Text\nÉpée")),
        ("a.tsv", 'Name\tCost\tText\nStaff\t5\t"Ash, with iron.\nLong."\nÉpée\t12\tA "fine" blade.'),
        ("a.yaml", 'Staff: {cost: 5, text: "Ash, with iron.\\nLong."}\nÉpée: {cost: 12, text: A "fine" blade.}'),
        (
            "a.yml",
            'gear:\n- {name: Staff, cost: 5, text: "Ash, with iron.\\nLong."}\n'
            '- Épée: {cost: 12, text: A "fine" blade.}',
        ),
        (
            "a.json",
            '{"count": 2, "results": [\n\t{"cost": 5, "name": "Staff", "text": "Ash, with iron.\\nLong."},'
            '{"name": "\\u00c9p\\u00e9e", "cost": 12, "text": "A \\"fine\\" blade."}]}',
        ),
        ("a.xlsx", xlsx([["Gear"], [], *([None, *row] for row in ROWS)], lambda sheet: sheet.merge_cells("A1:D1"))),
        ("a.xlsx#gear list", xlsx(ROWS, lambda sheet: setattr(sheet, "title", "Gear List"))),
        ("a.ods", ods([["Gear"], [], *ROWS], far_empty_rows)),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_every_form_gives_the_same_entries(tmp_path, name, content):
    assert read_one(tmp_path, name, content) == (GEAR, "")


def test_notes_are_entries(tmp_path):
    notes = {
        "gear/Staff.md": "---\ncost: 5\naliases: [Stick]\n---\nAsh, with iron.\nLong.\n",
        "gear/swords/01.md": '---\nCost: 12\n---\n\n# Épée\n\nA "fine" blade.',
        "gear/README.md": "About this folder.",
    }
    entries, told = read(tmp_path, "gear", notes)
    assert (entries, told) == (GEAR, "")
    assert (entries["Épée"]["cost"].at.line, entries["Épée"]["text"].at.line) == (2, 7)


@pytest.mark.parametrize(
    ("name", "content", "place"),
    [
        ("a.csv", CSV, "a.csv:4 (cell B3)"),
        ("a.xlsx", xlsx(ROWS), "a.xlsx:3 (Sheet, cell B3)"),
        ("a.ods", ods(ROWS), "a.ods:3 (Sheet, cell B3)"),
        ("a.json", '{"Staff": {"t": "[{\\""},\n "Épée": {"cost": 12}}', "a.json:2:19"),
    ],
    ids=["csv", "xlsx", "ods", "json"],
)
def test_a_value_knows_its_place(tmp_path, name, content, place):
    assert str(read_one(tmp_path, name, content)[0]["Épée"]["cost"].at).endswith(place)


def test_a_workbook_reads_as_its_author_sees_it(tmp_path):
    def coerce(sheet):
        for cell, style in {"B2": "0%", "C2": "# ?/?", "D2": "+0;-0"}.items():
            sheet[cell].number_format = style
        sheet.merge_cells("G2:G3")

    rows = [["Name", *"abcdefg"], ["X", 0.35, 0.25, 2, 0.1 + 0.2, True, "Fire", "RICH"], ["Y", 1]]
    runs = "<r><t>When you </t></r><r><rPr><b/></rPr><t>strike </t></r><r><t>roll.</t></r>"
    entries, _ = read_one(tmp_path, "a.xlsx", with_rich_words(xlsx(rows, coerce), runs))
    assert list(entries["X"].values()) == ["35%", "1/4", "+2", "0.3", "yes", "Fire", "When you **strike** roll."]
    assert entries["Y"]["f"] == "Fire"


def without_year(sheet):
    sheet["B2"].number_format = "d-mmm"


def second_sheet(sheet):
    sheet.parent.create_sheet("More").append(["Name"])


@pytest.mark.parametrize(
    ("name", "content", "told"),
    [
        ("a.csv", CSV.encode("cp1252"), "CSV UTF-8"),
        ("a.csv", CSV.encode("utf-16"), "this file is not UTF-8 text"),
        ("a.csv", "Name,CR\nRat,4-Jan", "(cell B2): error: `4-Jan` is a date"),
        ("a.csv", "Name;CR\nRat;01. Apr", "Format the column as Text"),
        ("a.csv", "Name,CR\nRat,1/4/2026\nOx,2", "`1/4/2026` is a date"),
        ("a.xlsx", xlsx([["Name", "CR"], ["Rat", JANUARY_4]], without_year), "cell B2): error: `2026-01-04` is a date"),
        ("a.ods", ods([["Name", "CR"], ["Rat", JANUARY_4], ["Ox", 2]]), "cell B2): error: `2026-01-04` is a date"),
        ("a.csv", "Name,Hit\nRat,#NAME?", "could not work this cell out"),
        ("a.xlsx", xlsx([["Name", "HP"], ["Rat", "=1+1"]]), "has never been worked out"),
        ("a.csv", "Name,Text\nRat,Small, fast", "(cell C2): error: this cell has no heading"),
        ("a.csv", "Name,HP\nRat,1\n,2", "(cell B3): error: this row has no name"),
        ("a.csv", "Name,HP,hp\nRat,1,2", "two columns are headed `hp`"),
        ("a.csv", 'Name,Text\nRat,ok\nOx,"Large\nElk,Tall', "a.csv:3:1: error: a quotation mark"),
        ("a.xlsx", xlsx(ROWS, second_sheet), "several sheets: Sheet, More"),
        ("a.xlsx#Shet", xlsx(ROWS), "Did you mean `Sheet`?"),
        ("a.xlsx", CSV, "cannot be read as a workbook"),
        ("a.xls", CSV, "Save it as .xlsx"),
        ("a.json", '{"Rat": {"hp": 1,}}', "a.json:1:18: error: this is not valid JSON"),
        ("a.json", '{"Rat": {}, "Rat": {}}', "`Rat` is given twice"),
        ("a.json", "[" * 5000, "nested over"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_a_message_names_the_cause(tmp_path, name, content, told):
    assert told in read_one(tmp_path, name, content)[1]


@pytest.mark.parametrize(
    ("name", "content"), [("a.csv", CSV), ("a.json", '[{"name": "Staff"}]\n'), ("a.yaml", "Staff: {cost: 5}\n")]
)
def test_a_code_fence_round_the_data_is_named(tmp_path, name, content):
    entries, told = read_one(tmp_path, name, f"\n```{name[2:]}\n{content}```\n")
    assert entries == {}
    assert f"{name}:2:" in told and "this line is a Markdown code fence" in told


def test_a_code_fence_inside_a_cell_is_text(tmp_path):
    assert read_one(tmp_path, "a.csv", 'Name,Text\nMap,"```\nX\n```"\n') == ({"Map": {"text": "```\nX\n```"}}, "")


def test_limits(tmp_path, monkeypatch):
    many = "Name,HP\n" + "".join(f"Rat {number},1\n" for number in range(6000))
    assert len(read_one(tmp_path, "a.csv", many)[0]) == 6000
    monkeypatch.setattr(limits, "ENTRIES", 5000)
    assert "over 5,000 entries" in read_one(tmp_path, "a.csv", many)[1]
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 1_000_000)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", " " * 2_000_000)
    assert "unpacks to over 1 MB" in read_one(tmp_path, "a.ods", packed.getvalue())[1]


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(st.sampled_from(["a.csv", "a.json", "a.yaml", "a.md"]), st.text('Name1,;:"\n -[]{}#\\', max_size=40))
def test_any_text_gives_named_entries_or_a_message(tmp_path_factory, name, text):
    entries, told = read_one(tmp_path_factory.getbasetemp() / "any-text", name, text)
    assert all(name.at.line >= 1 for name in entries)
    assert not told or "hint:" in told


def test_an_ods_keeps_bold_words_but_not_a_name_that_is_bold_throughout(tmp_path):
    style = (
        '<style:style style:name="T1" style:family="text"><style:text-properties fo:font-weight="bold"/></style:style>'
    )
    bold = '<text:span text:style-name="T1">{}</text:span>'.format
    rich = f'When you {bold("strike ")}{bold("hard ")}roll<text:s text:c="2"/>twice.<text:line-break/>Or not.'
    document = odfdo.Document(io.BytesIO(ods([["Name", "Text"], ["NAME", "RICH"]])))
    document.content.get_element("//office:automatic-styles").append(odfdo.Element.from_tag(style))
    for paragraph in document.body.get_elements("//text:p"):
        if words := {"NAME": bold("Axe"), "RICH": rich}.get(paragraph.text):
            paragraph.parent.replace_element(paragraph, odfdo.Element.from_tag(f"<text:p>{words}</text:p>"))
    document.save(saved := io.BytesIO())

    assert read_one(tmp_path, "a.ods", saved.getvalue()) == (
        {"Axe": {"text": "When you **strike hard** roll  twice.\nOr not."}},
        "",
    )
