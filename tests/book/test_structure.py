import pytest

from books import filler, picture, read


def titles(book):
    return book.texts("h1")


def test_order_is_front_matter_then_natural(make_game):
    files = {
        "10-last.md": "text",
        "2-early.md": "text",
        "z.md": "---\nnav_order: 1\nlayout: {{ odd: yaml\ntitle: Zed: the Start\n---\ntext",
        "README.md": "# Welcome",
        "more/b.md": "+++\nweight = 2\n+++\n## Bee\n\n### Part",
        "more/c.md": "---\norder: 1.5\n---\n# Sea",
    }
    book = read(make_game(files))
    assert titles(book) == ["Welcome", "Zed: the Start", "Early", "Last", "Sea", "Bee"]
    assert [(entry.level, entry.text) for entry in book.manuscript.contents][4:] == [
        (0, "More"),
        (1, "Sea"),
        (1, "Bee"),
        (2, "Part"),
    ]


def test_prose_between_two_rules_is_not_front_matter(make_game):
    assert "A true tale" in read(make_game({"a.md": "---\nA true tale\n\n---\n\nrest"})).words


def test_listed_chapters_and_an_edition_s_changes(make_game):
    files = {
        "game.yaml": "chapters: [chapters/b.md, genres, a]",
        "genres/noir.yaml": "title: Noir",
        "genres/noir.md": "Rain.",
        "editions/de.yaml": """
            chapters:
              replace: {chapters/b.md: editions/de/b.md}
              drop: [chapters/a.md]
              add: [{file: editions/de/new.md, after: editions/de/b.md}]
            """,
        **{f"{path}.md": f"# {path}" for path in ("chapters/a", "chapters/b", "editions/de/b", "editions/de/new")},
    }
    assert titles(read(make_game(files))) == ["chapters/b", "Noir", "chapters/a"]
    assert titles(read(make_game(files), "de")) == ["editions/de/b", "editions/de/new", "Noir"]


def test_skipped_heading_levels_close_up(make_game):
    book = read(make_game({"a.md": "# A\n\n#### B\n\n###### C\n\n## D\n\n# E"}))
    assert [heading.tag for heading in book.tree] == ["h1", "h2", "h3", "h2", "h1"]


def openings(units):
    """The number of chapters that open in each unit of text."""
    return [sum(block.kind == "opener" for block in unit.blocks) for unit in units if unit.blocks]


def test_the_chapters_of_a_folder_all_start_the_same_way(make_game):
    files = {f"folk/{number}.md": filler(400 + 60 * number) for number in range(10)}
    files |= {f"lore/{number}.md": filler(4000 if number == 3 else 300) for number in range(8)}
    files["folk/6b.md"] = "Two lines."
    assert openings(read(make_game(files)).manuscript.units) == [1] * 6 + [2, 1, 1, 9]


def test_chapters_that_run_on_are_still_cut_into_units(make_game):
    units = read(make_game({f"{number}.md": filler(295) for number in range(50)})).manuscript.units
    assert list(zip(openings(units), (unit.runs_on for unit in units), strict=True)) == [(30, True), (20, False)]


@pytest.mark.parametrize(("words", "titles"), [(5000, ["Players", "Wardens"]), (3000, [])])
def test_parts_have_pages_only_in_a_long_book(make_game, words, titles):
    files = {f"{folder}/{name}.md": filler(words) for folder in ("players", "wardens") for name in "abc"}
    parts = [unit.part for unit in read(make_game(files)).manuscript.units if unit.part]
    assert [part.title for part in parts] == titles
    assert all([line.text for line in part.chapters] == ["A", "B", "C"] for part in parts)


def test_contents_leave_out_the_headings_of_a_pattern(make_game):
    files = {f"{name}.md": f"## Names\n\n## Starting Gear\n\n## Why {name}?" for name in "abcde"}
    files["f.md"] = "## Travel\n\n## Names\n\n## Rest"
    contents = read(make_game(files)).manuscript.contents
    assert [line.text for line in contents] == [*"ABCDEF", "Travel", "Rest"]


def test_one_long_chapter_of_a_pattern_is_listed_like_the_others(make_game):
    files = {f"{name}.md": f"## Names\n\n## Starting Gear\n\n## Why {name}?" for name in "abcde"}
    files["c.md"] += "\n\nSalt and more salt." * 300
    assert [line.text for line in read(make_game(files)).manuscript.contents] == [*"ABCDE"]


