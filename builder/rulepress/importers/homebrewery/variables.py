"""The Homebrewery's variables: `[name]: text` or `$[name](text)` sets one, and `$[name]` prints it."""

import re
from collections.abc import Sequence

from rulepress.diagnostics import fault
from rulepress.importers.draft import GameDraft
from rulepress.importers.lines import Line, outside_code
from rulepress.source import limits

_DEFINITION = re.compile(r" {0,3}\$?\[([^\[\]]{1,100})\]:\s*(.*)")
_USE = re.compile(r"(?<!\\)\$\[([^\[\]]{1,100})\](?:\(([^()]*)\))?(?!:)")
_NAMED_PICTURE = re.compile(r"(?<!\\)!\[([^\[\]]{0,100})\](?:\[([^\[\]]{0,100})\])?+(?!\()")
_PAGE_NUMBER = re.compile(r"(\{\{pageNumber\S* +)\$\[HB_pageNumber\]")


def with_named_pictures(lines: Sequence[Line]) -> list[Line]:
    """`![name]` and `![what it shows][name]` get the address that `[name]: address` gives."""
    definitions = (_DEFINITION.fullmatch(line.text) for line in lines if not line.verbatim)
    addresses = {found[1].casefold(): found[2].strip() for found in definitions if found and 0 < len(found[2]) < 2000}

    def picture(use: re.Match[str]) -> str:
        address = addresses.get((use[2] or use[1]).casefold())
        return f"![{use[1]}]({address})" if address else use[0]

    return [
        line.saying(outside_code(line.text, lambda text: _NAMED_PICTURE.sub(picture, text)))
        if "![" in line.text and not line.verbatim
        else line
        for line in lines
    ]


def with_variables(lines: Sequence[Line], draft: GameDraft) -> list[Line]:
    """A use takes the latest value above it, or else the last one in the brew."""
    lines = [line if line.verbatim else line.saying(_PAGE_NUMBER.sub(r"\g<1>1", line.text)) for line in lines]
    used = {use[1] for line in lines if not line.verbatim for use in _USE.finditer(line.text)}
    if not used:
        return list(lines)
    last = _Variables(used, {})
    last.expanded(lines)
    variables = _Variables(used, last.values)
    kept = variables.expanded(lines)
    for line in kept:
        for use in _USE.finditer(line.text) if not line.verbatim and "`" not in line.text else ():
            hint = "Type its value, or make it a constant in game.yaml."
            draft.lose(f"the variable `{use[0]}` is printed as typed", line.at, hint, "variables")
    return kept


class _Variables:
    def __init__(self, used: set[str], values: dict[str, str]) -> None:
        self.used, self.values, self.size = used, dict(values), 0

    def expanded(self, lines: Sequence[Line]) -> list[Line]:
        kept: list[Line] = []
        setting = None
        for line in lines:
            definition = None if line.verbatim else _DEFINITION.fullmatch(line.text)
            if definition and definition[1] in self.used:
                setting = definition[1]
                self.values[setting] = self._filled(definition[2], line)
            elif setting and not (line.blank or line.verbatim or definition):
                self.values[setting] = f"{self.values[setting]}\n{self._filled(line.text, line)}".strip()
            else:
                setting = None
                text = line.text if line.verbatim else self._filled(line.text, line)
                kept += [line.saying(part) for part in text.split("\n")]
        return kept

    def _filled(self, text: str, line: Line) -> str:
        def value(use: re.Match[str]) -> str:
            if use[2] is not None:
                self.values[use[1]] = use[2]
            found = self.values.get(use[1], use[0])
            self.size += len(found)
            if self.size > limits.TEXT_BYTES:
                raise fault("this brew's variables come to too much text", line.at, "Look for one that repeats itself.")
            return found

        return outside_code(text, lambda bare: _USE.sub(value, bare)) if "$[" in text else text
