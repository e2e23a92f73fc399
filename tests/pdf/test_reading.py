"""`rulepress read`, and printing what it gives."""

import json
import shutil
from random import Random

import pikepdf
import pytest

from sheets import field_values, make_sheet, type_into
from support import run, run_json, write_game

pytestmark = pytest.mark.filterwarnings("ignore:This document has .* form widget")

FILES = {
    "game.yaml": """
        every_attribute: {roll: 3d6, derived: {Mod: floor((score - 10) / 2)}}
        attributes: {Grit: {track: yes}, Luck: }
        choices: {Name: [Ada, Bram]}
        derived: {Omen: 1d100, Fate: omen + grit, Carry: grit * 2}
        fields:
          Motto:
          Pack: {type: list, slots: 3, start: '["Torch"]'}
          Stress: {type: track, boxes: 4}
          Hit die: {type: die}
        sheet: {hide: [omen]}
    """,
    "options/secrets.yaml": "attributes: [Treachery]",
    "editions/lean.yaml": """
        options: []
        remove: [attributes.luck]
        derived: {Carry: grit * 3}
        sheet: {hide: [omen, motto]}
    """,
}
TYPED = {"name": "No: #1", "grit": "14", "grit_current": "9", "grit_mod": "+4", "motto": "010", "hit_die": "D8"}
TYPED |= {
    "pack__1": "Rope, frayed",
    "pack__3": "yes",
    "stress__1": True,
    "stress__4": True,
    "notes": "2 *x* 3\n{{ a }}",
}


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return write_game(tmp_path_factory.mktemp("game"), FILES)


@pytest.fixture(scope="module")
def blank(game):
    return make_sheet(game / "blank.pdf", game)


@pytest.fixture
def sheet(blank, tmp_path):
    return shutil.copy(blank, tmp_path / "sheet.pdf")


def printed_again(game, sheet, *options):
    (file := sheet.with_name("hero.yaml")).write_text(run("read", sheet).stdout, encoding="utf-8")
    result = run("sheet", game, "--character", file, *options, "-o", sheet.with_name("again.pdf"))
    assert result.exit_code == 0, result.stderr
    return field_values(sheet.with_name("again.pdf")), result.stderr


def rewrite(sheet, change):
    with pikepdf.open(sheet, allow_overwriting_input=True) as pdf:
        change(pdf)
        pdf.save(sheet)


def test_what_was_typed_is_read_and_printed_again(game, sheet):
    type_into(sheet, *({name: text} for name, text in TYPED.items()), save=True)
    (character,) = run_json("read", sheet)
    assert character["name"] == "No: #1"
    assert character["values"] == {
        **{"motto": "010", "grit": 14, "grit_current": 9, "grit_mod": 4, "luck": "", "hit_die": "d8"},
        **{"stress": 2, "pack": ["Rope, frayed", "", "yes"], "omen": ""},
    }
    fields, warnings = printed_again(game, sheet, "--theme", "sci-fi", "--paper", "a5")
    tidied = {"hit_die": "d8", "stress__2": "/Yes", "stress__4": "/Off"}
    assert (fields, warnings) == (field_values(sheet) | tidied, "")


def test_another_edition_works_values_out_its_own_way_and_names_those_it_has_no_place_for(game, sheet):
    type_into(sheet, {"grit": "10", "luck": "7", "motto": "Onward"}, save=True)
    fields, warnings = printed_again(game, sheet, "-e", "lean")
    assert fields["carry"] == "30"
    assert "no place for `luck`" in warnings
    assert "no place for `motto`" in warnings
    with pikepdf.open(sheet.with_name("again.pdf")) as pdf:
        streams = b"".join(one.read_bytes() for one in pdf.objects if isinstance(one, pikepdf.Stream)).lower()
    assert b"grit_mod" in streams
    assert not any(word in streams for word in (b"treachery", b"secrets", b"luck"))


def test_a_viewer_without_scripts_leaves_calculated_values_to_the_next_print(game, sheet):
    type_into(sheet, {"grit": "16"}, save=True, scripts=False)
    assert field_values(sheet)["carry"] == ""
    fields, _ = printed_again(game, sheet)
    assert (fields["carry"], fields["grit_current_mod"], fields["luck"], fields["name"]) == ("32", "+3", "", "")


