import io
import re

import pikepdf
import pytest

from books import build_book, page_texts, read
from rulepress.preview.session import Session
from rulepress.preview.views import BOOK
from support import run

SPELLS = """Name,Level,School,Classes,Material,Text
Rust,1,Ruin,"Witch, Wizard",A nail,"Iron crumbles.
See [[Glow]]."
Glow,0,,Wizard,,A light.
Éclair,1,Storm,Witch,,A bolt.
"""
GAME = "title: Marsh\ncollections:\n  Spells:\n    from: spells.csv\n"


@pytest.fixture
def book(make_game):
    def make(chapter, keys="", edition="standard", **files):
        files = {name.replace("__", "/").replace("_", "."): text for name, text in files.items()}
        given = {"game.yaml": GAME + keys, "spells.csv": SPELLS, "chapters/1.md": f"# One\n\n{chapter}\n"}
        return read(make_game(given | files), edition)

    return make


def layout(*lines):
    return "    layout: |\n" + "".join(f"      {line}\n" for line in lines)


def outline(found):
    return [f"{element.tag} {' '.join(element.text_content().split())}" for element in found.tree][1:]


def test_entries_are_filtered_sorted_and_grouped(book):
    found = book('## Magic\n\n::entries spells where="has(classes, "Witch")" sort=name group=level')
    assert found.texts("h3") == ["Level 1"]
    assert found.texts("h4") == ["Éclair", "Rust"]
    assert [term.text for term in found.manuscript.index] == ["Éclair", "Rust"]
    assert [line.text for line in found.manuscript.contents] == ["One", "Magic", "Index"]


def test_blanks_sort_last_and_fractions_as_numbers(book):
    data = "Name,CR\nA,2\nB,\nC,1/4\nD,10\nE,1/2\n"
    assert book("::list spells sort=cr", spells_csv=data).texts("//li") == list("CEADB")
    assert book("::list spells sort=-cr", spells_csv=data).texts("//li") == list("DAECB")
    assert book('::list spells where="not cr >= 1"', spells_csv=data).texts("//li") == list("BCE")


def test_a_layout_leaves_out_what_is_empty(book):
    lines = ("# {{ name }}", "*Level {{ level }} {{ school }}*", "", "## Needs", "**Material** {{ material }}")
    found = book("::entry spells Glow\n::entry spells rust", layout(*lines, "## Effect", "{{ text }}"))
    assert outline(found) == [
        *("h2 Glow", "p Level 0", "h3 Effect", "p A light."),
        *("h2 Rust", "p Level 1 Ruin", "h3 Needs", "p Material A nail", "h3 Effect"),
        "p Iron crumbles. See Glow (p. 000).",
    ]
    assert found.texts("//em") == ["Level 0", "Level 1 Ruin"]
    assert len(found.tree.xpath("//br")) == 1


@pytest.mark.parametrize("key", ["layout", "line"])
@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ('{{ if(level = 1, "Slow, ", "") }}{{ school }}', "Slow, Ruin"),
        ('*{{ school }}{{ if(level = 1, " (ritual)", "") }}*', "Ruin (ritual)"),
        ('**{{ school }}**{{ if(level = 1, " and ", "") }}*rot*', "Ruin and rot"),
        ('Of **{{ text(" ", school, " ") }}** ({{ text(school, " ") }})', "Of Ruin (Ruin)"),
    ],
)
def test_a_space_in_a_formula_s_text_parts_words_and_breaks_no_emphasis(book, key, typed, printed):
    found = book(f"::entry spells Rust{' show=line' * (key == 'line')}", f"    {key}: '{typed}'\n")
    assert outline(found)[0].endswith(f" {printed}")


def test_lists_and_mappings_alone_on_a_line(book):
    entry = """
        Ogre:
          tags: [Big, Slow]
          traits:
            Hungry: It eats {{ count(tags) }} sheep.
          attacks:
            - {name: Club, damage: 1d8, text: It swings.}
          lore: "## Lair\\n\\n| a | b |\\n|---|---|\\n| 1 | 2 |"
    """
    lines = layout("### {{ name }} ({{ tags }})", "{{ tags }}", "{{ traits }}", "{{ attacks }}", "{{ lore }}")
    found = book("::entry spells Ogre", lines, game_yaml=GAME.replace("csv", "yaml") + lines, spells_yaml=entry)
    assert outline(found) == [
        *("h2 Ogre (Big, Slow)", "p Big", "p Slow", "p Hungry. It eats 2 sheep."),
        *("p Club (Damage 1d8). It swings.", "h3 Lair", "table a b 1 2"),
    ]


