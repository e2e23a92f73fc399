"""Keeps words out of a sheet's stored formulas if no field can ever show them or be compared with them.

A hidden `secret = "Traitor"` needs only to know which words are equal, so each such word becomes a token. Whatever can
hold the same words, or is compared, forms one group. A group is open if a field is in it, or if its letters matter.
"""

import re
from collections.abc import Collection, Hashable, Mapping
from itertools import count
from typing import Any

from rulepress.formula.script.portable import Code, Program
from rulepress.formula.values import NO, YES, Value, read_number

OPEN = "open"
COMPARING = ("=", "!=", "has")
PASSING_ON = ("[]", "+", "without", "default")
COUNTING = ("count", "not")
_DIE = re.compile(r"1?[dD][0-9]+")


class Mask:
    """Changes `program` in place."""

    def __init__(self, program: Program, shown: Collection[str]) -> None:
        flow = _Flow(program, shown)
        self._tokens: dict[str, str] = {}
        for holder, index, group in flow.words:
            if not flow.is_open(group):
                holder[index] = _token(holder[index], self._tokens)
        self.values = [id for id in program["values"] if not flow.is_open(("value", id))]

    def applied(self, values: Mapping[str, Value]) -> dict[str, Value]:
        """One character's values, as the masked formulas take them."""
        tokens = dict(self._tokens)

        def masked(value: Value) -> Value:
            if isinstance(value, tuple):
                return tuple(map(masked, value))
            return _token(value, tokens) if isinstance(value, str) else value

        return {id: masked(value) if id in self.values else value for id, value in values.items()}


def _token(text: str, tokens: dict[str, str]) -> str:
    """What formulas can take for a number, a die or a tick stays as it is."""
    if text.lower() in ("", *YES, *NO) or read_number(text) is not None or _DIE.fullmatch(text):
        return text
    return tokens.setdefault(text.lower(), f"~{len(tokens)}")


class _Flow:
    """Follows the orders of portable.py with groups in place of values."""

    def __init__(self, program: Program, shown: Collection[str]) -> None:
        self.functions = program["functions"]
        self.words: list[tuple[list[Any], int, Hashable]] = []
        """Where each word stands in the program, and its group."""
        self._joined: dict[Hashable, Hashable] = {}
        self._fresh = count()
        for id, stored in program["values"].items():
            if id in shown or stored["kind"] not in ("text", "list"):
                self._join(OPEN, ("value", id))
            if "code" in stored:
                self._join(("value", id), self._follow(stored["code"]))
        for index, (_, code) in enumerate(self.functions):
            self._join(("result", index), self._follow(code, index))
        for index, rows in enumerate(program["tables"]):
            for keys, code in rows:
                words = (place for place, key in enumerate(keys) if isinstance(key, str))
                self.words += [(keys, place, ("key", index, place)) for place in words]
                self._join(("cell", index), self._follow(code))

    def is_open(self, group: Hashable) -> bool:
        return self._root(group) == self._root(OPEN)

    def _root(self, group: Hashable) -> Hashable:
        while (parent := self._joined.get(group, group)) != group:
            self._joined[group] = self._joined.get(parent, parent)
            group = parent
        return group

    def _join(self, first: Hashable, *others: Hashable) -> Hashable:
        for other in others:
            self._joined[self._root(other)] = self._root(first)
        return first

    def _follow(self, code: Code, function: int | None = None) -> Hashable:
        stack: list[Hashable] = []

        def taken(count: int) -> list[Hashable]:
            return [stack.pop() for _ in range(count)][::-1]

        for order in code:
            match order:
                case ["plain", str()]:
                    stack.append(next(self._fresh))
                    self.words.append((order, 1, stack[-1]))
                case ["number", _, str()]:
                    # A named level equals its name.
                    stack.append(OPEN)
                case ["plain" | "number", *_]:
                    stack.append(next(self._fresh))
                case ["name", id]:
                    stack.append(("value", id))
                case ["parameter", name]:
                    stack.append(("parameter", function, name))
                case ["function", index, arguments]:
                    for name, group in zip(self.functions[index][0], taken(arguments), strict=True):
                        self._join(("parameter", index, name), group)
                    stack.append(("result", index))
                case ["table" | "column", index, *keys]:
                    for place, group in enumerate(taken(keys[0] if keys else 1)):
                        self._join(("key", index, place), group)
                    stack.append(("cell", index))
                case ["call", name, arguments]:
                    stack.append(self._call(name, taken(arguments)))
                case ["then", *_]:
                    stack.pop()
                case ["let", name]:
                    self._join(("parameter", function, name), stack.pop())
                case ["successes", comparison]:
                    stack.append(self._call(comparison, taken(2)))
                case ["else" | "unless_blank", *_]:
                    pass
                case ["end"]:
                    stack.append(self._join(*taken(2)))
                case _:
                    raise ValueError(order)
        return stack.pop()

    def _call(self, name: str, arguments: list[Hashable]) -> Hashable:
        result: Hashable = next(self._fresh)
        if name in COMPARING:
            self._join(*arguments)
        elif name in PASSING_ON:
            self._join(result, *arguments)
        elif name == "item":
            return arguments[0]
        elif name not in COUNTING:
            self._join(OPEN, result, *arguments)
        return result
