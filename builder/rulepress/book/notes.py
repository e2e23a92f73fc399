"""Lifts footnotes and margin notes out of a chapter's text, for the make-up to set on the pages of their marks."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, cycle
from string import ascii_lowercase

from rulepress.book.model import Block, Chapter
from rulepress.game.geometry import Geometry
from rulepress.markdown.elements import HEADINGS, Element, from_html, line_in, make, to_html

_MARKS = re.compile(r'<[^<>]* data-note="([^"]+)"')
_NOT_BESIDE = ("art", "break", "opener")


def lift_notes(chapters: Sequence[Chapter], page: Geometry) -> list[Chapter]:
    """The chapters share pages, so their footnotes share one count."""
    numbers = count(1)
    return [_lifted(chapter, page, numbers) for chapter in chapters]


def with_their_notes(text: Sequence[Block], waiting: dict[str, Block]) -> tuple[Block, ...]:
    """The text, and after it the notes that it marks, which are taken from `waiting`."""
    blocks, order = list(text), list(waiting)
    for block in blocks if waiting else ():
        ids = " ".join(_MARKS.findall(block.html)).split()
        blocks += [waiting.pop(id) for id in ids if id in waiting]
    return *text, *sorted(blocks[len(text) :], key=lambda note: order.index(note.note_id))


def _lifted(chapter: Chapter, page: Geometry, numbers: Iterator[int]) -> Chapter:
    has_footnotes = chapter.notes_at_foot and any('class="notes"' in block.html for block in chapter.blocks)
    has_margin_notes = bool(page.notes) and any("box-margin" in block.html for block in chapter.blocks)
    if not (has_footnotes or has_margin_notes):
        return chapter
    root, blocks = make("div"), {}
    for block in chapter.blocks:
        (element,) = from_html(block.html)
        root.append(element)
        blocks[element] = block
    footnotes = _footnotes(root, numbers) if has_footnotes else []
    margin_notes = _margin_notes(root, blocks, chapter.id, page.notes) if has_margin_notes else []
    if (chapter.blocks[0].columns or page.columns) > 1:
        _letter(root, margin_notes)
    text = [replace(blocks[element], html=to_html(element)) for element in root]
    text[0] = replace(text[0], side=chapter.blocks[0].side)

    notes = [
        Block(to_html(note), chapter.source.at(line_in(note)), note_id=note.get("data-note-id"))
        for note in (*footnotes, *margin_notes)
    ]
    return replace(chapter, blocks=tuple(text), notes=tuple(notes))


def _mark(element: Element, id: str) -> None:
    element.set("data-note", f"{element.get('data-note', '')} {id}".strip())


def _footnotes(root: Element, numbers: Iterator[int]) -> list[Element]:
    """A note that no text leads to stays in its list."""
    lists = root.xpath(".//ol[@class='notes']")
    listed = {f"#{item.get('id')}": item for notes in lists for item in notes}
    links = root.xpath(".//sup[@class='note-mark']/a[not(ancestor::ol[@class='notes'])]")
    lifted: dict[Element, str] = {}
    for link in links:
        if (note := listed.get(link.get("href"))) is None:
            continue
        if note not in lifted:
            lifted[note] = str(next(numbers))
            note.set("data-line", next(iter(note.xpath(".//@data-line")), str(line_in(link))))
            links += note.xpath(".//sup[@class='note-mark']/a")
        link.text = lifted[note]
        _mark(link, note.get("id"))
    for note, number in lifted.items():
        note.getparent().remove(note)
        _shape_footnote(note, number)
    for notes in lists:
        for item in notes:
            item.set("value", str(next(numbers)))
        if not len(notes):
            notes.drop_tree()
    return list(lifted)


def _shape_footnote(note: Element, number: str) -> None:
    note.tag, note.tail = "div", None
    note.attrib.update({"class": "footnote", "data-note-id": note.get("id")})
    if not len(note) or note[0].tag != "p":
        note.insert(0, make("p"))
    label = make("span", number, "note-number")
    label.tail, note[0].text = note[0].text, None
    note[0].insert(0, label)


def _letter(root: Element, notes: list[Element]) -> None:
    """Another column may stand between a note and its paragraph, so both get a letter."""
    marks = {id: mark for mark in root.xpath(".//*[@data-note]") for id in mark.get("data-note").split()}
    letters = cycle(ascii_lowercase)
    for note in notes:
        mark = marks.get(note.get("data-note-id"))
        marked, opening = (_first_text(element) for element in (mark, note))
        if marked is not None and opening is not None:
            marked.set("data-letter", marked.get("data-letter") or next(letters))
            opening.set("data-letter", marked.get("data-letter"))


def _first_text(element: Element | None) -> Element | None:
    texts = () if element is None else element.iter("p", "li", "dt", "th", "td", "figcaption", *HEADINGS)
    return next((text for text in texts if text.find("p") is None), None)


def _margin_notes(root: Element, blocks: dict[Element, Block], chapter_id: str, width: float) -> list[Element]:
    def can_carry(element: Element) -> bool:
        block = blocks.get(element)
        is_apart = block is not None and (block.kind in _NOT_BESIDE or block.sheet is not None)
        return not is_apart and not {"box-margin", "box-title", "column-break"} & set(element.classes)

    notes = []
    for number, note in enumerate(root.xpath(".//div[contains(@class, 'box-margin')]"), 1):
        if "box-margin" not in note.classes or any(outer in notes for outer in note.iterancestors()):
            continue
        # It belongs to the block before it. Under a title or a page break, it belongs to the next.
        before = [other for other in note.itersiblings(preceding=True) if "box-margin" not in other.classes][:1]
        around = [] if note.getparent() is root else [note.getparent()]
        beside = next(filter(can_carry, [*before, *note.itersiblings(), *around]), None)
        if beside is None:
            continue
        id = f"{chapter_id}.margin.{number}"
        _mark(beside, id)
        note.attrib.update({"data-note-id": id, "data-margin": f"{width:g}", "data-line": str(line_in(note))})
        note.set("class", "margin-note")
        note.drop_tree()
        note.tail = None
        notes.append(note)
    return notes
