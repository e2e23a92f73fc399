"""ES5 for a sheet: the runtime, and data that can never be taken for code."""

import json
import math
from importlib.resources import files

from rulepress.formula.operations import LADDER
from rulepress.source import limits


def literal(data: object) -> str:
    """In ASCII, which also escapes the two line separators that JSON allows in a string and ES5 does not."""
    return json.dumps(data, ensure_ascii=True, separators=(",", ":"))


def runtime(pools: bool = False, dice: bool = False) -> str:
    """Declares `run`, `read`, `coerce` and `show`, for the programs that portable.py writes.

    Some of those need `pools` too. With `dice` it also declares `roll`, for the programs of rolling.py.
    """
    bounds = {
        # Whole groups of digits are counted, and code has up to three orders for each step that Python takes.
        "digits": math.ceil(limits.NUMBER_BITS * math.log10(2) / 7) * 7,
        "steps": 3 * limits.FORMULA_STEPS,
        "length": limits.VALUE_LENGTH,
    }
    names = ["fractions.js", "runtime.js"]
    if pools or dice:
        names.append("pools.js")
    if dice:
        names += ["dice.js", "faces.js"]
        bounds |= {"dice": limits.DICE, "sides": limits.SIDES, "explosions": limits.EXPLOSIONS}
        bounds |= {"repeats": limits.REPEATED_ROLLS, "nesting": limits.NESTED_ROLLS}
    sources = [(files(__package__) / name).read_text(encoding="ascii") for name in names]
    return "\n".join([f"var LIMITS = {literal(bounds)}, LADDER = {literal(LADDER)};", *sources])
