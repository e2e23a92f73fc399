"""Playbooks and kinds, from their files to the book, the sheets and back."""

import json
import re

import pikepdf
import pypdfium2
import pytest

import rulepress
from books import read
from rulepress.book.order import chapter_files
from rulepress.outputs.kinds.sheet import SheetOutput
from rulepress.outputs.orders import Setup
from support import load_edition, run, run_json, write_game

FILES = {
    "game.yaml": """
        title: Night Work
        paper: a5
        pregens: 3
        constants: {bonus: 2}
        every_attribute: {array: [2, 0]}
        attributes: [Force, Wits]
        derived: {Health: toughness + force}
        choices:
          Name: [Ada, Bram, Cleo, Dov]
          Move: {show: checklist}
        rolls:
          brawl: 1d6 + force
          scheme: 1d6 + wits
        """,
    "playbooks/breaker.yaml": """
        title: The Breaker
        constants: {toughness: 6}
        every_attribute: {best_first: [Force]}
        choices:
          Move: {from: {Wall: {text: Take a blow.}}}
        """,
    "playbooks/breaker.md": "Breakers have {{ toughness }} toughness.\n\n::entries move\n",
    "playbooks/whisper.yaml": """
        constants: {toughness: 4}
        choices: {Move: [Eavesdrop]}
        fields: {Favours: {type: number, start: 1}}
        """,
    "playbooks/whisper.md": "# Whisper\n\nHushed.\n",
    "playbooks/smugglers.yaml": "kind: crew\nfields: {Cargo: {start: [Salt]}}",
    "playbooks/smugglers.md": "# Smugglers\n\nThey sail.\n",
    "kinds/crew.yaml": "fields: {Heat: {type: number, start: bonus}}",
    "kinds/crew.md": "# Crews\n\nHeat starts at {{ heat }}.\n",
    "kinds/foe.yaml": "sheets: no\nattributes: [Force]\nderived: {Defence: force + bonus}",
    "options/grim.yaml": "constants: {toughness: 1, bonus: 5}\nfields: [Scars]",
    "characters/hound.yaml": "name: Hound\nkind: foe\nvalues: {force: 3}",
    "characters/moth.yaml": "name: Moth\nplaybook: whisper",
    "chapters/one.md": """
        # Playing

        ::: only whisper
        Whispers have {{ toughness }} toughness.
        :::

        ::character hound

        ::pregens playbook=breaker count=1
        """,
    "editions/lite.yaml": """
        playbooks: [breaker]
        kinds: [foe]
        fields: [Player]
        per_playbook:
          breaker: {title: Bruiser, constants: {toughness: 8}}
        per_kind:
          foe: {derived: {Defence: force}}
        """,
}


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return write_game(tmp_path_factory.mktemp("playbooks") / "night", FILES)


@pytest.fixture(scope="module")
def built(game):
    result = run("build", game, "--strict", "-j", "1", "-o", game.parent / "out")
    assert result.exit_code == 0, result.stderr
    return game.parent / "out/night/standard"


