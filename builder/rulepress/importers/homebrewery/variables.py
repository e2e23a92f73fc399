"""The Homebrewery's variables, which are also its links and pictures.

`[name]: text` at the start of a line sets one, and `[name](text)` sets and uses it. `$[name]` prints it, `[name]` links
to it, and `![name]` shows the picture that it names. A use takes the latest value above it, or else the brew's last.
"""

import re
from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from rulepress.diagnostics import fault
from rulepress.importers.draft import GameDraft
from rulepress.importers.homebrewery.arithmetic import SIGNS, worked_out
from rulepress.importers.lines import Line, outside_code
from rulepress.source import limits

_NAME = r"\[(?!\s*\])([^\[\]]{1,100})\]"
_DEFINITION = re.compile(rf" {{0,3}}[!$]?(?!\[\^){_NAME}:\s*(.*)")
_BRACKETED = r"(?:[^()]|\((?:[^()]|\([^()]*+\))*+\))"
_USE = re.compile(rf"(?<![\\\[\]])([!$]?){_NAME}(?:\(({_BRACKETED}++)\)|\[([^\[\]]{{0,100}})\])?")
_ADDRESS = re.compile(r"""(?:[^<\s]\S*|<[^<>]*>)(?: (?:"[^"]*"|'[^']*'|\([^()]*\)))?""")
_PAGE_NUMBER = re.compile(r"(\{\{pageNumber\S* +)\$\[HB_pageNumber\]")
MOST_PASSES = 10
"""Each settles one more step of variables that use later ones."""


@dataclass(frozen=True)
class _Definition:
    name: str
    lines: list[Line]


def with_variables(lines: Sequence[Line], draft: GameDraft) -> list[Line]:
    lines = [line if line.verbatim else line.saying(_PAGE_NUMBER.sub(r"\g<1>1", line.text)) for line in lines]
    blocks = list(_blocks(lines))
    last: dict[str, str] = {}
    for _ in range(MOST_PASSES):
        variables = _Variables(last)
        kept = variables.expanded(blocks)
        # A variable that is set from itself, as a counter is, would never settle.
        settled = {name: value for name, value in variables.own.items() if "$[" in last.get(name, "$[")}
        if settled.items() <= last.items():
            break
        last = last | settled
    for line in kept:
        for use in _USE.finditer(line.text) if not line.verbatim and "`" not in line.text else ():
            if use[1] == "$":
                hint = "Type its value, or make it a constant in game.yaml."
                draft.lose(f"the variable `{use[0]}` is printed as typed", line.at, hint, "variables")
    return kept


def _blocks(lines: Sequence[Line]) -> Iterator[Line | _Definition]:
    """A definition runs to the next empty line, or the next definition."""
    definition = None
    for line in lines:
        if not line.verbatim and (opening := _DEFINITION.fullmatch(line.text)):
            yield (definition := _Definition(_tidy(opening[1]), [line.saying(opening[2])]))
        elif definition and not (line.blank or line.verbatim):
            definition.lines.append(line)
        else:
            definition = None
            yield line


def _tidy(name: str) -> str:
    return " ".join(name.split())


class _Variables:
    """One pass through a brew. `last` holds the values that the pass before it ended with."""

    def __init__(self, last: Mapping[str, str]) -> None:
        self.own: dict[str, str] = {}
        self.values = ChainMap(self.own, dict(last))
        self.by_small_letters = {name.casefold(): name for name in last}
        self.size = 0

    def expanded(self, blocks: Sequence[Line | _Definition]) -> list[Line]:
        kept: list[Line] = []
        for block in blocks:
            if isinstance(block, _Definition):
                self.own[block.name] = "\n".join(self._filled(line.text, line) for line in block.lines).strip()
            elif block.verbatim or "[" not in block.text:
                kept.append(block)
            else:
                kept += [block.saying(part) for part in self._filled(block.text, block).split("\n")]
        return kept

    def _filled(self, text: str, line: Line) -> str:
        def replaced(use: re.Match[str]) -> str:
            found = self._use(use, line)
            self.size += len(found)
            if self.size > limits.TEXT_BYTES:
                raise fault("this brew's variables come to too much text", line.at, "Look for one that repeats itself.")
            return found

        return outside_code(text, lambda bare: _USE.sub(replaced, bare))

    def _use(self, use: re.Match[str], line: Line) -> str:
        prefix, name, given, reference = use[1], _tidy(use[2]), use[3], use[4]
        if given is not None:
            self.own[name] = _tidy(self._filled(given, line))
            return self.own[name] if prefix == "$" else f"{prefix}[{use[2]}]({self.own[name]})"
        if prefix == "$":
            value = self.values.get(name)
            if value is None and SIGNS.search(name):
                value = worked_out(name, self.values)
            return use[0] if value is None else value + ("" if reference is None else f"[{reference}]")
        # `[words][name]` is Markdown's own form, which older brews use, in any case.
        named = _tidy(reference or name)
        address = self.values.get(named) or self.values.get(self.by_small_letters.get(named.casefold(), ""), "")
        return f"{prefix}[{use[2]}]({address})" if _ADDRESS.fullmatch(address) else use[0]
