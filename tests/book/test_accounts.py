"""Every Markdown file is printed, or left out for a reason that `rulepress list` gives."""

import random
import re

import pytest

from books import read
from rulepress.book.accounts import left_out_files
from rulepress.book.scope import Setting
from rulepress.diagnostics import Report
from rulepress.game.geometry import geometry_of
from rulepress.game.labels import labels_of
from rulepress.theme.reading import read_tree
from rulepress.theme.theme import Theme
from support import load_edition, run

PATHS = [
    *("moves.md", "notes.md", "README.md", "reference.md", "chapters/moves.md", "chapters/rules/gear.md"),
    *("chapters/_drafts/next.md", "handouts/map.md", "foes/rat.md", "options/magic.md", "editions/de/regeln.md"),
]
HEADS = ["", "", "", "---\ndraft: true\n---\n", "---\nonly: gm\n---\n", "---\npublish: false\n---\n"]
KEYS = [
    ["", "chapters: [moves.md]", "chapters: [chapters, notes.md]", "chapters: [rules, foes/rat.md]"],
    ["", "handouts: [moves.md]", "handouts: [handouts]"],
    ["", "collections: {foes: {from: foes}}"],
]
EDITIONS = ["options: []", "handouts: [notes.md]", "chapters: {add: editions/de/regeln.md}"]


def printed_paths(edition):
    labels = labels_of("en")
    setting = Setting(edition, geometry_of(edition.book.paper, 1), labels)
    tree = read_tree(Theme("clean", edition, labels, Report(), ink_saver=False), setting, Report())
    return {PATHS[int(n)] for text in tree.texts for n in re.findall(r"file(\d+)", text.root.text_content())}


@pytest.mark.parametrize("seed", range(12))
def test_each_file_is_printed_or_has_a_reason(make_game, seed):
    chance = random.Random(seed)
    files = {path: f"{'' if 'foes' in path else chance.choice(HEADS)}file{n}" for n, path in enumerate(PATHS)}
    files["game.yaml"] = "\n".join(["language: en", *map(chance.choice, KEYS)])
    files["editions/gm.yaml"] = f"tags: [gm]\n{chance.choice(EDITIONS)}"
    game = make_game(files)
    for id in ("standard", "gm"):
        edition = load_edition(game, id)
        assert set(left_out_files(edition)) == set(PATHS) - printed_paths(edition)


@pytest.mark.parametrize("chapters", ["", "chapters: [moves.md]", "chapters: [chapters]"])
def test_a_handout_does_not_take_the_chapter_of_its_name(make_game, chapters):
    files = {"game.yaml": f"handouts: [moves.md]\n{chapters}", "moves.md": "# Card", "chapters/moves.md": "# Chapter"}
    assert read(make_game(files)).words == "Chapter"


@pytest.mark.parametrize("line", ["draft: true", "publish: false", "published: no"])
def test_a_draft_is_left_out_unless_chapters_names_it(make_game, line):
    files = {"a.md": "# A", "b.md": f"---\n{line}\n---\n# B"}
    book = read(make_game(files))
    assert (book.words, [problem.is_advice for problem in book.problems]) == ("A", [True])
    assert read(make_game(files | {"game.yaml": "chapters: [a.md, b.md]"})).words == "A B"


def test_list_gives_the_reasons(make_game):
    files = {"game.yaml": "title: Salt", "editions/gm.yaml": "tags: [gm]", "chapters/a.md": "# A", "todo.md": "x"}
    files |= {"chapters/b.md": "---\ndraft: true\n---\nx", "chapters/c.md": "::: gm\nx\n:::"}
    listed = run("list", make_game(files)).stdout.partition("Markdown files that are left out\n")[2]
    assert [" ".join(line.split()) for line in listed.splitlines()] == [
        "chapters/b.md a draft, by `draft: true`",
        "chapters/c.md all its text is hidden, or for other editions (in standard)",
        "todo.md it is outside chapters/, and neither `chapters` nor `handouts` names it",
    ]
