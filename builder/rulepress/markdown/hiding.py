"""Takes out of a text's tree what a browser would hide, and what is marked for other readers."""

import re
from collections.abc import Sequence
from itertools import takewhile

from rulepress.diagnostics import Position, fault
from rulepress.formula.conditions import KEYWORDS
from rulepress.formula.secrecy import LONGEST_MARK, Condition, has_spoiler, is_mark, is_outspoken, marks_in_prose
from rulepress.formula.values import NO, YES, make_id
from rulepress.markdown import raw_html
from rulepress.markdown.conditions import (
    BLOCK_HINT,
    are_met,
    is_for_everyone,
    marked_conditions,
    names_readers,
    read_attributes,
    refuse_unbounded,
    written_condition,
)
from rulepress.markdown.context import Context
from rulepress.markdown.elements import BLOCKS, HEADINGS, Element, is_empty, line_in, make, text_of
from rulepress.markdown.grids import cell_columns, drop_column, rows_of
from rulepress.source.styles import unseen_elements

TICKED = (*YES, "y", "x", "✓", "✔", "1", "ja", "oui", "sí", "sim", "да")
UNTICKED = (*NO, "n", "", "-", "–", "—", "0", "nein", "non", "não", "нет")
PROSE = ("p", "li", "blockquote", "aside", "dd", "td")
WITH_WORDS = (*PROSE, *HEADINGS, "th", "dt", "caption", "figcaption", "summary", "div")
_LEAD = re.compile(r"[\[(]([^:\])\n]{1,40})[\])]|([^:.!?()\[\]\n]{1,40}):")
_ADDED = re.compile(r"(?P<title>.{1,200}) (?:[(\[]|(?P<hash>#))(?P<mark>[^()\[\]#]{1,40})[)\]]?")
_COLUMN_HINT = f'Head the column "TAG only". Or: {BLOCK_HINT}'


def take_out_hidden(root: Element, css: str, context: Context) -> list[Element]:
    """Returns what was taken out. `css` is that of the text's own `<style>` elements."""
    marks = _note_numbers(root)
    pruner = _Pruner(context)
    for element in (*root.xpath(".//*[@hidden]"), *unseen_elements(root, css)):
        # Editors write a page break as a hidden space.
        if element.getparent() is not None and (not is_empty(element) or element.xpath(".//*[@data-part]")):
            context.report.note("hidden HTML is left out", context.source.at(line_in(element)), "hidden text")
            pruner.remove(element)
    if context.audience.known["tag"] or root.xpath(".//@*[contains(name(), 'only') or contains(name(), 'except')]"):
        pruner.prune(root, is_guarded=False)
    if pruner.removed:
        _drop_notes(root, marks, pruner)
    raw_html.strip_marks(root)
    return pruner.removed


