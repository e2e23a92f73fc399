"""Markdown that is put together from a layout and from cells, where each line remembers its own file."""

import json
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace

from rulepress.book.directives import clock, track
from rulepress.book.directives.request import Request, parse_request
from rulepress.book.parts import Fragment
from rulepress.book.prose import read_prose
from rulepress.book.scope import Scope
from rulepress.diagnostics import Position
from rulepress.markdown import elements
from rulepress.markdown.elements import Element, line_in
from rulepress.source.files import Source
from rulepress.source.yaml import Text

BLOCK_SIGNS = ("|", "|-", "|+", ">", ">-", ">+")
IN_ENTRIES = {"clock": clock.parts, "track": track.parts}


@dataclass(frozen=True)
class PlacedLine:
    text: str
    at: Position
    role: str = ""
    """A class for the paragraph that it starts."""


def lines_of(text: str, at: Position) -> list[PlacedLine]:
    """A cell's lines all stand in that cell. Those of a file follow one another."""
    if at.cell:
        return [PlacedLine(line, at) for line in text.split("\n")]
    first = at.line + at.quote.partition(" #")[0].rstrip().endswith(tuple(f" {sign}" for sign in BLOCK_SIGNS))
    if first == at.line and "\n" not in text:
        return [PlacedLine(text, at)]
    return [PlacedLine(line, Position(at.file, first + n, 1, line)) for n, line in enumerate(text.split("\n"))]


def text_lines(text: Text) -> list[PlacedLine]:
    return lines_of(text, text.at)


@dataclass(frozen=True)
class PlacedSource(Source):
    places: Sequence[Position] = ()

    def at(self, line: int = 1, column: int = 1) -> Position:
        index = max(0, min(line, len(self.places)) - 1)
        place, text = self.places[index], self.lines[index]
        found = place.quote.find(text[column - 1 : column + 11])
        return replace(place, column=found + 1) if found >= 0 else replace(place, column=column, quote=text)


def read_lines(lines: Sequence[PlacedLine], home: Position, scope: Scope) -> Element:
    """Pictures are looked for from the file of `home`. Each element keeps the number of its line among `lines`."""
    path = scope.edition.game.folder.path_of(home.file)
    text = "\n".join(line.text for line in lines)
    source = PlacedSource(path, home.file, text, [line.at for line in lines] or [home])
    parsed = read_prose(text, replace(scope, source=source, overlays=[]))
    for directive in parsed.directives:
        with scope.report.collecting():
            fragments = _fragments(parse_request(directive.words, source.at(directive.line), scope))
            elements.replace(directive.place, [fragment.as_element() for fragment in fragments])
    for link in parsed.root.iter("a"):
        address = link.get("data-wiki") or link.get("href", "")
        link.set("data-from", json.dumps(astuple(source.find(address, line_in(link)))))
    for paragraph in parsed.root.iter("p"):
        if (number := paragraph.get("data-line")) and int(number) <= len(lines) and lines[int(number) - 1].role:
            paragraph.classes.discard("facts")
            paragraph.classes.add(lines[int(number) - 1].role)
    return parsed.root


def _fragments(request: Request) -> list[Fragment]:
    if request.name not in IN_ENTRIES:
        hint = "Put it in the chapter, beside the line that prints the entries. Write \\:: to print it as typed."
        raise request.fault("an entry cannot hold a directive other than `::track` and `::clock`", hint=hint)
    return IN_ENTRIES[request.name](request)


def forget_lines(root: Element) -> None:
    """In a chapter, these elements stand on the line of their directive."""
    for element in root.xpath(".//*[@data-line]"):
        del element.attrib["data-line"]
