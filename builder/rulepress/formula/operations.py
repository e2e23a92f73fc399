"""Operators and built-in functions on plain values. runtime.js does the same in a sheet."""

import math
import operator
import re
from collections.abc import Callable, Sequence
from fractions import Fraction

from rulepress.diagnostics import Position, fault
from rulepress.formula.values import Number, Value, is_number, joined_text, labelled, read_number, show, signed, tidy
from rulepress.source import limits
from rulepress.source.yaml import Text

LADDER = (4, 6, 8, 10, 12)
MANY = 10_000
_WITH_UNIT = re.compile(r"[0-9][0-9.,]*\s*(?:%|[^\W\d]{1,12}\.?)")


class UnfitValueError(Exception):
    """An operation cannot take its arguments: a message, a hint, and perhaps the value at fault."""


def number(value: Value) -> Number:
    if isinstance(value, int | Fraction):
        return tidy(value)
    if isinstance(value, str) and (read := read_number(value)) is not None:
        return read
    kind = "a list" if isinstance(value, tuple) else "text"
    hint = "Check the value that is used here. Dice kept as text are rolled with roll(…)."
    if isinstance(value, str) and _WITH_UNIT.fullmatch(value):
        hint = "Write the figure alone where this value is given, with all such figures in the same unit."
    raise UnfitValueError(f"`{show(value)}` is {kind}, but a number is needed", hint, value)


def whole(value: Value) -> int:
    if isinstance(result := number(value), int):
        return result
    raise UnfitValueError(f"a whole number is needed, not {show(result)}", "Round it with floor(…) or ceil(…).")


def items(values: Sequence[Value]) -> list[Value]:
    return [item for value in values for item in (value if isinstance(value, tuple) else (value,))]


def _divisor(value: Value) -> Number:
    if number(value) == 0:
        raise UnfitValueError("this can divide by zero", "Guard it, as in `x / max(1, y)`.")
    return number(value)


def _add(left: Value, right: Value) -> Value:
    if isinstance(left, tuple) or isinstance(right, tuple):
        return tuple(items((left, right)))
    return number(left) + number(right)


def _power(base: Value, exponent: Value) -> Value:
    if abs(power := whole(exponent)) > 100:
        raise UnfitValueError("a power may be at most 100", "Use a smaller one.")
    return Fraction(_divisor(base) if power < 0 else number(base)) ** power


def _round(value: Value) -> int:
    size = math.floor(abs(Fraction(number(value))) + Fraction(1, 2))
    return -size if number(value) < 0 else size


def _equal(left: Value, right: Value) -> bool:
    numbers = [read_number(side) if isinstance(side, str) else side for side in (left, right)]
    if all(map(is_number, numbers)):
        return numbers[0] == numbers[1]
    return show(left).lower() == show(right).lower()


def _step(size: Value, steps: Value) -> Value:
    if number(size) not in LADDER:
        raise UnfitValueError(f"{show(size)} is not on the ladder d4, d6, d8, d10, d12", "Give one of those sizes.")
    sides = LADDER[max(0, min(len(LADDER) - 1, LADDER.index(whole(size)) + whole(steps)))]
    return labelled(sides, f"d{sides}")


def _without(value: Value, others: Value) -> Value:
    unwanted = items((others,))
    return tuple(item for item in items((value,)) if not any(_equal(item, other) for other in unwanted))


def _item(value: Value, place: Value) -> Value:
    listed = items((value,))
    return listed[whole(place) - 1] if 1 <= whole(place) <= len(listed) else None


def percent(chance: Number) -> str:
    """Whole percent, which never calls the merely rare impossible or the likely certain."""
    rounded = _round(chance * 100)
    return "<1%" if rounded == 0 and chance > 0 else ">99%" if rounded == 100 and chance < 1 else f"{rounded}%"


def _numeric(function: Callable[..., Value]) -> Callable[..., Value]:
    return lambda *values: function(*map(number, values))


def _extreme(function: Callable[..., Value]) -> Callable[..., Value]:
    return lambda *values: function(map(number, items(values)), default=None)


