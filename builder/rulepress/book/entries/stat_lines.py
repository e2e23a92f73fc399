"""An entry in one line: alone, or within a sentence as `[[Ghoul]]{.stats}`."""

import json
import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import cached_property

from rulepress.book.entries.default_layout import MOST_IN_A_LINE, FieldShape, in_the_book, shapes_of
from rulepress.book.entries.layouts import FieldSlot, Piece, parse_layout, value_in, without_idle_spaces
from rulepress.book.entries.placed import PlacedLine, forget_lines, read_lines
from rulepress.book.entries.sources import sources_in
from rulepress.book.entries.values import FieldWriter, escaped, label_of
from rulepress.book.scope import Scope
from rulepress.diagnostics import Position, fault, nearest
from rulepress.formula.values import make_id
from rulepress.game.supplements import split_address
from rulepress.markdown.elements import Element, line_in, make
from rulepress.markdown.typography import curled
from rulepress.rules.model import Rules
from rulepress.rules.rows.cells import unguarded
from rulepress.rules.rows.entries import Entry
from rulepress.rules.rows.table import Rows, rows_in
from rulepress.source.yaml import Map

TIED = 12
"""Characters: a label and its figure, such as STR 12, stay on one line."""
_NAME = FieldSlot(("name",))
_NAME_LINK = "name-of-the-stat-line"
_SEPARATOR = re.compile(r"([,;]\s+|\s+[·—–|/]\s+|\.\s+|\s*\(|\))")


class StatLine:
    def __init__(self, table: Rows, scope: Scope, is_whole: bool = False) -> None:
        """If it `is_whole`, it stands for the entry, and the usual line has all the short fields."""
        self.table, self.scope, self._is_whole, self._written = table, scope, is_whole, table.line

    @cached_property
    def _pieces(self) -> list[Piece]:
        if self._written:
            lines = parse_layout(self._written, self.table)
            # With its space, a last full stop is a separator like the others.
            return [piece for line in lines for piece in (*line.pieces[:-1], f"{line.pieces[-1]} ")]
        shapes = shapes_of(self.table, [self._writer(entry) for entry in self.table.rows])
        short = [shape for shape in in_the_book(shapes, self.table) if shape.is_short]
        if len(short) > MOST_IN_A_LINE and not self._is_whole:
            short = [shape for shape in short if shape.form == "scores" or shape.is_score] or short
        return list(_usual_pieces(short))

    def _writer(self, entry: Entry) -> FieldWriter:
        return FieldWriter(self.table, entry, self.scope.setting.labels)

    def alone(self, entry: Entry) -> Element:
        name = make("strong", curled(entry.name))
        name.classes.add("stat-name")
        paragraph = self._element(entry, name, "{} {}")
        paragraph.classes.add("stat-line")
        return paragraph

    def within_sentence(self, entry: Entry, link: Element) -> Element:
        """`link` has the words by which the sentence calls it."""
        name = make("strong")
        name.classes.add("stat-name")
        name.append(link)
        span = self._element(entry, name, "{} ({})")
        span.tag = "span"
        span.classes.add("stats")
        return span

    def _element(self, entry: Entry, name: Element, frame: str) -> Element:
        is_bracketed = "(" in frame and _NAME not in self._pieces
        text, name_link = _filled(self._pieces, self._writer(entry), is_bracketed), f"[[{_NAME_LINK}]]"
        if name_link not in text:
            text = frame.format(name_link, text) if text else name_link
        root = read_lines([PlacedLine(unguarded(text, entry.at), entry.at)], entry.at, self.scope)
        forget_lines(root)
        if len(root) != 1 or root[0].tag != "p":
            at = self._written.at if self._written else entry.at
            raise fault("a stat line must be one line of text", at, "Leave headings, lists and boxes to `layout`.")
        root[0].attrib.clear()
        first, *others = root[0].xpath(f".//a[@data-wiki='{_NAME_LINK}']")
        for again in others:
            again.text = curled(entry.name)
            again.drop_tag()
        name.tail = first.tail
        first.getparent().replace(first, name)
        return root[0]


def _usual_pieces(shapes: Sequence[FieldShape]) -> Iterator[Piece]:
    for place, shape in enumerate(shapes):
        # Words may have commas of their own.
        is_worded = place and "line" in (shape.form, shapes[place - 1].form)
        yield "; " if is_worded else ", "
        if shape.form == "scores":
            keys = {make_id(key): key for node in shape.nodes if isinstance(node, Map) for key in node}
            for id, key in keys.items():
                label = label_of(key).upper() if len(key) <= 3 else label_of(key)
                yield from (", ", f"{escaped(label)}\u00a0", FieldSlot((shape.field.id, id)))
        elif shape.form == "tick" or shape.is_subtitle:
            yield shape.slot
        else:
            yield from (f"{shape.label}\u00a0", shape.slot)


