import re

import pypdfium2
import pytest

from books import picture
from rulepress.book.order import sheet_orders
from rulepress.diagnostics import Report, RulepressError
from rulepress.errata.recording import record_of
from rulepress.preview.session import Session
from rulepress.source.stack import open_folder
from support import ROOT, load_edition, run, write_game

CORE = {
    "game.yaml": """
        title: Salt Road
        language: en
        paper: a5
        theme: horror
        license: Free
        contents: 0
        book_sheets: no
        colors: {accent: teal}
        constants: {toll: 2}
        attributes: {Grit: {roll: 3d6}}
        collections:
          Foes: data/foes.csv
          Spells: {entries: {Rust: {text: Iron fails.}}}
        cards: {Spells: }
        """,
    "data/foes.csv": "Name,HP,Text,Only\nGhoul,8,![Teeth](art/teeth.png) It hates [[Light]].,\nTraitor,1,HUSH,gm\n",
    "art/teeth.png": picture(),
    "playbooks/guard.yaml": "derived: {Wage: toll}",
    "playbooks/witch.yaml": "choices: {Known: {collection: spells, show: checklist}}",
    "editions/gm.yaml": "tags: [gm]\nconstants: {toll: 5}",
    "chapters/1.md": "# Travel\n\nWalk.\n\n## Light\n\nCarry it.\n",
    "chapters/2.md": "---\nnew_page: yes\n---\n# Foes\n\n::entries foes\n",
    "chapters/3.md": "---\nonly: gm\n---\n# Plot\n\nHUSH\n",
}
EEL = "collections:\n  Foes: data/foes.csv\n"


def supplement(tmp_path, keys="", text="", base="core", name="mill", **files):
    write_game(tmp_path / "core", CORE)
    own = {"game.yaml": f"based_on: {base}\n{keys}", "chapters/1.md": f"# Mill\n\n{text}\n"}
    return write_game(tmp_path / name, own | {"data/foes.csv": "Name,HP\nEel,3\n"} | files)


def printed(game, edition="standard"):
    report = Report()
    record = record_of(load_edition(game, edition), report)
    return " ".join(passage.text for passage in record.book), [problem.message for problem in report.problems]


def test_it_cites_the_true_page_and_follows_the_base(tmp_path):
    game = supplement(tmp_path, EEL, "A [[Ghoul]], an [[Eel]], and [light](1.md#light).\n\n::entries foes")

    def pages(folder):
        assert run("build", folder, "--only", "rulebook", "--strict", "-j", "1", "-o", tmp_path / "out").exit_code == 0
        book = pypdfium2.PdfDocument(tmp_path / "out" / folder.name / "standard/rulebook.pdf")
        return [" ".join(page.get_textpage().get_text_range().split()) for page in book]

    def cited():
        return dict(re.findall(r"(\w+) \(Salt Road, p\. (\d+)\)", " ".join(pages(game))))

    before = cited()
    write_game(
        tmp_path / "core", {"chapters/1.md": CORE["chapters/1.md"] + "\n\\page\n\nMore.\n\n\\page\n\nYet more.\n"}
    )
    after = cited()

    assert after == {"Ghoul": str(int(before["Ghoul"]) + 2), "light": before["light"]}
    core = pages(tmp_path / "core")
    assert "It hates" in core[int(after["Ghoul"]) - 1]
    assert "Carry it" in core[int(after["light"]) - 1]


def test_it_prints_its_own_entries_and_any_that_it_asks_for(tmp_path):
    text = "{{ toll }}\n\n## Light\n\n::entries foes\n\n[[core/Ghoul]]"
    assert printed(supplement(tmp_path, EEL, text)) == ("Mill 2 Light Eel HP 3 Ghoul", [])
    for line in ("::entries foes base=yes", "::entry foes Ghoul"):
        assert "It hates Light" in printed(supplement(tmp_path, EEL, line))[0]
    assert re.match(r"Mill Ghoul \(HP\s8", printed(supplement(tmp_path, EEL, "[[core/Ghoul]]{.stats}"))[0])


def test_a_reprinted_entry_keeps_its_own_picture(tmp_path):
    own = {"art/teeth.png": picture(format="JPEG")}
    mill, core = supplement(tmp_path, "", "::entry foes Ghoul", **own), tmp_path / "core"
    pictures = [{one.picture for one in record_of(load_edition(game), Report()).book} for game in (mill, core)]
    assert pictures[0] == pictures[1] != {""}


def test_it_takes_the_look_but_not_the_title_page(tmp_path):
    book = load_edition(supplement(tmp_path)).book
    assert (book.theme, book.paper.name, bool(book.colors)) == ("horror", "a5", True)
    assert (book.title, book.license, book.cards, book.pregens) == ("Mill", "", {}, 0)
    assert not load_edition(supplement(tmp_path, "theme: utility")).book.colors


