"""The web edition as a file."""

import json
import re
from base64 import b64encode
from hashlib import sha256

import pytest
from lxml import html

from rulepress.game.labels import labels_of
from rulepress.source.files import TEMPLATES
from rulepress.theme.palette import contrast, dark_colors
from rulepress.web.packing import packed
from support import ROOT, run, write_game
from web_games import FILES, write_page


def test_only_its_own_script_may_run_and_no_text_can_end_it(tmp_path):
    page = html.fromstring(
        write_page(tmp_path, {"spells.csv": FILES["spells.csv"].replace("Priest", "</script><b>")}).read_bytes()
    )
    data, script = page.xpath("//script")
    hash = b64encode(sha256(script.text.encode()).digest()).decode()
    policy = page.xpath("//meta[@http-equiv]/@content")[0]
    assert policy.startswith("default-src 'none';")
    assert policy.endswith(f"script-src 'sha256-{hash}'")
    assert "root" in json.loads(data.text)
    assert not re.search(r"innerHTML|insertAdjacentHTML|\beval\(|fetch\(", script.text)


def test_a_withheld_table_is_neither_rolled_nor_stored(tmp_path):
    secret = "::: only gm\n::table gems\n::table ends\n:::"
    book = FILES["book.md"].replace("::odds risk bonus=0..2", "")
    page = write_page(tmp_path, {"editions/gm.yaml": "tags: [gm]", "book.md": book, "gm.md": secret}).read_text()
    assert "Coins" in page
    assert not re.findall("rubies|Costly", page)


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("Take 1d6 + 1d4, or d% or 3d6×10 gp. Roll 4d6kh3!", ["1d6 + 1d4", "d%", "3d6×10", "4d6kh3"]),
        ("Wirf 2W6 oder W20, 1к6.", ["2W6", "W20", "1к6"]),
        ("Room D7, `1d6`, a3d6, 2d6ish, b[2d12] and [1d4](#a).", []),
    ],
)
def test_the_dice_in_a_text_are_found(tmp_path, text, dice):
    page = html.fromstring(write_page(tmp_path, {"book.md": f"# A\n\n{text}"}).read_bytes())
    assert page.xpath("//main/div/p/span[@data-dice]/text()") == dice


def test_what_is_repeated_is_packed_once():
    rows = [["a long enough row", "~"], {"a": None}]
    assert json.loads(packed({"one": rows, "two": [rows, 1, True]})) == {
        "shared": [[["a long enough row", "~~"], {"a": None}]],
        "root": {"one": "~0", "two": ["~0", 1, True]},
    }


def test_every_word_of_the_script_is_there_in_six_languages():
    def words(file):
        lines = (line.split(": ", 1) for line in file.read_text(encoding="utf-8").splitlines())
        return {key: sorted(re.findall(r"\{\w+\}", text)) for key, text in lines}

    english, *others = (words(TEMPLATES / f"labels/web/{code}.yaml") for code in ("en", "de", "es", "fr", "pt", "ru"))
    assert all(other == english for other in others)
    scripts = "".join(file.read_text(encoding="utf-8") for file in (ROOT / "builder/rulepress/web/script").glob("*.js"))
    assert set(re.findall(r'\bsay\("(\w+)"', scripts)) <= set(labels_of("en"))


@pytest.mark.parametrize("accent", ["#000080", "#000000", "#ffff00"])
def test_a_games_own_accent_reads_in_the_dark(accent):
    colors = dark_colors({"accent": accent, "tint": "#ffe0e0"}, {"paper": "#111111", "tint": "#222222"})
    assert contrast(colors["accent"], colors["tint"]) >= 7


def test_an_authors_own_colours_keep_the_page_light(tmp_path):
    assert "prefers-color-scheme" in write_page(tmp_path, {"theme/style.css": "h2 { color: var(--ink) }"}).read_text()
    assert "prefers-color-scheme" not in write_page(tmp_path, {"theme/style.css": "h2 { color: navy }"}).read_text()


def test_build_makes_it_on_request_and_then_keeps_it_up_to_date(tmp_path):
    game, out = write_game(tmp_path / "salt", {"a.md": "# A\n\nZebulon"}), tmp_path / "out"
    page = out / "salt/standard/rulebook.html"
    assert run("build", game, "--only", "web", "-j1", "-o", out).exit_code == 0
    assert [path.name for path in page.parent.iterdir()] == [page.name]
    assert "Zebulon" in page.read_text()
    write_game(game, {"a.md": "# A\n\n%%Zebulon%%"})
    assert run("build", game, "-j1", "-o", out).exit_code == 0
    assert "Zebulon" not in page.read_text()


def test_a_sheet_wraps_the_words_that_it_gives_and_offers_the_dice_in_its_rules(tmp_path):
    rules = """
        choices: {Moves: {show: checklist, from: {Blast: {text: Deal 2d4 harm.}}}}
        fields:
          Bonds:
            type: rows
            columns: {Who: , Bond: {formula: '""'}}
            names: {Fate: {Bond: '"will play a part in what is to come"'}}
        """
    page = html.fromstring(write_page(tmp_path, {"game.yaml": rules, "book.md": "# A"}).read_bytes())
    assert page.xpath("//*[@class='sheet-rule']//*[@data-dice]/text()") == ["2d4"]
    assert page.xpath("//textarea[@data-id='bonds__fate__bond']/text()") == ["will play a part in what is to come"]
