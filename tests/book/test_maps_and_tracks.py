"""Keys of any spelling, hexes, the way back to a map, and boxes for a pencil."""

import pytest
from lxml import html

from artwork import PICTURES
from books import read
from rulepress.diagnostics import Report
from rulepress.web.page import web_page
from support import load_edition, run

MOOR = """
# Moor

::map art/wide.png hexes=4x3 Mill=0302 IV=10%,90% 03.04=80%,80%

## 0101 The Ferry
## 201 A room
## Hex 0403
## The Old Mill
## IV. Tower
## 03.04 Ford
"""
KEYED = ["0101-the-ferry", "hex-0403", "the-old-mill", "iv-tower", "03-04-ford"]


def test_keys_and_hexes_lead_to_their_headings_and_back(make_game):
    game = make_game({**PICTURES, "a.md": MOOR})
    book = read(game)
    assert not book.messages
    assert len(book.tree.find_class("hex-key")) == 12
    for tree in (book.tree, html.fromstring(web_page(load_edition(game), 1, Report()))):
        assert tree.xpath(".//figure//a/@href") == [f"#a.{id}" for id in KEYED]
        assert tree.xpath(".//h2[a[@href='#a.map']]/@id") == [f"a.{id}" for id in KEYED]
        assert tree.xpath(".//figure/@id") == ["a.map"]
    (mill,) = book.tree.xpath(".//div[a='Mill']/@style")
    assert mill.startswith("left: 61.54%; top: 42.8")


def test_tracks_and_clocks_in_a_chapter_and_in_entries(make_game):
    rules = """
        constants: {torches: 12}
        collections:
          Pets:
            layout: |
              ### {{ name }}

              {{ text }}

              ::track {{ health }} title="Health"
            entries:
              Hound: {health: 6, text: "::clock 4"}
              Owl: {health: 0, text: Wise.}
              Toad: {text: Damp.}
        """
    book = read(
        make_game({"game.yaml": rules, "a.md": "# A\n\n::track torches\n\n::track 7 group=6\n\n::entries pets"})
    )
    assert not book.messages
    boxes = [f"Boxes to tick: {count}" for count in (5, 5, 2, 6, 1)]
    assert book.tree.xpath(".//img/@alt") == [*boxes, "A blank clock with 4 segments", "Boxes to tick: 6"]
    assert book.words.count("Health") == 1


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("::map hexes=8", "`hexes` cannot be `8`"),
        ("::map hexes=40x40", "too small for their numbers"),
        ("::map hexes=2x2 Gate=0909", "this map has no hex 0909"),
        ("::track 12 group=0", "`group` cannot be `0`"),
        ("::map hexes=2x2 Watermeadow=5%,5%", "is too long"),
        ("::track 101", "0 to 100 boxes, not `101`"),
    ],
)
def test_a_mistake_is_told_with_its_line(make_game, text, said):
    result = run("check", make_game({"game.yaml": "title: A", "a.md": f"# A\n\n{text}"}))
    assert "a.md:3:" in result.stderr and said in result.stderr


def test_a_heading_leads_back_to_the_last_map_before_it(make_game):
    text = "# One\n\n::map hexes=2x2\n\n## 0101 Ford\n\n::map hexes=2x2\n\n## 0202 Mill"
    tree = read(make_game({"one.md": text})).tree
    assert tree.xpath(".//a[@class='to-map']/@href") == ["#one.map", "#one.map.2"]
