"""The nesting rules of PDF/UA-1, on markup that WeasyPrint tags wrongly. `make validate` runs the whole standard."""

import pikepdf
import pytest

from books import build_book, filler, picture
from support import write_game

ODD = f"""# Odd

- Tight

  loose paragraph
  - > quoted
    > - again
- ![A](a.png "Caption")
- [![B](a.png)](https://example.org)
- [ ] | a |
      |---|
-
- ## Heading

Term
: - list
: | a | b |
  |---|---|
  | 1 | 2 |

<li>stray item</li><dd>stray meaning</dd>
<ul>loose words<p>paragraph</p><li><ul><li>deep</li></ul></li><table><tr><td>cell</td></tr></table></ul>
<dl><div><dt>a</dt><dd><p>b</p><p>c</p></dd></div></dl>

<table><caption>one</caption><thead><tr><th>a</th><th>b</th></tr></thead><caption>two</caption></table>

<table><tr><td colspan="2">a</td><td rowspan="9">b</td></tr><tr></tr><tfoot><tr><th>f</th></tr></tfoot>
<tfoot><tr><td>g</td></tr></tfoot></table>

<table><tr><th rowspan="60">tall</th><td>first</td></tr>{f"<tr><td>{filler(12)}</td></tr>" * 59}</table>
"""
HOLDS = {
    "/L": {"/L", "/LI"},
    "/LI": {"/Lbl", "/LBody"},
    "/Table": {"/Caption", "/THead", "/TBody", "/TFoot", "/TR"},
    "/THead": {"/TR"},
    "/TBody": {"/TR"},
    "/TFoot": {"/TR"},
    "/TR": {"/TH", "/TD"},
}


def children(tag):
    return [kid for kid in tag.K if isinstance(kid, pikepdf.Dictionary) and "/S" in kid]


def descendants(tag):
    for child in children(tag):
        yield child
        yield from descendants(child)


@pytest.fixture(scope="module")
def tags(tmp_path_factory):
    game = write_game(tmp_path_factory.mktemp("tags") / "odd", {"odd.md": ODD, "a.png": picture()})
    with pikepdf.open(build_book(game)) as pdf:
        yield list(descendants(pdf.Root.StructTreeRoot))


def test_lists_and_tables_hold_only_their_own_parts(tags):
    parts = set().union(*HOLDS.values()) - {"/L", "/Caption"}
    assert {str(tag.S) for tag in tags} >= parts
    for tag in tags:
        names = {str(child.S) for child in children(tag)}
        assert names <= HOLDS[str(tag.S)] if str(tag.S) in HOLDS else not names & parts
        assert all(child.P.objgen == tag.objgen for child in children(tag))


def test_every_table_is_square_on_every_page(tags):
    for table in (tag for tag in tags if tag.S == "/Table"):
        names = [str(child.S) for child in children(table)]
        assert all(names.count(name) <= 1 for name in ("/Caption", "/THead", "/TFoot"))
        rows = [row for group in children(table) for row in children(group) if row.S == "/TR"]
        lengths = [0] * len(rows)
        for down, row in enumerate(rows):
            for cell in children(row):
                for covered in range(down, down + int(cell.get("/A", {}).get("/RowSpan", 1))):
                    lengths[covered] += int(cell.get("/A", {}).get("/ColSpan", 1))
        assert len(set(lengths)) <= 1


def test_a_link_on_a_picture_is_tagged_as_one(tags):
    links = [tag for tag in tags if any(isinstance(kid, pikepdf.Dictionary) and "/Obj" in kid for kid in tag.K)]
    assert {str(tag.S) for tag in links} == {"/Link"}