class _Pruner:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.removed: list[Element] = []
        self.lines: set[int] = set()
        """Those on which a note would have been written inside something that is removed."""

    def remove(self, element: Element) -> None:
        if element.tag == "tr" and element.getparent().xpath("./tr/*[@rowspan > 1]"):
            at = self._at(element)
            raise fault("a row cannot be hidden where cells join downwards", at, "Part the cells.")
        if element.tag in ("td", "th"):
            # The cell itself stays, so that its row keeps its shape.
            contents = make("div", element.text or "")
            contents.extend(list(element))
            element.text = None
            element.attrib.pop("hidden", None)
            element.append(contents)
            element = contents
        following = element.xpath("following::*[@data-line][not(ancestor::ol[@class='notes'])][1]/@data-line")
        end = int(following[0]) if following else len(self.context.source.lines) + 1
        self.lines.update(range(line_in(element), end))
        self.removed.append(element)
        parent = element.getparent()
        element.drop_tree()
        if parent.tag in ("li", "ul", "ol", "blockquote") and is_empty(parent) and not len(parent):
            parent.drop_tree()

    def prune(self, parent: Element, is_guarded: bool) -> None:
        guarded_section: list[Element] = []
        for element in list(parent):
            if element.getparent() is not parent:
                continue
            within = is_guarded or element in guarded_section or line_in(element) in self.context.guarded
            conditions = self._conditions(element, within)
            whole = [element, *_section_under(element)] if conditions else []
            if not self._are_met(conditions, element):
                if element.tag in HEADINGS and not read_attributes(element.attrib, self.context.audience)[1]:
                    message = f"the section `{text_of(element)}` is left out of editions that it is not for"
                    self.context.report.note(message, self._at(element), "marked sections")
                for part in whole:
                    self.remove(part)
            elif not is_for_everyone(conditions):
                if names_readers(conditions, self.context.audience):
                    guarded_section, within = [*guarded_section, *whole], True
                if element.tag == "table":
                    self._prune_table(element, within)
                self.prune(element, within)
                is_text = element.tag in PROSE and not any(child.tag in BLOCKS for child in element)
                if is_text and not within and "data-judged" not in element.attrib:
                    self._refuse_loose_marks(element)
                if not within and element.tag in WITH_WORDS:
                    self._refuse_spoiler(element)

    def _at(self, element: Element) -> Position:
        return self.context.source.at(line_in(element))

    def _are_met(self, conditions: Sequence[Condition], element: Element) -> bool:
        return not conditions or are_met(conditions, self.context, self._at(element))

    def _conditions(self, element: Element, is_guarded: bool) -> list[Condition]:
        if "data-judged" in element.attrib:
            return []  # A box of our own is decided where it opens.
        conditions, labels = read_attributes(element.attrib, self.context.audience)
        labels += self._labels(element)
        is_guarded = is_guarded or names_readers(conditions, self.context.audience)
        if not is_for_everyone(conditions):
            conditions += self._marked(labels, element, is_guarded)
        return conditions

    def _marked(self, labels: list[str], element: Element, is_guarded: bool, hint: str = BLOCK_HINT) -> list[Condition]:
        if labels and line_in(element) not in self.context.public:
            with self.context.report.collecting():
                return marked_conditions(labels, self.context, self._at(element), is_guarded, hint)
        return []

    def _labels(self, element: Element) -> list[str]:
        """A title may be a bare mark, such as "GM". In a heading or in prose, a mark must say "only" or the like."""
        if element.tag in ("details", "table"):
            return [text_of(title) for title in element.xpath("./summary | ./caption")]
        if element.tag in HEADINGS:
            return _marks_of_heading(element)
        if element.tag == "tr":
            return [] if element.xpath("parent::thead") or not len(element) else self._marks_in(element[0])
        if element.tag == "figure":
            return [mark for caption in element.findall("figcaption") for mark in self._marks_in(caption)]
        if element.tag == "img":
            return marks_in_prose(element.get("title", ""), self.context.audience.known["tag"])
        lead = _lead_of(element) if element.tag in PROSE else ""
        is_all = make_id(lead) == make_id(text_of(element))
        return [lead] if is_outspoken(lead) and not is_all else []

    def _marks_in(self, element: Element) -> list[str]:
        return marks_in_prose(_prose_of(element), self.context.audience.known["tag"])

    def _refuse_loose_marks(self, element: Element) -> None:
        """One in the middle of a paragraph, or one that is a paragraph by itself."""
        text = _prose_of(element)
        alone = [text] if element.tag == "p" and len(text) < LONGEST_MARK and is_outspoken(text) else []
        for label in (*alone, *self._marks_in(element)):
            refuse_unbounded(label, [label], line_in(element), self.context)

    def _refuse_spoiler(self, element: Element) -> None:
        """The blocks within it are judged by themselves."""
        tags = self.context.audience.known["tag"]
        if not tags or "||" not in element.text_content():
            return
        words = [element.text or ""]
        for child in element:
            is_apart = child.tag in (*BLOCKS, *WITH_WORDS, "code", "pre")
            words += ["…" if is_apart else _prose_of(child), child.tail or ""]
        if has_spoiler(" ".join("".join(words).split())):
            message = "`||…||` marks a secret, but does not say which editions may print it"
            hint = BLOCK_HINT.replace("TAG", "gm" if "gm" in tags else min(tags))
            self.context.report.error(message, self.context.source.find("||", line_in(element)), hint)

    def _prune_table(self, table: Element, is_guarded: bool) -> None:
        """A column headed `Only` or `Except` decides for each row, and one headed by a mark for itself."""
        rows = rows_of(table)
        headers = [cell for row in rows for cell in row if row.xpath("parent::thead") or row is rows[0]]
        columns = cell_columns(table)
        for header in headers:
            keyword = make_id(text_of(header))
            if header not in columns:
                continue
            below = [cell for cell, own in columns.items() if own == columns[header] and cell not in headers]
            if keyword in KEYWORDS:
                if not self._prune_rows(keyword, below):
                    continue
            elif self._are_met(self._marked([text_of(header)], header, is_guarded, _COLUMN_HINT), header):
                continue
            elif all(text_of(cell).lower() in (*TICKED, *UNTICKED) for cell in below):
                # The column holds no secrets, but says which rows are.
                for cell in (cell for cell in below if text_of(cell).lower() in TICKED):
                    self.remove(cell.getparent())
            for column in reversed(columns[header]):
                self.removed += drop_column(table, column)
            columns = cell_columns(table)

    def _prune_rows(self, keyword: str, cells: list[Element]) -> bool:
        """False if the column is about something else, such as the classes that may use a weapon."""
        filled = {cell: words for cell in cells if (words := text_of(cell).strip("-–— "))}
        conditions = {cell: [written_condition(keyword, words)] for cell, words in filled.items()}
        audience = self.context.audience
        if not any(names_readers(conditions[cell], audience) or is_mark(f"{filled[cell]} only") for cell in filled):
            return False
        for cell in filled:
            if not self._are_met(conditions[cell], cell):
                self.remove(cell.getparent())
        return True