LINKED = {
    "rules/01-gear.md": "---\npermalink: /shop/\n---\n# Gear\n\n## Packs & Bags\n\n## Rope {#cord}\n\n## Notes",
    "rules/fights.md": "# Fights\n\n## Notes\n\n## Notes\n\n## Größe",
}


@pytest.mark.parametrize(
    ("link", "id"),
    [
        ("[x](rules/01-gear.md)", "01-gear.gear"),
        ("[x](./rules/01-gear.html#packs--bags)", "01-gear.packs-bags"),
        ("[x](/site/rules/gear/#cord)", "01-gear.cord"),
        ("[x](/shop/#notes)", "01-gear.notes"),
        ("[x](rules/fights.md/#notes-1)", "fights.notes.2"),
        ("[x](rules/fights.md#gr%C3%B6%C3%9Fe)", "fights.groe"),
        ("[[Gear#Packs & Bags|x]]", "01-gear.packs-bags"),
        ("[[fights|x]]", "fights.fights"),
        ("[[Rope|x]]", "01-gear.cord"),
        ("[x](#notes)", "fights.notes"),
        ("[x]({{ site.baseurl }}/shop/#cord)", "01-gear.cord"),
        ("[x]({% link rules/fights.md %})", "fights.fights"),
        ("[x]({{ '/shop/' | relative_url }})", "01-gear.gear"),
        ('[x]({{< ref "fights.md#notes" >}})', "fights.notes"),
        ("text ^a1b2\n\n[[#^a1b2|x]]", "z.a1b2"),
        ('<a href="#cord">x</a>', "01-gear.cord"),
    ],
)
def test_links_resolve_as_sites_and_apps_write_them(make_game, link, id):
    book = read(make_game({**LINKED, "z.md": f"# Zed\n\n{link}"}))
    assert (book.tree.xpath("//a/@href"), book.problems) == ([f"#{id}"], [])
    assert book.tree.xpath(f"//*[@id='{id}']")
    assert book.words.endswith("x (p. 000)")


def test_of_equal_headings_the_nearest_wins(make_game):
    book = read(make_game({"a.md": "# A\n\n## Gear\n\n[x](#gear)\n\n" + "text\n\n" * 9 + "## Gear\n\n[y](#gear)"}))
    assert book.tree.xpath("//a/@href") == ["#a.gear", "#a.gear.2"]


def test_dead_links_are_text_and_web_links_live(make_game):
    book = read(make_game({"a.md": "# A\n\n[one](#gone) [two](b.md)\nhttps://example.org/a-1-2, [w](http://x.org)"}))
    assert book.tree.xpath("//a/@href") == ["https://example.org/a-1-2", "http://x.org"]
    assert book.words == "A one two https://example.org/a-1-2, w"
    assert {problem.kind for problem in book.problems} == {"dead links"}
    assert len(book.problems) == 2


def test_index_terms_gather_whatever_their_case(make_game):
    book = read(make_game({"a.md": '# A\n\n[Zeal]{.index} [ambush]{.index} [Ambushed]{.index term="Ambush"}'}))
    assert [(term.text, len(term.ids)) for term in book.manuscript.index] == [("Ambush", 2), ("Zeal", 1)]


def contents(book):
    return [entry.text for entry in book.manuscript.contents]


def test_a_heading_without_words_is_no_heading(make_game):
    text = "# ![Logo](a.png)\n\n## {#here}\n\n## &#x200b;\n\n## Two<br>lines[^a]\n\n[x](#here)\n\n[^a]: note"
    book = read(make_game({"intro.md": text, "a.png": picture()}))
    assert (contents(book), book.problems) == (["Intro", "Two lines"], [])
    assert len(book.tree.xpath("//h1 | //h2")) == 2
    assert book.tree.xpath("figure/img/@alt") == ["Logo"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", '<div align="center">\n\n# The Road\n\n</div>\n\n## Part'),
        ("a.md", '# The Road\n\n<a name="x"/>\n\n<b>unclosed\n\n## Part\n\n[x](#x)'),
        ("a.md", "---\ntitle: >-\n  The\x0c\n  Road\n---\ntext\n\n## Part"),
        ("a.md", "---\n\n# The Road\n\nNote: text\n\n---\n\n## Part"),
        (f"The Road {'0a' * 16}.md", "text\n\n## Part"),
    ],
)
def test_titles_and_headings_are_found_in_untidy_files(make_game, name, text):
    book = read(make_game({name: text}))
    assert (contents(book), book.problems) == (["The Road", "Part"], [])
