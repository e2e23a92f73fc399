"""Picks from a list whose entries are not all alike: some are likelier, better liked or dearer than others.

No author writes this call. A choice compiles to draw(most, points, offer(entry, weight, preference, cost), …).
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from rulepress.diagnostics import Position, fault
from rulepress.formula.operations import checked, number, whole_at
from rulepress.formula.tree import Call, Expr
from rulepress.formula.values import Number, Value, show


@dataclass(frozen=True)
class _Candidate:
    place: int
    entry: Value
    weight: Number
    preference: Number
    cost: Number


def offer_of(entry: Expr, weight: Expr, preference: Expr, cost: Expr) -> Expr:
    """An entry whose weight is 0 or blank, or whose cost is blank, is never taken."""
    return Call("offer", (entry, weight, preference, cost))


def draw_of(most: Expr, points: Expr, offers: Sequence[Expr], at: Position | None) -> Expr:
    return Call("draw", (most, points, *offers), at=at)


def drawn(call: Call, work: Callable[[Expr], Value], random: Random) -> Value:
    """Takes the best liked of those that can still be paid for, one at a time, and gives them in the list's order."""
    most, points = work(call.args[0]), work(call.args[1])
    if most is None or points is None:
        return None
    left, taken = _amount(points, call.args[1]), list[_Candidate]()
    lots = [lot for place, offer in enumerate(call.args[2:]) if (lot := _lot(place, offer, work))]
    for _ in range(whole_at(most, call.at)):
        if not (lots := [lot for lot in lots if lot.cost <= left]):
            break
        best = max(lot.preference for lot in lots)
        taken.append(chosen := _by_weight([lot for lot in lots if lot.preference == best], random))
        lots, left = [lot for lot in lots if lot.entry != chosen.entry], left - chosen.cost
    return tuple(lot.entry for lot in sorted(taken, key=lambda lot: lot.place))


def _amount(value: Value, expr: Expr) -> Number:
    return number(checked(number, [value or 0], expr.at))


def _lot(place: int, offer: Expr, work: Callable[[Expr], Value]) -> _Candidate | None:
    assert isinstance(offer, Call)
    entry, weight, preference, cost = offer.args
    if (share := _amount(work(weight), weight)) < 0:
        raise fault(f"a weight cannot be {show(share)}", weight.at, "Give 0 or more, as with max(0, …).")
    if not share or (price := work(cost)) is None or (name := work(entry)) is None:
        return None
    return _Candidate(place, name, share, _amount(work(preference), preference), _amount(price, cost))


def _by_weight(lots: Sequence[_Candidate], random: Random) -> _Candidate:
    point = random.random() * sum(lot.weight for lot in lots)
    for lot in lots:
        point -= lot.weight
        if point < 0:
            return lot
    return lots[-1]