@pytest.mark.parametrize(
    ("keys", "files", "playbooks"),
    [
        (EEL + "constants: {depth: 3}", {}, []),
        ("collections:\n  Spells: {entries: {Flood: {text: Wet.}}}", {}, ["witch"]),
        ("", {"playbooks/miller.yaml": "derived: {Flour: grit}"}, ["miller"]),
        ("", {"playbooks/Guard.yaml": "derived: {Pike: 1}"}, ["guard"]),
        ("constants: {toll: 3}", {}, ["guard"]),
    ],
)
def test_it_has_only_the_sheets_that_are_new_or_changed(keys, files, playbooks, tmp_path):
    assert [order.playbook for order in sheet_orders(load_edition(supplement(tmp_path, keys, **files)))] == playbooks


def test_what_the_base_keeps_for_a_tag_stays_hidden(tmp_path):
    editions = {"editions/keeper.yaml": "tags: [gm]", "editions/dear.yaml": "based_on: {edition: gm}"}
    game = supplement(tmp_path, "", "{{ toll }}\n\n::entries foes", **editions)
    assert "HUSH" not in printed(game)[0]
    assert re.match(r"Mill 2 .*HUSH", printed(game, "keeper")[0])
    assert re.match(r"Mill 5 .*HUSH", printed(game, "dear")[0])


def test_a_supplement_may_rest_on_a_supplement(tmp_path):
    supplement(tmp_path, EEL + "title: The Mill", "::entries foes")
    game = supplement(tmp_path, "", '[[Eel]] [[Ghoul]] {{ foes("Eel").hp + toll }}', base="mill", name="weir")
    assert printed(game) == ("Mill Eel Ghoul 5", [])
    assert Session(str(game), game, "standard").roots() == [tmp_path / name for name in ("weir", "mill", "core")]


def test_a_base_inside_is_none_of_its_chapters(tmp_path):
    write_game(tmp_path, {"game.yaml": "based_on: core", "mill.md": "# Mill\n\n{{ toll }}"})
    write_game(tmp_path / "core", CORE)
    assert printed(tmp_path) == ("Mill 2", [])


@pytest.mark.parametrize(
    ("base", "told"),
    [
        ("cor", "there is no game `cor`"),
        ("../core", "is a path, but `based_on` takes a name"),
        ("..", "is a path"),
        ("loose", "there is no game `loose`"),
        ("linked", "is only a link"),
        ("ring", "in a circle: mill → ring → mill"),
        ("mill", "in a circle: mill → mill"),
        ("{game: core, edition: gn}", "there is no edition `gn`"),
        ("broken", "broken/game.yaml:1:1: error: unknown key `titel`"),
    ],
)
def test_a_base_that_cannot_be_had(base, told, tmp_path):
    write_game(tmp_path, {"loose/a.md": "# A", "ring/game.yaml": "based_on: mill", "broken/game.yaml": "titel: A"})
    game = supplement(tmp_path, base=base)
    (game / "linked").symlink_to(tmp_path / "core")
    assert told in run("check", game).stderr


def test_it_reads_nothing_outside_itself_and_its_base(tmp_path):
    game = supplement(tmp_path)
    write_game(tmp_path, {"private.png": picture(), "other/game.yaml": "title: Other", "other/map.png": picture()})
    (game / "out.png").symlink_to(tmp_path / "private.png")
    (tmp_path / "core/art/out.png").symlink_to(tmp_path / "private.png")
    (tmp_path / "core/up").symlink_to(tmp_path)
    folder = open_folder(game)
    outside = (
        "../private.png",
        "../other/map.png",
        "out.png",
        "art/out.png",
        "up/private.png",
        str(tmp_path / "private.png"),
    )
    texts = ("../core/chapters/3.md", "chapters/3.md", "theme/../chapters/3.md", ".base/theme/../chapters/3.md")

    assert folder.data("art/teeth.png") == CORE["art/teeth.png"]
    for path in (*outside, *texts):
        for spelling in (path, f".base/{path}", f".base/.base/{path}"):
            with pytest.raises(RulepressError):
                folder.data(spelling)


def test_new_starts_one(tmp_path):
    write_game(tmp_path / "core", CORE)
    assert run("new", tmp_path / "old-mill", "--based-on", tmp_path / "core").exit_code == 0
    assert "based_on: core\n" in (tmp_path / "old-mill/game.yaml").read_text()
    assert run("check", tmp_path / "old-mill", "--strict").exit_code == 0
    assert "must stand beside" in run("new", tmp_path / "far/mill", "--based-on", tmp_path / "core").stderr


def test_a_stored_supplement_still_opens():
    game = ROOT / "tests/format-1/product-line/weir"
    assert printed(game) == ("The Weir A Pike takes the 3 pence. Eel HP 2", [])
    assert list(record_of(load_edition(game), Report()).decks["Foes"]) == ["Pike", "Eel"]


def test_its_cards_cite_the_base(tmp_path):
    spells = "collections:\n  Spells: {entries: {Flood: {text: 'It drowns [[Ghoul]]s, but no [[Flood]].'}}}"
    game = supplement(tmp_path, f"{spells}\ncards: {{Spells: }}")
    assert run("build", game, "--only", "cards", "-j", "1", "-o", tmp_path / "out").exit_code == 0
    page = pypdfium2.PdfDocument(tmp_path / "out/mill/standard/cards/spells.pdf")[0]
    text = " ".join(page.get_textpage().get_text_range().split())
    assert re.search(r"It drowns Ghouls \(Salt Road, p\. \d\), but no Flood\.", text)
