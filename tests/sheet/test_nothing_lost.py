"""A sheet keeps every word of its author's, and all that a player typed."""

import re

import pikepdf
import pytest

from books import read
from rulepress.diagnostics import Report
from rulepress.formula.numerals import numerals_of
from rulepress.game.labels import labels_of
from rulepress.sheet.sections import make_sheet as sheet_of
from sheets import field_values, make_sheet, page_texts, type_into
from support import load_rules, run, run_json

SPELLS = """
    constants: {turns: 3}
    tables:
      spells:
        rows:
          Rust: "Iron **crumbles** for **{{ turns }}**"
          Ward: |
            Choose *one*:
            - Fire
            - Frost
"""


def sections_of(game, report=None):
    sheet = sheet_of(load_rules(game), [], labels_of("en"), "en", report or Report())
    return {section.id: section for section in sheet.sections}


def test_long_descriptions_take_more_pages_and_are_all_printed(make_game):
    ticks = {f"Move {number}": f"Start{number} {'word ' * 97}End{number}" for number in range(22)}
    game = make_game("fields:\n" + "".join(f"  {name}: {{type: tick, description: {ticks[name]}}}\n" for name in ticks))
    pages = page_texts(make_sheet(game / "sheet.pdf", game, "--flat", "--paper", "a5"))
    assert sorted(re.findall(r"Start\d+|word|End\d+", " ".join(pages))) == sorted(" ".join(ticks.values()).split())
    assert all("word" in page for page in pages)


@pytest.mark.parametrize("theme", ["clean", "fantasy"])
def test_long_captions_stand_apart(make_game, theme):
    aspects = "{Modifier: score - 10, Saving Throw: score + 1}"
    game = make_game(f"every_attribute: {{roll: 3d6, derived: {aspects}}}\nattributes: [Aa, Bb, Cc, Dd, Ee, Ff]")
    (text,) = page_texts(make_sheet(game / "sheet.pdf", game, "--paper", "a5", "--theme", theme))
    assert [text.replace(" ", "").count(word) for word in ("MODIFIER", "SAVING", "THROW")] == [6, 6, 6]


def test_words_that_overprint_on_a_sheet_are_an_error(make_game):
    rules = "fields: {Oath: {type: tick, description: Sworn on salt}}"
    game = make_game({"game.yaml": rules, "theme/sheet.css": ".description { margin-top: -3mm }"})
    result = run("sheet", game, "-o", game / "sheet.pdf")
    assert (result.exit_code, "would be over other text" in result.stderr) == (1, True)


def test_values_keep_their_order_and_their_relatives(make_game):
    sections = sections_of(
        make_game("""
            fields:
              Armor: {type: number}
              Lit: {type: tick}
              Coins: {type: number}
              Armor worn:
              Stress: {type: track}
            budgets: {Training: {points: 2, over: [Riding], description: Spend it *once*}}
            sheet: {sections: {details: {description: Odds and ends}}}
        """)
    )
    assert [item.id for item in sections["details"].items] == ["armor", "armor_worn", "lit", "stress"]
    assert (sections["details"].text, sections["training"].text) == (
        "<p>Odds and ends</p>",
        "<p>Spend it <em>once</em></p>",
    )


def test_lists_and_emphasis_are_kept_wherever_a_sheet_prints_words(make_game):
    sections = sections_of(
        make_game(f"""{SPELLS}
    fields:
      Oath:
        type: tick
        description: |
          When you **swear**, take {{{{ turns }}}}:

          2. Salt
          3. Iron
      Debt: {{type: tick, description: '+ 2 <b>owed</b>'}}
    sheet:
      sections:
        One: {{text: '{{{{ spells("Rust") }}}}'}}
        Two: {{text: '{{{{ spells("Ward") }}}}', tables: [spells]}}
    """)
    )
    oath, debt = sections["details"].items
    assert oath.prose == '<p>When you <strong>swear</strong>, take 3:</p><ol start="2"><li>Salt</li><li>Iron</li></ol>'
    assert oath.fields[0].tooltip.startswith("Oath: When you swear, take 3:")
    assert debt.prose == "<p>+ 2 &lt;b&gt;owed&lt;/b&gt;</p>"
    assert sections["one"].text == "<p>Iron <strong>crumbles</strong> for <strong>3</strong></p>"
    assert sections["two"].text == "<p>Choose <em>one</em>:</p><ul><li>Fire</li><li>Frost</li></ul>"
    assert sections["two"].tables[0].rows[1][1] == "Choose <em>one</em>:<br>•\u00a0Fire<br>•\u00a0Frost"