def _filled(pieces: Sequence[Piece], writer: FieldWriter, is_bracketed: bool) -> str:
    """What stands between two commas or brackets is left out if its values are all empty."""
    parts: list[list[str | None]] = [[]]
    """Words and values by turns with separators. None is an empty value."""
    has_value = [False]
    for piece in pieces:
        if isinstance(piece, str):
            first, *others = _SEPARATOR.split(piece)
            parts[-1].append(first)
            parts += [[other] for other in others]
            has_value += [False] * len(others)
        elif piece == _NAME:
            parts[-1].append(f"[[{_NAME_LINK}]]")
            has_value[-1] = True
        else:
            node = value_in(piece, writer)
            parts[-1].append(None if node is None else " ".join(writer.inline(node).split("\n")))
            has_value[-1] |= node is not None
    texts = []
    for part, is_filled in zip(parts, has_value, strict=True):
        text = "".join(filter(None, without_idle_spaces(part)))
        # A part that opens or closes emphasis has to leave its mark.
        is_dropped = None in part and not is_filled and not text.count("*") % 2
        if is_filled and len(text) <= TIED:
            text = re.sub(r"(?<=\S) (?=\S)", "\u00a0", text)
        texts.append("" if is_dropped else text)
    return _joined(texts[::2], texts[1::2], ends_sentence=not is_bracketed)


def _joined(parts: Sequence[str], separators: Sequence[str], ends_sentence: bool) -> str:
    """Of the separators round a part that is gone, only brackets and the strongest one stay."""
    line, waiting = parts[0], list[str]()
    for separator, part in zip(separators, parts[1:], strict=True):
        if separator == ")" and any(mark.endswith("(") for mark in waiting):
            waiting = waiting[: next(place for place, mark in enumerate(waiting) if mark.endswith("("))]
        elif separator == ")":
            line, waiting = f"{line})", []
        else:
            waiting.append(separator)
        if part.strip():
            opening = [mark for mark in waiting if mark.endswith("(")]
            strongest = min(waiting, key=lambda mark: {",": 2, ";": 1}.get(mark[0], 0), default="")
            line += "".join(opening) or (strongest if line.strip() else "")
            line, waiting = line + part, []
    return line.strip() + ("." if ends_sentence and any(mark[0] == "." for mark in waiting) else "")


def set_stat_lines(root: Element, scope: Scope) -> None:
    """Adds its figures to each `[[Ghoul]]{.stats}`. The name leads to the entry, if that is printed anywhere."""
    lines: dict[int, StatLine] = {}
    for link in root.xpath(".//a[@data-wiki and contains(concat(' ', @class, ' '), ' stats ')]"):
        address, line = link.get("data-wiki"), line_in(link)
        own = scope.on_line(line)
        link.set("data-for", "row")  # It is no dead link, whether or not the entry is printed.
        with scope.report.collecting():
            origin = link.get("data-from")
            at = Position(*json.loads(origin)) if origin else scope.source.find(address, line)
            table, entry = _entry_named(split_address(address, scope.edition.game)[1], own.rules, at)
            if link.text == address and "/" in address and not table.entry(address):
                link.text = address.partition("/")[2]
            link.attrib.update({"data-wiki": f"{table.known_as}/{entry.id}", "class": ""})
            link.addprevious(place := make("span"))
            tail, link.tail = link.tail, None
            span = lines.setdefault(id(table), StatLine(table, own)).within_sentence(entry, link)
            span.tail = tail
            place.getparent().replace(place, span)


def _entry_named(address: str, rules: Rules, at: Position) -> tuple[Rows, Entry]:
    found = {id: entry for id, table in rules.collections.items() if (entry := table.entry(address))}
    if len(found) > 1:
        hint = f"Write {' or '.join(f'`[[{id}/{address}]]`' for id in found)}."
        raise fault(f"the link `{address}` is ambiguous", at, hint)
    for id, entry in found.items():
        return rules.collections[id], entry
    source, _, name = address.partition("/")
    if name and (id := sources_in(rules).get(make_id(source), "")):
        table = rows_in(rules.library, id)
        return table, table.named(name, at)
    names = [entry.name for table in rules.collections.values() for entry in table.rows]
    if close := get_close_matches(address, names, n=1):
        hint = f"Did you mean `{close[0]}`? To call it by other words, write `[[{close[0]}|{address}]]{{.stats}}`."
    else:
        hint = f"{nearest(address, names, 'entries')} One that an edition hides can only be named inside `::: only`."
    raise fault(f"there is no entry `{address}` to give the figures of", at, hint)
