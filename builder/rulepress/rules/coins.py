"""Tells an amount in the game's smaller coins: 12.5 gp is 12 gp 5 sp."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import pairwise
from typing import TypeAlias

from rulepress.formula.values import Number, Value, typeset

Coins: TypeAlias = tuple[tuple[str, Fraction], ...]
"""A value's unit and each smaller one, with what it is worth in the first."""


def coins_from(worth: Number | None, rates: Mapping[str, Number]) -> Coins:
    """None unless `rates` are one ladder, up or down. Otherwise they may mix coins with weights."""
    steps = list(pairwise(rates.values()))
    if not worth or not (all(one < other for one, other in steps) or all(one > other for one, other in steps)):
        return ()
    coins = sorted(((unit, Fraction(rate) / worth) for unit, rate in rates.items()), key=lambda coin: -coin[1])
    return tuple(coin for coin in coins if coin[1] <= 1)


def in_coins(amount: Value, coins: Coins) -> str:
    """Empty if it is whole, or if the coins cannot make it exactly."""
    if not isinstance(amount, Fraction) or amount < 0 or amount.denominator == 1:
        return ""
    parts = []
    for unit, worth in coins:
        count, amount = divmod(amount, worth)
        if count:
            parts.append(f"{typeset(count)}\u00a0{unit}")
    return "" if amount else " ".join(parts)
