"""Each note counts its footnotes from 1, and a chapter may hold many notes, or a part of one."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from rulepress.importers.lines import LIST_ITEM, Line, outside_code, tidied
from rulepress.importers.obsidian.notes import VaultNote

_MARK = re.compile(r"(?<!\\)\[\^([^\s\[\]]+)\]")
_DEFINITION = re.compile(rf"{_MARK.pattern}:")


@dataclass
class Footnotes:
    _texts: dict[str, tuple[VaultNote, list[Line]]] = field(default_factory=dict)
    """By a label that no other footnote of the vault has."""

    def taken_from(self, note: VaultNote, lines: Sequence[Line]) -> list[Line]:
        """The lines without the footnotes that they refer to, and with new labels in their marks."""
        used = {label for line in lines for label in _labels(line)}
        spans: dict[str, range] = {}
        for index, line in enumerate(lines):
            if not line.verbatim and (definition := _DEFINITION.match(line.text)) and definition[1] in used:
                spans.setdefault(definition[1], range(index, _end(lines, index)))
        if not spans:
            return list(lines)
        labels = {label: str(number) for number, label in enumerate(spans, len(self._texts) + 1)}

        def relabelled(text: str) -> str:
            return _MARK.sub(lambda mark: f"[^{labels.get(mark[1], mark[1])}]", text)

        lines = [line if line.verbatim else line.saying(outside_code(line.text, relabelled)) for line in lines]
        self._texts |= {labels[label]: (note, tidied(lines[index] for index in span)) for label, span in spans.items()}
        taken = {index for span in spans.values() for index in span}
        return tidied(line.saying("") if index in taken else line for index, line in enumerate(lines))

    def added_to(self, chapter: Sequence[Line], resolved: Callable[[VaultNote, list[Line]], list[Line]]) -> list[Line]:
        lines, added = list(chapter), set()
        for line in lines:  # It grows, since a footnote may refer to another.
            for label in _labels(line):
                if label in self._texts and label not in added:
                    added.add(label)
                    lines += [Line("", line.at), *resolved(*self._texts[label])]
        return lines


def _labels(line: Line) -> list[str]:
    opening = _DEFINITION.match(line.text)
    return [] if line.verbatim else _MARK.findall(line.text, opening.end() if opening else 0)


def _end(lines: Sequence[Line], start: int) -> int:
    """A footnote runs to the end of its paragraph, and on through those that are indented."""
    for index in range(start + 1, len(lines)):
        line = lines[index]
        if line.blank or line.text.startswith(("    ", "\t")):
            continue
        opens_block = line.verbatim or line.heading or LIST_ITEM.match(line.text) or _DEFINITION.match(line.text)
        if opens_block or lines[index - 1].blank:
            return index
    return len(lines)