# name: (fewest arguments, most arguments, function)
OPERATIONS: dict[str, tuple[int, int, Callable[..., Value]]] = {
    "+": (2, 2, _add),
    "-": (2, 2, _numeric(operator.sub)),
    "*": (2, 2, _numeric(operator.mul)),
    "/": (2, 2, lambda left, right: Fraction(number(left)) / _divisor(right)),
    "^": (2, 2, _power),
    "-x": (1, 1, _numeric(operator.neg)),
    "=": (2, 2, _equal),
    "!=": (2, 2, lambda left, right: not _equal(left, right)),
    "<": (2, 2, _numeric(operator.lt)),
    "<=": (2, 2, _numeric(operator.le)),
    ">": (2, 2, _numeric(operator.gt)),
    ">=": (2, 2, _numeric(operator.ge)),
    "not": (1, 1, operator.not_),
    "[]": (0, MANY, lambda *values: tuple(item for item in items(values) if item is not None)),
    "floor": (1, 1, _numeric(math.floor)),
    "ceil": (1, 1, _numeric(math.ceil)),
    "round": (1, 1, _round),
    "abs": (1, 1, _numeric(abs)),
    "mod": (2, 2, lambda left, right: number(left) % _divisor(right)),
    "clamp": (3, 3, _numeric(lambda value, low, high: max(low, min(high, value)))),
    "min": (1, MANY, _extreme(min)),
    "max": (1, MANY, _extreme(max)),
    "sum": (1, MANY, lambda *values: sum(map(number, items(values)))),
    "count": (1, 1, lambda value: len(items((value,)))),
    "has": (2, 2, lambda value, wanted: any(_equal(item, wanted) for item in items((value,)))),
    "without": (2, 2, _without),
    "item": (2, 2, _item),
    "default": (2, 2, lambda value, otherwise: otherwise if value in (None, "", ()) else value),
    "signed": (1, 1, _numeric(signed)),
    "text": (1, MANY, joined_text),
    "die": (1, 1, lambda sides: labelled(whole(sides), f"d{whole(sides)}")),
    "step": (2, 2, _step),
    "percent": (1, 1, _numeric(percent)),
}
# These decide for themselves which arguments to work out.
SPECIAL_FORMS = {"if": 3, "and": 2, "or": 2, "pick": 2, "roll": 1, "mean": 1, "chance": 1}
# pools.py has these. name: (fewest arguments, most arguments)
POOL_FUNCTIONS = {
    "pool": (1, MANY),
    **dict.fromkeys(("highest", "lowest", "reroll", "again", "cancel"), (2, 2)),
    **dict.fromkeys(("matches", "matched", "sets", "straight"), (1, 1)),
}
TAKE_BLANKS = ("[]", "default")


def reads_pool(name: str, arguments: int) -> bool:
    """Whether a call looks at the single dice of its first argument, and not at their sum."""
    if name in ("min", "max", "sum", "count"):
        return arguments == 1
    return name in ("has", "without") or (name in POOL_FUNCTIONS and name != "pool")


def operate(name: str, args: Sequence[Value], at: Position | None) -> Value:
    if name not in TAKE_BLANKS and None in args:
        return None
    result = checked(OPERATIONS[name][2], args, at)
    if isinstance(result, int | Fraction):
        if max(result.numerator.bit_length(), result.denominator.bit_length()) > limits.NUMBER_BITS:
            raise fault("this number is too large to work with", at, "Check the powers and products.")
        return tidy(result) if isinstance(result, Fraction) else result
    if result and len(result) > limits.VALUE_LENGTH:
        raise fault(f"this text or list is over {limits.VALUE_LENGTH} long", at, "Shorten it.")
    return result


def checked(function: Callable[..., Value], args: Sequence[Value], at: Position | None) -> Value:
    try:
        return function(*args)
    except UnfitValueError as error:
        message, hint, *unfit = error.args
        if unfit and isinstance(cell := unfit[0], Text):
            hint = (
                "Write the figure alone here, or give its unit a rate in the game's `units`."
                if cell[:1].isdigit()
                else ""
            )
            hint = f"{hint or 'Write a number here, or leave it blank.'} It is used at {at}."
            at = cell.at
        raise fault(message, at, hint) from None


def whole_at(value: Value, at: Position | None) -> int:
    return whole(checked(whole, [value], at))