def test_the_default_layout_prints_every_field(book):
    words = book("::entries spells").words
    assert all(word in words for word in re.findall(r"\w+", SPELLS.partition(",")[2].replace("Text", "")))


def test_scores_make_a_stat_block_that_fits_a_column(book):
    data = "Name,AC,HP,CR,Str,Dex,Con,Int,Wis,Cha\nOgre,11,59,2,19,8,16,5,7,7\n"
    typed = "::: statblock Guard\n|STR|DEX|CON|INT|WIS|CHA|\n|-|-|-|-|-|-|\n" + "|10 (+0)" * 6 + "|\n:::"
    found = book(f"::entries spells\n\n{typed}", spells_csv=data)
    assert found.texts("//th") == ["STR", "DEX", "CON", "INT", "WIS", "CHA"] * 2
    assert found.texts("//p[contains(@class, 'fact')]") == ["AC 11 · HP 59 · CR 2"]
    assert [block.fit.name for block in found.blocks[1:]] == ["COLUMN", "COLUMN"]


@pytest.mark.parametrize(
    ("count", "roll", "column"),
    [
        (3, "yes", ["d6", "1–2", "3–4", "5–6"]),
        (7, "yes", ["d7", *"1234567"]),
        (3, "d20", ["d20", "1–6", "7–13", "14–20"]),
        (9, "yes", ["d66", "11–14", "15–22", "23–26", "31–34", "35–42", "43–46", "51–54", "55–62", "63–66"]),
    ],
)
def test_a_die_covers_a_table_exactly(book, count, roll, column):
    data = "Name,Cost\n" + "".join(f"Thing {number},a|b\n" for number in range(count))
    found = book(f"::table spells roll={roll}", spells_csv=data)
    assert found.texts("//tr/*[1]") == column
    assert found.texts("//tbody/tr[1]/td")[1:] == ["Thing 0", "a|b"]


def test_links_lead_to_entries_and_rows(book):
    keys = "  Gear:\n    entries: {Rust: {cost: 1}, Rope: {cost: 2}}\n"
    found = book("[[spells/Rust]] [[Rope]]\n\n::entries spells\n::table gear", keys)
    links = found.tree.xpath("./p[1]/a")
    assert [link.text for link in links] == ["Rust", "Rope"]
    assert [found.tree.get_element_by_id(link.get("href")[1:]).tag for link in links[:2]] == ["h2", "td"]
    found = book("[[Rust]]\n\n::entries spells\n::table gear", keys)
    assert found.messages == ["3: error: the link `Rust` is ambiguous"]


def test_a_dead_link_names_its_cell(book):
    (problem,) = book("::entries spells", spells_csv=SPELLS.replace("[[Glow", "[[Glwo")).problems
    assert str(problem.at).endswith("spells.csv:2 (cell F2)")
    assert problem.hint == "Did you mean `glow`?"


@pytest.mark.parametrize(
    ("chapter", "keys", "told"),
    [
        ("::entries spels", "", "there is no collection, table or choice `spels`"),
        ("::list spells sort=levle", "", "`spells` has no field `levle`"),
        ("::entry spells Rsut", "", "`spells` has no entry `Rsut`"),
        ("::table spells where=\"school = 'Rain'\"", "", "no entry meets this condition"),
        ("::entries spells", layout("# {{ name }}", "{{ txet }}"), "7: error: `spells` has no field `txet`"),
        ("::table spells", "    entries: {Ox: {text: Big, and slow}}\n", "`and slow` has no value"),
    ],
)
def test_mistakes(make_game, chapter, keys, told):
    result = run("check", make_game({"game.yaml": GAME + keys, "spells.csv": SPELLS, "chapters/1.md": chapter}))
    assert told in re.sub(r":\d+: (error|warning)", r": \1", result.stderr + result.stdout)


