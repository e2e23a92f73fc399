"""What `check` says of art, and what the web page makes of it."""

import pytest

from artwork import PICTURES
from books import read
from rulepress.diagnostics import Report
from rulepress.web.page import web_page
from support import load_edition, run


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("![A](art/wide.png){.bleeed}", "Did you mean `.bleed`?"),
        ("![A](art/wide.png){.top .bottom}", "cannot be both `.top` and `.bottom`"),
        ("![A](art/wide.png){.wrap}", "`.wrap` needs a side"),
        ("> ![A](art/wide.png){.spread}", "cannot stand in a box"),
        ("![A](art/none.png){.bleed}", "there is no picture `art/none.png`"),
        ("::map", "names no picture"),
        ("::map art/none.png 1=5%,5%", "there is no picture `art/none.png`"),
        ("::map art/wide.png 9=5%,5%", "key 9 of this map leads to no heading"),
        ("::map art/wide.png 1=5%", "`5%` is no place for key 1"),
        ("::map art/wide.png 5%,20%", "`5%,20%` is not a key with its place"),
        ("::map art/wide.png 1=120%,5%", "key 1 is off the map"),
        ("::map art/wide.png 1=5%,5% 2=5%,6%", "key 2 would cover key 1"),
        ("::map art/wide.png titel=A", "Did you mean `title`?"),
        ("::map art/wide.png size=huge", "no size `huge`"),
        ("::clock six", "2 to 24 segments, not `six`"),
        ("::clock 6 name=Alarm", "no setting `name`"),
    ],
)
def test_a_mistake_in_a_chapter_is_told_with_its_line(make_game, text, said):
    result = run("check", make_game({**PICTURES, "game.yaml": "title: A", "chapters/a.md": f"# A\n\n{text}\n\n## 1 B"}))
    assert "a.md:3:" in result.stderr and said in result.stderr


@pytest.mark.parametrize(
    ("key", "said"),
    [
        ("page_background: art/none.png", "there is no file `art/none.png`"),
        ("page_background: {lefft: art/wide.png}", "Did you mean `left`?"),
        ("text_size: 2pt", "not a size for the text"),
        ("chapter_start: rihgt", "Did you mean `right`?"),
    ],
)
def test_a_mistake_in_a_key_is_told_with_its_line(make_game, key, said):
    result = run("check", make_game({**PICTURES, "game.yaml": f"title: A\n{key}", "chapters/a.md": "# A"}))
    assert "game.yaml:2:" in result.stderr and said in result.stderr


def test_a_missing_opener_is_told_and_another_programs_start_is_ignored(make_game):
    book = read(make_game({"a.md": "---\nstart: 2024-01-05\nopener: none.png\n---\n# A\n\nText."}))
    assert book.messages == ["3: error: there is no picture `none.png` in the game's folder"]
    book = read(make_game({"a.md": "---\nstart: 2024-01-05\npages: 12-15\n---\n# A\n\nText."}))
    assert not book.messages
    assert not any(block.side for block in book.blocks)


def test_each_map_leads_to_the_headings_that_follow_it(make_game):
    level = "::map art/wide.png 1=5%,5% A=50%,50%\n\n## A goblin\n\n## 1d6 rats\n\n## 1. {0}\n\n## A. {0}\n\n"
    book = read(make_game({**PICTURES, "a.md": "# A\n\n" + level.format("Up") + level.format("Down")}))
    assert not book.messages
    assert book.tree.xpath(".//div[@class='map-key']/a/@href") == ["#a.1-up", "#a.a-up", "#a.1-down", "#a.a-down"]


def test_the_web_page_holds_every_picture(make_game):
    places = (".bleed", ".spread", ".top", ".filler", ".left .wrap", ".icon")
    text = "\n\n".join(f"![Art](art/triangle.png){{{place}}}" for place in places)
    game = make_game({**PICTURES, "a.md": f"---\nopener: art/tall.png\n---\n# A\n\n{text}\n\n::map art/wide.png"})
    page = web_page(load_edition(game), 1, Report()).decode()
    assert page.count('<img src="data:image/png') == len(places) + 2
    assert page.count("shape-outside: url(data:image/png") == 1