def words_in(path):
    return " ".join(" ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path)).split())


def test_a_character_has_the_rules_of_its_playbook_then_its_options(game):
    [breaker] = run_json("roll", game, "--playbook", "Breaker")
    [grim] = run_json("roll", game, "--playbook", "breaker", "--with", "grim")

    assert list(breaker) == ["name", "genre", "playbook", "options", "values"]
    assert breaker["values"] == {"force": 2, "wits": 0, "health": 8, "move": "Wall"}
    assert grim["values"]["health"] == 3


def test_a_party_is_dealt_across_the_playbooks(game):
    for seed in range(5):
        party = rulepress.load(game).roll(count=4, seed=seed)
        assert [{one["playbook"] for one in pair} for pair in (party[:2], party[2:])] == [{"breaker", "whisper"}] * 2
        assert len({one["name"] for one in party}) == 4


def test_a_value_that_is_set_keeps_to_the_playbooks_that_have_it(game):
    assert {one["playbook"] for one in run_json("roll", game, "-n", 3, "--set", "favours=2")} == {"whisper"}


def test_a_kind_shares_the_constants_and_none_of_a_character_s_values(game):
    [crew] = rulepress.load(game).roll(options="grim", kind="crew")

    assert (crew["kind"], crew["playbook"], crew["values"]) == ("crew", "smugglers", {"heat": 5, "cargo": ["Salt"]})


def test_a_kind_has_the_rolls_whose_values_it_has(game):
    assert set(load_edition(game).rules(kind="foe").library.functions) == {"brawl"}
    assert rulepress.load(game).odds("toughness", playbook="whisper").mean == 4


@pytest.mark.parametrize(
    ("changes", "told"),
    [
        ({"kinds/foe.yaml": "derived: {Rage: wits}"}, "A kind has none of a character's values."),
        ({"kinds/foe.yaml": "derived: {Rage: scheme}"}, "unknown name `wits`"),
        ({"playbooks/whisper.yaml": "choices: {Move: [Hide]}"}, "This is in the playbook `whisper`."),
        ({"playbooks/whisper.yaml": "constants: {toughness: 4}"}, "`Move` has nothing to choose from"),
        ({"playbooks/smugglers.yaml": "kind: crow"}, "Did you mean `crew`?"),
        ({"characters/moth.yaml": "playbook: wisper"}, "Did you mean `whisper`?"),
        ({"characters/moth.yaml": "playbook: whisper\nkind: crew"}, "`whisper` is no playbook of the kind `crew`"),
        ({"editions/lite.yaml": "per_playbook: {braker: {title: B}}"}, "Did you mean `breaker`?"),
        ({"chapters/one.md": "# One\n\n::sheet playbook=nobody"}, "there is no playbook `nobody`"),
    ],
)
def test_check_finds_a_fault_in_any_of_them(make_game, changes, told):
    checked = run("check", make_game(FILES | changes))

    assert checked.exit_code == 1
    assert told in checked.stderr


def test_chapters_follow_the_text_unless_they_are_placed(game, make_game):
    placed = make_game(FILES | {"editions/x.yaml": "chapters: [kinds, chapters, playbooks]"})

    def stems(edition):
        return [file.path.partition("/")[2][:-3] for file in chapter_files(edition)]

    assert stems(load_edition(game)) == ["one", "breaker", "whisper", "crew", "smugglers"]
    assert stems(load_edition(placed, "x")) == ["crew", "smugglers", "one", "breaker", "whisper"]
    assert stems(load_edition(game, "lite")) == ["one", "breaker"]


def test_a_folder_of_playbooks_with_no_rules_is_plain_chapters(make_game):
    edition = load_edition(make_game({"game.yaml": "chapters: [playbooks]", "playbooks/thief.md": "# Thief"}))

    assert (edition.playbooks, [file.path for file in chapter_files(edition)]) == ({}, ["playbooks/thief.md"])


def test_the_book_prints_each_with_its_own_rules(built):
    text = words_in(built / "rulebook.pdf").lower()

    for words in ("whispers have 4", "breakers have 6", "take a blow", "heat starts at 2", "defence 5"):
        assert words in text
    with pikepdf.open(built / "rulebook.pdf") as pdf, pdf.open_outline() as outline:
        assert [item.title for item in outline.root[-1].children] == ["The Breaker", "Whisper", "Crew: Smugglers"]


def test_each_playbook_and_kind_has_a_sheet_that_bears_its_name(built):
    names = sorted(path.stem for path in (built / "sheets").iterdir())

    assert names == ["breaker-blank", "crew-smugglers-blank", "pregens", "whisper-blank"]
    assert words_in(built / "sheets/breaker-blank.pdf").lower().startswith("the breaker")


def test_a_party_s_sheets_read_back_with_their_playbooks(game, built):
    read, rolled = run_json("read", built / "sheets/pregens.pdf"), run_json("roll", game, "-n", 3, "--seed", 1)

    assert [(one["name"], one["playbook"]) for one in read] == [(one["name"], one["playbook"]) for one in rolled]


def test_a_written_crew_goes_to_its_sheet_and_back(game, tmp_path):
    (tmp_path / "crew.yaml").write_text("name: Low Tide\nvalues: {heat: 7}", encoding="utf-8")
    printed = run(
        "sheet", game, "--playbook", "smugglers", "--character", tmp_path / "crew.yaml", "-o", tmp_path / "a.pdf"
    )
    [crew] = run_json("read", tmp_path / "a.pdf")

    assert printed.stderr == ""
    assert (crew["kind"], crew["playbook"], crew["values"]["heat"]) == ("crew", "smugglers", 7)


def test_files_are_named_by_genre_kind_and_playbook(make_game):
    more = {
        "genres/sea.yaml": "",
        "genres/sky.yaml": "",
        "kinds/crew.yaml": "genres: [sea]\npregens: 1\nfields: [Heat]",
    }
    folder = make_game(FILES | more | {"playbooks/breaker.yaml": FILES["playbooks/breaker.yaml"] + "genres: sky"})
    names = SheetOutput.in_build(load_edition(folder), Setup(str(folder), "standard"))

    assert [name[7:-4] for name in names] == [
        *("sea-whisper-blank", "sea-pregens", "sea-crew-smugglers-blank", "sea-crew-pregens"),
        *("sky-breaker-blank", "sky-whisper-blank", "sky-pregens"),
    ]
    assert run_json("roll", folder, "--kind", "crew")[0]["genre"] == "sea"


def test_an_edition_chooses_and_changes_them(game):
    lite = load_edition(game, "lite")

    assert (list(lite.playbooks), list(lite.kinds), list(lite.character_files)) == (["breaker"], ["foe"], ["hound"])
    assert run_json("roll", game, "-e", "lite")[0]["values"]["health"] == 10
    assert "player" not in lite.rules(kind="foe").values
    assert run("roll", game, "-e", "lite", "--playbook", "whisper").exit_code == 1


def test_diff_and_list_name_them(game):
    told, listed = run("diff", game, "standard", "lite").stdout, run("list", game).stdout

    for line in ("Bruiser: Toughness: 6 → 8", "Foe: Defence: Force + Bonus → Force", "Kind: removed Crew"):
        assert f"  {line}\n" in told
    assert told.count("Player") == 1
    assert "Smugglers (crew)" in listed.partition("Playbooks")[2].partition("Kinds")[0]


def test_a_copy_points_editors_to_their_schemas(game, tmp_path):
    assert run("new", tmp_path / "copy", "--from", game).exit_code == 0

    assert "../.schemas/playbook.json" in (tmp_path / "copy/playbooks/breaker.yaml").read_text(encoding="utf-8")
    assert "sheets" in json.loads((tmp_path / "copy/.schemas/kind.json").read_bytes())["anyOf"][0]["properties"]


def test_a_mixed_party_shows_a_value_that_only_one_playbook_has(tmp_path):
    def party(shown):
        return read(
            write_game(tmp_path / shown, {**FILES, "chapters/one.md": f"# One\n\n::pregens count=2 show={shown}"})
        )

    assert party("favours").texts("//*[@class='stat']") == ["Favours 1"]
    assert "`favours`" in party("favors").problems[0].hint


def test_the_pregens_of_one_playbook_are_those_of_the_party(make_game):
    files = {
        "game.yaml": "attributes: {Luck: 1d1000}\nchoices: {Name: [Ada, Bram, Cleo, Dov, Eve, Finn]}",
        **{f"playbooks/{id}.yaml": "" for id in "abc"},
        **{f"playbooks/{id}.md": f"# {id}\n\n::pregens count=2" for id in "abc"},
    }
    game = make_game(files)
    party = sorted(run_json("roll", game, "-n", 6, "--seed", 1), key=lambda one: one["playbook"])

    printed = re.findall(r"(Ada|Bram|Cleo|Dov|Eve|Finn)\D+(\d+)", read(game).words)
    assert printed == [(one["name"], str(one["values"]["luck"])) for one in party]
