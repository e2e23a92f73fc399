"""Odds from seeded rolls, for what cannot be counted exactly."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import count
from math import sqrt
from random import Random

from rulepress.diagnostics import fault
from rulepress.formula.evaluate import Evaluator
from rulepress.formula.operations import number
from rulepress.formula.tree import Expr
from rulepress.formula.values import Value, is_number
from rulepress.rules.characters.roller import Roller
from rulepress.rules.model import Rules
from rulepress.source import limits

CONFIDENCE = 0.95
DEVIATIONS = 1.96
"""The width of that confidence, in standard errors."""
CHARACTER_STEPS = 60
"""What it costs to seed a character's dice."""
SEED = "odds"


@dataclass(frozen=True)
class Estimate:
    rolls: int
    mean_margin: float = 0

    def margin(self, chance: Fraction = Fraction(1, 2)) -> float:
        """How far the true chance may lie from this one: the longer side of Wilson's interval. 1/2 has the widest."""
        share, spread = float(chance), DEVIATIONS**2 / self.rolls
        centre = (share + spread / 2) / (1 + spread)
        half_width = sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
        return half_width + abs(centre - share)


def estimate_of(results: Counter[Value]) -> Estimate:
    rolls = results.total()
    if not all(map(is_number, results)):
        return Estimate(rolls)
    mean = Fraction(sum(number(result) * times for result, times in results.items()), rolls)
    variance = sum((number(result) - mean) ** 2 * times for result, times in results.items()) / (rolls - 1)
    return Estimate(rolls, DEVIATIONS * sqrt(min(variance / rolls, 10**100)))


def rolled_results(rules: Rules, expr: Expr, known: Mapping[str, Value]) -> Counter[Value]:
    """A slow formula gets fewer rolls, in whole hundreds."""
    results, spent = Counter[Value](), 0
    for rolls, (result, steps) in enumerate(_rolls(rules, expr, known), 1):
        results[result] += 1
        spent += steps
        if spent > limits.ESTIMATE_STEPS * rolls / limits.FEWEST_ROLLS + limits.ODDS_STEPS:
            hint = f"The limit is {limits.ESTIMATE_STEPS} steps for {limits.FEWEST_ROLLS} rolls. Use fewer dice."
            raise fault("this formula is too large for exact odds, and too slow for an estimate", expr.at, hint)
        has_enough = spent > limits.ESTIMATE_STEPS and rolls >= limits.FEWEST_ROLLS and rolls % 100 == 0
        if has_enough or rolls == limits.ESTIMATE_ROLLS:
            break
    return results


def _rolls(rules: Rules, expr: Expr, known: Mapping[str, Value]) -> Iterator[tuple[Value, int]]:
    """Each result with the steps that it took. A formula that names a character's values gets a new character."""
    needs_character = any(name not in known for name in rules.library.inputs(expr))
    random = Random(SEED)
    for member in count(1):
        if needs_character:
            roller = Roller(rules, SEED, member, known)
            if failure := roller.meet_conditions():
                raise failure
            yield roller.evaluate(expr), roller.spent + CHARACTER_STEPS
        else:
            evaluator = Evaluator(rules.library, known, lambda _: random)
            yield evaluator.evaluate(expr), evaluator.spent