def test_a_choice_prints_its_entries(book):
    keys = "constants: {Dice: 2d6}\nchoices:\n  Moves:\n    from:\n      Opener: {text: 'Roll **{{ dice }}**.'}\n"
    keys += "  Known: {collection: spells, where: level = 0}\n"
    assert outline(book("::entries moves", keys)) == ["h2 Opener", "p Roll 2d6."]
    assert book("::entries known", keys).texts("h2") == ["Glow"]


def test_notes_and_layouts_are_not_chapters(make_game):
    files = {
        "game.yaml": "collections:\n  Foes: {from: foes, layout: foe.md}",
        "foe.md": "## {{ name }}, HP {{ hp }}\n{{ text }}",
        "foes/Rat.md": "---\nhp: 2\n---\nIt bites.",
        "book.md": "# Book\n\n::entries foes",
    }
    assert read(make_game(files)).words == "Book Rat, HP 2 It bites."


SHEET = """
    derived: {Cost: level * 2}
choices:
  Spell: {collection: spells}
derived:
  Mana: spell.cost
  Rust cost: spells("Rust").cost
paper: a5
"""


def all_text(pdf):
    with pikepdf.open(pdf) as document:
        output = io.BytesIO()
        document.save(output, qdf=True)
    return output.getvalue() + "".join(page_texts(pdf)).encode()


def test_one_changed_cell_changes_the_entry_the_list_and_the_sheet(make_game):
    chapter = "# One\n\n::list spells group=level\n\n\\page\n\n::entries spells\n"
    secret = SPELLS.replace("Text\n", "Text,Only\n") + "Doomward,9,Ruin,Witch,,The end.,gm\n"
    files = {"game.yaml": GAME + SHEET, "chapters/1.md": chapter, "editions/gm.yaml": "tags: [gm]"}
    game = make_game(files | {"spells.csv": secret.replace("Rust,1", "Rust,4")})

    pdf = build_book(game)
    pages = [" ".join(page.split()) for page in page_texts(pdf, "-layout")]
    (entry,) = (number for number, page in enumerate(pages, 1) if "Iron crumbles" in page)
    assert "Rust Level 4" in pages[entry - 1]
    assert f"Level 4 Rust {entry}" in pages[entry - 2]

    sheet = game / "sheet.pdf"
    assert run("sheet", game, "-o", sheet).exit_code == 0
    with pikepdf.open(sheet) as document:
        fields = {str(field.T): field for field in document.Root.AcroForm.Fields}
        assert str(fields["rust_cost"].V) == "8"
        assert [str(option) for option in fields["spell"].Opt] == ["Rust", "Glow", "Éclair"]
    assert b"Doomward" not in all_text(pdf) + all_text(sheet)


def test_the_preview_notices_data_and_notes(make_game):
    files = {"game.yaml": GAME + "  Foes: foes\npaper: a5\n", "spells.csv": SPELLS, "foes/Rat.md": "It bites."}
    game = make_game(files | {"chapters/1.md": "# One\n\n::entry spells Glow\n::entries foes"})
    session = Session(str(game), game, "standard")

    def saved(path, text):
        session.state("standard", BOOK)
        make_game({path: text})
        session.changed({str((game / path).resolve())})
        return session.state("standard", BOOK)["warnings"]

    assert "`Lamp`" in saved("spells.csv", SPELLS.replace("A light.", "[[Lamp]]"))
    assert "`Cat`" in saved("foes/Rat.md", "[[Cat]]")


def test_a_stat_block_gives_away_no_hidden_entry(book):
    keys = "    entries: {Doom: {level: 9, only: gm}}\nchoices: {Known: {collection: spells, pick: 1}}\n"
    files = {"characters__hag_yaml": "name: Hag\nvalues: {known: [Doom]}", "editions__gm_yaml": "tags: [gm]"}
    assert book("::character hag", keys, **files).messages == [
        "3: error: this character has `Doom`, which this edition hides"
    ]
    assert "Doom" in book("::character hag", keys, "gm", **files).words


def test_a_table_names_the_cell_whose_secret_part_it_cannot_hide(book):
    data = 'Name,Text\nRust,"Iron.\n::: only gm\nGold too.\n:::"\n'
    found = book("::table spells columns=name,text", spells_csv=data, editions__gm_yaml="tags: [gm]")
    assert found.messages == ["2: error: this text has a part for some editions, so only a layout can print it"]
