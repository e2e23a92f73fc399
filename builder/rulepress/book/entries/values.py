"""An entry's fields as Markdown: in a line, or as paragraphs of their own."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from rulepress.book.entries.placed import PlacedLine, lines_of
from rulepress.formula.prose import in_words
from rulepress.formula.tree import Expr, Literal
from rulepress.formula.values import typeset
from rulepress.rules.rows import cells
from rulepress.rules.rows.entries import Entry, FieldPath
from rulepress.rules.rows.table import Rows
from rulepress.schema.spec import readable
from rulepress.source.yaml import Map, Node, Seq, Text, text_at

TEXT_KEYS = ("text", "description", "desc")
"""A field of one of these names is the entry's own prose, and is printed without a label."""
_OPENS_BLOCK = re.compile(r"[-+*] |[0-9]+[.)] |[|>#]|<(?:table|ul|ol|div|p)\b|```|:::")
_SENTENCE_END = re.compile(r"[.!?…:][*_”\")]*$|\n")
_HTML_CELL = re.compile(r"<t[dh]\b[^<>]*>(?:(?!</?t[dh]\b).)*", re.DOTALL)
_STARRED = re.compile(r"(?<![\w\\*])(\*{1,2})(?=[^\s*])([^*\n]{1,300}?)(?<=\S)\1(?![\w*])")


def _with_emphasis(cell: re.Match[str]) -> str:
    """Markdown is not read inside HTML, but lists that were converted by a script have emphasis in their tables."""
    tags = {"*": "em", "**": "strong"}
    return _STARRED.sub(lambda words: f"<{tags[words[1]]}>{words[2]}</{tags[words[1]]}>", cell[0])


def escaped(text: str) -> str:
    return re.sub(r"([\\*_`~\[\]<&{])", r"\\\1", text)


def label_of(key: Text) -> str:
    return readable(key).replace("*", "")


@dataclass(frozen=True)
class FieldWriter:
    table: Rows
    entry: Entry
    labels: Mapping[str, str]

    def field(self, steps: tuple[str, ...]) -> Node | None:
        """As typed, or else as worked out. None if it is empty."""
        if steps == ("name",) or steps == (self.table.naming,):
            # A table's name may be a whole result, with its own emphasis and formulas.
            typed = None if self.table.is_collection else self.entry.fields[self.table.naming]
            return text_at(escaped(self.entry.name), self.entry.at) if cells.is_empty(typed) else typed
        node, field = self.table.node(self.entry, steps), self.table.fields[steps[0]]
        if node is None or cells.is_empty(node):
            if field.formula and len(steps) == 1:
                result = self.result(self.table.cell(self.entry, FieldPath(steps)))
                return result and field.with_sign(result)
            return None
        if field.type == "tick" and isinstance(node, Text) and len(steps) == 1:
            return text_at(self.labels["yes" if node.lower() in cells.TICKED else "no"], node.at)
        return field.with_sign(node)

    def result(self, expr: Expr, keeps_spaces: bool = False) -> Text | None:
        if not isinstance(expr, Literal):
            text = in_words(expr, self.table.library)
        elif isinstance(expr.value, bool):
            text = self.labels["yes" if expr.value else "no"]
        else:
            text = typeset(expr.value)
        if not (words := text.strip()):
            return None
        if keeps_spaces:
            words = " " * text.startswith(" ") + words + " " * text.endswith(" ")
        return text_at(words, self.entry.at)

    def inline(self, node: Node) -> str:
        """It may still hold line breaks."""
        if isinstance(node, Text):
            return "" if cells.is_empty(node) else self._text(node)
        if isinstance(node, Seq):
            items = [self.inline(item) for item in node if not cells.is_empty(item)]
            return ("; " if any(isinstance(item, Map) and len(item) > 1 for item in node) else ", ").join(items)
        name, others = cells.name_in(node), self._besides_name(node)
        told = ", ".join(self._pair(key, value) for key, value in others)
        if name:
            return f"{self._text(name)} ({told})" if told else self._text(name)
        return told

    def _text(self, text: Text) -> str:
        if text == "-":
            return "–"
        filled = self.table.filled(self.entry, text)
        return _HTML_CELL.sub(_with_emphasis, filled) if "<t" in filled else filled

    def _pair(self, key: Text, node: Node) -> str:
        return self.inline(node) if key.lower() in TEXT_KEYS else f"{label_of(key)} {self.inline(node)}".strip()

    @staticmethod
    def _besides_name(node: Map) -> list[tuple[Text, Node]]:
        name = cells.name_in(node)
        return [(key, value) for key, value in node.items() if value is not name and not (name and not value)]

    def blocks(self, node: Node) -> list[PlacedLine]:
        """A list gives a paragraph for each item, and a mapping one for each key."""
        if isinstance(node, Text):
            return self._text_lines(node)
        if isinstance(node, Seq):
            return _apart([self.blocks(item) for item in node if not cells.is_empty(item)])
        if not (name := cells.name_in(node)):
            return _apart([self._led(label_of(key), key, value) for key, value in node.items()])
        others = self._besides_name(node)
        prose = [value for key, value in others if key.lower() in TEXT_KEYS]
        facts = ", ".join(self._pair(key, value) for key, value in others if key.lower() not in TEXT_KEYS)
        lines = self._led(name, name, prose[0] if prose else text_at("", name.at), " ".join(facts.split()))
        return _apart([lines, *map(self.blocks, prose[1:])])

    def _text_lines(self, text: Text) -> list[PlacedLine]:
        lines = lines_of(self._text(text), text.at)
        # In a spreadsheet, a line break is always meant.
        return [replace(line, text=f"{line.text}  ") if line.text and text.at.cell else line for line in lines]

    def _led(self, label: str, key: Text, node: Node, remark: str = "") -> list[PlacedLine]:
        if cells.is_empty(node):
            return [PlacedLine(f"**{label}** ({remark})" if remark else f"**{label}**", key.at, "feature")]
        is_nested = isinstance(node, Seq) and any(isinstance(item, Map) for item in node)
        lines = self.blocks(node) if is_nested or isinstance(node, Text) else lines_of(self.inline(node), node.at)
        body = "\n".join(line.text for line in lines).strip()
        stop = "." if _SENTENCE_END.search(body) and not _SENTENCE_END.search(label.rstrip(")")) else ""
        lead = f"**{label}** ({remark}){stop}" if remark else f"**{label}{stop}**"
        if is_nested:
            return _apart([[PlacedLine(lead, key.at, "feature")], lines])
        return run_in(PlacedLine(f"{lead} ", key.at, "feature"), lines)


def run_in(lead: PlacedLine, lines: list[PlacedLine]) -> list[PlacedLine]:
    """`lead` opens the first paragraph, or stands above a list or table."""
    if len(lines) > 1 and _OPENS_BLOCK.match(lines[0].text):
        return _apart([[lead], lines])
    return [PlacedLine(lead.text + lines[0].text, lines[0].at, lead.role), *lines[1:]]


def _apart(paragraphs: list[list[PlacedLine]]) -> list[PlacedLine]:
    lines: list[PlacedLine] = []
    for paragraph in filter(None, paragraphs):
        lines += [PlacedLine("", paragraph[0].at), *paragraph] if lines else paragraph
    return lines