def _marks_of_heading(heading: Element) -> list[str]:
    """`Cellar (GM)` and `Attic #gm` are marked, but `The game master (GM)` only explains a word."""
    text = text_of(heading)
    if added := _ADDED.fullmatch(text):
        mark = added["mark"]
        is_explained = is_mark(f"{added['title']} only") and not is_outspoken(mark)
        return [mark] if not is_explained and (is_mark(mark) or is_outspoken(mark) or added["hash"]) else []
    return [text] if is_outspoken(text) and (heading.tag != "h1" or "only" in text.lower()) else []


def _prose_of(element: Element) -> str:
    return " ".join("".join(element.xpath(".//text()[not(ancestor::code)]")).split())


def _lead_of(element: Element) -> str:
    """The words that it opens with, if they are bold, in brackets or before a colon."""
    if len(element) and not (element.text or "").strip():
        if element[0].tag in ("strong", "b", "em", "i"):
            return text_of(element[0])
        if element[0].tag == "p":
            return _lead_of(element[0])
    found = _LEAD.match(_prose_of(element))
    return found[1] or found[2] if found else ""


def _section_under(heading: Element) -> list[Element]:
    if heading.tag not in HEADINGS:
        return []

    def is_under(other: Element) -> bool:
        return "notes" not in other.classes and not (other.tag in HEADINGS and other.tag <= heading.tag)

    return list(takewhile(is_under, heading.itersiblings()))


def _note_numbers(root: Element) -> set[str]:
    return set(root.xpath(".//sup[@class='note-mark']/a/@href"))


def _drop_notes(root: Element, marks_before: set[str], pruner: _Pruner) -> None:
    """Hidden text takes its footnotes with it, and the rest close up."""
    for mark in root.xpath(".//sup[@class='note-mark'][a]"):
        if not root.xpath("./ol/li[@id=$id]", id=mark[0].get("href", "")[1:]):
            mark.drop_tree()
    for notes in root.xpath("./ol[@class='notes']"):
        while True:
            marks = _note_numbers(root)
            unmarked = (note for note in notes if f"#{note.get('id')}" not in marks)
            gone = [
                note
                for note in unmarked
                if f"#{note.get('id')}" in marks_before or set(map(int, note.xpath(".//@data-line"))) & pruner.lines
            ]
            if not gone:
                break
            for note in gone:
                pruner.removed.append(note)
                note.drop_tree()
        numbers = {f"#{note.get('id')}": str(number) for number, note in enumerate(notes, 1)}
        for mark in root.xpath(".//sup[@class='note-mark']/a"):
            mark.text = numbers.get(mark.get("href"), mark.text)
        if not len(notes):
            notes.drop_tree()