def test_a_party_comes_back_whole_with_its_hidden_rolls_and_without_blank_sheets(game, tmp_path):
    nobody = write_game(tmp_path, {"nobody.yaml": "roll: no\nvalues: {pack: ''}"}) / "nobody.yaml"
    party = make_sheet(tmp_path / "party.pdf", game, "--character", nobody, "--pregens", 2, "--seed", 3)
    for read, rolled in zip(run_json("read", party), run_json("roll", game, "-n", 2, "--seed", 3), strict=True):
        assert read == rolled | {"values": {id: rolled["values"][id] for id in ("grit", "luck", "pack", "omen")}}
    assert printed_again(game, party)[0]["c2__fate"] == field_values(party)["c3__fate"]


def with_stale_list(pdf):
    copies = [pikepdf.Dictionary(T=field.T, FT=field.FT, V="") for field in pdf.Root.AcroForm.Fields]
    pdf.Root.AcroForm.Fields = [pdf.make_indirect(copy) for copy in copies]


def with_parents(pdf):
    for widget in pdf.pages[0].Annots:
        widget.Parent = pdf.make_indirect(pikepdf.Dictionary(T=widget.T, V=widget.V, Kids=[widget]))
        del widget["/T"], widget["/V"]
    pdf.Root.AcroForm.Fields = []


def with_ticks_only_drawn(pdf):
    for field in pdf.Root.AcroForm.Fields:
        if field.FT == "/Btn":
            field.V = pikepdf.Name.Off


@pytest.mark.parametrize(
    "change",
    [
        with_stale_list,
        with_parents,
        with_ticks_only_drawn,
        lambda pdf: setattr(pdf.Root.AcroForm, "Fields", list(pdf.Root.AcroForm.Fields)[:2]),
        lambda pdf: pdf.Root.AcroForm.__delitem__("/Fields"),
        lambda pdf: pdf.pages[0].obj.__delitem__("/Annots"),
    ],
)
def test_values_are_found_wherever_a_viewer_leaves_them(sheet, change):
    type_into(sheet, {"name": "Ada", "grit": "14", "stress__1": True}, save=True)
    rewrite(sheet, change)
    result = run("read", sheet, "--json")
    (character,) = json.loads(result.stdout)
    assert (character["name"], character["values"]["grit"], character["values"]["stress"]) == ("Ada", 14, 1)
    assert result.stderr == ""


def without_fields(pdf, count=1000):
    pdf.Root.AcroForm.Fields = pdf.pages[0].Annots = list(pdf.Root.AcroForm.Fields)[count:]


def test_a_removed_field_is_reported(sheet):
    rewrite(sheet, lambda pdf: without_fields(pdf, 1))
    assert "the field `name` has been removed" in run("read", sheet).stderr


def with_manifest(change):
    def spoil(sheet):
        def edit(pdf):
            stream = pdf.Root.AcroForm.Rulepress
            stream.write(json.dumps(change(json.loads(stream.read_bytes()))).encode())

        rewrite(sheet, edit)

    return spoil


def lock(sheet):
    with pikepdf.open(sheet, allow_overwriting_input=True) as pdf:
        pdf.save(sheet, encryption=pikepdf.Encryption(user="open", owner="sesame"))


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda sheet: sheet.write_text("name: Ada"), "is not a PDF"),
        (lambda sheet: sheet.write_bytes(sheet.read_bytes()[:3000]), "is damaged"),
        (lambda sheet: rewrite(sheet, lambda pdf: pdf.Root.__delitem__("/AcroForm")), "not a fillable rulepress sheet"),
        (lambda sheet: rewrite(sheet, without_fields), "has no fields left"),
        (lock, "is locked with a password"),
        (with_manifest(lambda manifest: manifest | {"format": 2}), "made by a newer rulepress"),
        (with_manifest(lambda manifest: manifest | {"keys": [[]]}), "is damaged"),
        (with_manifest(lambda manifest: " " * 21_000_000), "is damaged"),
        (lambda sheet: sheet.unlink(), "sheet.pdf"),
    ],
)
def test_a_file_that_cannot_be_read_gets_a_clear_message(sheet, spoil, message):
    spoil(sheet)
    result = run("read", sheet)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr


def test_no_damage_to_the_manifest_gives_a_traceback(blank, sheet):
    random, outcomes = Random(1), set()

    def damaged(node):
        if isinstance(node, dict | list) and node and random.random() < 0.9:
            place = random.choice(list(node) if isinstance(node, dict) else range(len(node)))
            node[place] = damaged(node[place])
            return node
        return random.choice([None, -1, 10**30, 0.5, "", "grit", "\ud800", [], {}, [["name", "carry"]], True])

    for _ in range(100):
        shutil.copy(blank, sheet)
        with_manifest(damaged)(sheet)
        outcomes.add(run("read", sheet).exit_code)
    assert outcomes == {0, 1}