def test_a_chapter_keeps_the_emphasis_and_the_lines_of_what_a_formula_looks_up(make_game):
    book = read(make_game({"game.yaml": SPELLS, "one.md": '# One\n\n{{ spells("Rust") }}\n\n{{ spells("Ward") }}'}))
    assert (book.texts("//strong"), book.texts("//em"), len(book.texts("//br"))) == (["crumbles", "3"], ["one"], 2)


def test_braces_in_a_description_that_are_no_formula_print_with_a_warning(make_game):
    report = Report()
    sections = sections_of(make_game("fields: {Oath: {type: tick, description: 'To {{ somebody }}'}}"), report)
    assert sections["details"].items[0].prose == "<p>To {{ somebody }}</p>"
    assert [problem.severity for problem in report.problems] == ["warning"]


def test_an_item_stays_in_its_slot_and_formulas_skip_the_empty_ones(make_game):
    game = make_game("paper: a5\nfields: {Pack: {type: list, slots: 4}}\nderived: {Load: count(pack)}")
    type_into(sheet := make_sheet(game / "sheet.pdf", game), {"pack__3": "Rope"}, save=True)
    (game / "hero.yaml").write_text(run("read", sheet).stdout)
    fields = field_values(make_sheet(game / "again.pdf", game, "--character", game / "hero.yaml"))
    assert [fields[name] for name in ("pack__1", "pack__2", "pack__3", "pack__4", "load")] == ["", "", "Rope", "", "1"]


TYPED = {
    "en": {"2,500": "1250", "1,234,567.5": "617283.75", "2 500": "1250", "-1,001": "-500.5", "2.500": "1.25"}
    | {"2,5": "", "1,23,4": "", "0,500": ""},
    "de": {"2.500": "1250", "2,5": "1,25", "1.234,5": "617,25", "2,500": "1,25", "2.5": "1,25", "0.250": "0,125"},
}


@pytest.mark.parametrize("language", TYPED)
def test_the_script_and_read_take_numbers_as_the_language_writes_them(make_game, language):
    values = "derived: {Half: {formula: coins / 2, fraction: yes}, Back: half * 2000}"
    game = make_game(f"paper: a5\nlanguage: {language}\nfields: {{Coins: {{type: number}}}}\n{values}")
    sheet = make_sheet(game / "sheet.pdf", game)
    states = type_into(sheet, *({"coins": typed} for typed in TYPED[language]), {"coins": "1 001"}, save=True)
    for (typed, half), state in zip(TYPED[language].items(), states, strict=False):
        assert state["half"] == half
        plain = numerals_of(language).plain(typed)
        assert state["back"] == (str(round(float(plain) * 1000)) if half else "")
        assert half or plain == typed
    assert run_json("read", sheet)[0]["values"] == {"coins": 1001}


@pytest.mark.parametrize(
    ("language", "typed", "value"), [("en-US", "2,500", 2500), ("de", "2.125", 2.125), ("de", "2,5", 2.5)]
)
def test_a_sheet_that_names_no_marks_is_read_by_its_language(language, typed, value, tmp_path, request):
    with pikepdf.open(request.config.rootpath / "tests" / "format-1" / "filled.pdf") as pdf:
        pdf.Root.Lang = language
        next(field for field in pdf.Root.AcroForm.Fields if field.T == "vigour").V = typed
        pdf.save(tmp_path / "sheet.pdf")
    assert run_json("read", tmp_path / "sheet.pdf")[0]["values"]["vigour"] == value


def test_a_value_that_its_menu_lacks_gets_a_field_for_text(make_game):
    game = make_game(
        {
            "game.yaml": "paper: a5\nchoices: {Trade: [Smith, Scout], Home: [Hill, Dale]}",
            "hero.yaml": "values: {trade: Juggler, home: Dale}",
        }
    )
    with pikepdf.open(make_sheet(game / "sheet.pdf", game, "--character", game / "hero.yaml")) as pdf:
        fields = {str(field.T): (str(field.FT), str(field.V)) for field in pdf.Root.AcroForm.Fields}
        assert [list(field.Opt) for field in pdf.Root.AcroForm.Fields if "/Opt" in field] == [["Hill", "Dale"]]
    assert (fields["trade"], fields["home"]) == (("/Tx", "Juggler"), ("/Ch", "Dale"))
