"""A choice as data: its options, why one is closed, and how some are taken by chance.

No author writes the call `draw`. It is the rule of a choice that is more than one roll on its list.
web/script/picking.js does the same in a browser.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Literal as OneOf
from typing import TypeAlias

from rulepress.diagnostics import Position, fault
from rulepress.formula.dice import shuffled
from rulepress.formula.operations import checked, items, number, whole_at
from rulepress.formula.tree import Expr, Literal
from rulepress.formula.values import Number, Value, show
from rulepress.source import limits

ENTRY_NAME = "entry__name"
"""The parameter by which formulas see an entry that comes from another value, and from no list."""
ROLLS_FOR_AN_OPEN_ENTRY = 300
ALWAYS, BLANK, ZERO, ONE = Literal(True), Literal(None), Literal(0), Literal(1)

Evaluate: TypeAlias = Callable[[Expr, Mapping[str, Value]], Value]
Closed: TypeAlias = OneOf["", "among", "where", "had", "needs", "unsold", "cost", "room"]
"""Why an option cannot be taken, or "" if it can."""


@dataclass(frozen=True)
class Option:
    name: Expr
    key: str = ""
    """Its name in the rules, if it is printed under a label."""
    where: Expr = ALWAYS
    needs: Expr = BLANK
    """The entries of the same choice that must be had first."""
    times: Expr = ONE
    """How often it may be taken."""
    cost: Expr = ZERO
    size: int = 1
    weight: Expr = ONE
    preference: Expr = ZERO
    """With `weight`, this only steers chance. It closes nothing."""

    FORMULAS = ("name", "where", "needs", "times", "cost", "weight", "preference")

    @property
    def is_repeating(self) -> bool:
        return self.times not in (ONE, ZERO, BLANK)

    @cached_property
    def words(self) -> frozenset[str]:
        """What it may be called, in lower case."""
        printed = show(self.name.value) if isinstance(self.name, Literal) else ""
        return frozenset(word.lower() for word in (printed, self.key) if word)


@dataclass(frozen=True, kw_only=True)
class Choice:
    id: str
    options: tuple[Option, ...]
    method: OneOf["roll", "even", "weighted"]
    """How chance makes it for a new character: by the value's own rule, by a shuffle, or one entry at a time."""
    several: bool = False
    count: Expr = ONE
    """How many a new character takes, at most."""
    must_fill: bool = False
    """A list that is too short for `count` is a mistake in the rules."""
    points: Expr | None = None
    slots: int | None = None
    """The room that there is for what is bought."""
    given: tuple[Value, ...] = ()
    among: Expr | None = None
    """The value that it chooses from."""
    is_unlisted: bool = False
    """Each item of `among` is an option, and `options` has one pattern for them all."""
    without: Expr | None = None
    die: Expr | None = None
    """Gives an entry's name, if the list's die depends on the character and so cannot be put as weights."""
    is_rolled: bool = False
    """The rules leave it to a table's die, so a builder offers no list."""
    looks_back: bool = False
    """What is open depends on what has been taken."""
    shut_out: frozenset[str] = frozenset()
    """In lower case, the entries of its collection that no character with these rules can have."""
    at: Position | None = None

    def formulas(self) -> Iterator[Expr]:
        own = (self.count, self.points, self.among, self.without, self.die)
        of_options = (getattr(option, name) for option in self.options for name in Option.FORMULAS)
        distinct = {id(formula): formula for formula in (*own, *of_options) if formula}
        return (formula for formula in distinct.values() if not isinstance(formula, Literal))

    def mapped(self, change: Callable[[Expr], Expr]) -> "Choice":
        """The same choice with each formula changed."""
        changed = {id(formula): change(formula) for formula in self.formulas()}

        def keys_of(owner: object, names: Iterable[str]) -> dict[str, Expr]:
            formulas = {name: getattr(owner, name) for name in names}
            return {name: changed[id(formula)] for name, formula in formulas.items() if id(formula) in changed}

        options = tuple(replace(option, **keys_of(option, Option.FORMULAS)) for option in self.options)  # type: ignore[arg-type]
        return replace(self, options=options, **keys_of(self, ("count", "points", "among", "without", "die")))  # type: ignore[arg-type]

    @cached_property
    def by_word(self) -> Mapping[str, Option]:
        return {word: option for option in reversed(self.options) for word in option.words}

    def value_of(self, names: Iterable[Value]) -> Value:
        return tuple(names) if self.several else next(iter(names), None)


@dataclass(frozen=True)
class Lot:
    """An open option, with its formulas worked out."""

    place: int
    option: Option
    name: Value
    weight: Number
    preference: Number
    cost: Number


class Picking:
    """One character taking entries from a choice. `had` are the names that the character has of it already."""

    def __init__(self, choice: Choice, evaluate: Evaluate, had: Iterable[Value], points: Number | None = None) -> None:
        self.choice, self._evaluate, self.points = choice, evaluate, points
        self.had: list[Value] = [name for name in had if name not in (None, "")]
        self._counts = Counter(self._word(name) for name in self.had)
        self._results: dict[int, Value] = {}
        self._names: dict[int, dict[str, str]] = {}
        self._lots: list[Lot] | None = None

    def _word(self, name: Value) -> str:
        """One spelling for an entry's name and its label."""
        option = self.choice.by_word.get(show(name).lower())
        return min(option.words) if option else show(name).lower()

    def result(self, formula: Expr, option: Option) -> Value:
        """Options share equal formulas, so most are worked out only once."""
        if isinstance(formula, Literal):
            return formula.value
        if self.choice.is_unlisted and isinstance(option.name, Literal):
            return self._evaluate(formula, {ENTRY_NAME: option.name.value})
        if id(formula) not in self._results:
            self._results[id(formula)] = self._evaluate(formula, {})
        return self._results[id(formula)]

    def names_in(self, value: Value) -> list[str]:
        """A spreadsheet's cell can only list them with commas, as in `Riding, Stars`."""
        names: list[str] = []
        for text in map(show, items([value])):
            names += [text] if text.lower() in self.choice.by_word else map(str.strip, text.split(","))
        return [name for name in names if name]

    def _named_by(self, formula: Expr) -> dict[str, str]:
        if id(formula) not in self._names:
            self._names[id(formula)] = {name.lower(): name for name in self.names_in(self._evaluate(formula, {}))}
        return self._names[id(formula)]

    def options(self) -> tuple[Option, ...]:
        choice = self.choice
        if not (choice.is_unlisted and choice.among):
            return choice.options
        return tuple(replace(choice.options[0], name=Literal(name)) for name in self._named_by(choice.among).values())

    def option_named(self, name: Value) -> Option | None:
        """None for a write-in."""
        if self.choice.is_unlisted:
            return replace(self.choice.options[0], name=Literal(name))
        return self.choice.by_word.get(show(name).lower())

    def lacking(self, option: Option) -> list[str]:
        """The entries that it needs and the character has not."""
        needed = self.result(option.needs, option)
        return [name for name in self.names_in(needed) if not self._counts[self._word(name)]] if needed else []

    def broken_rule(self, option: Option) -> Closed:
        """Why it is closed, whatever it costs."""
        choice = self.choice
        if choice.among and option.words.isdisjoint(self._named_by(choice.among)):
            return "among"
        if not self.result(option.where, option):
            return "where"
        if choice.without and not option.words.isdisjoint(self._named_by(choice.without)):
            return "had"
        if option.words and self._is_used_up(option, min(option.words)):
            return "had"
        return "needs" if self.lacking(option) else ""

    def _is_used_up(self, option: Option, word: str) -> bool:
        taken = self._counts.get(word)
        return taken is not None and taken >= _amount(self.result(option.times, option) or 1, option.times)

    def why_closed(self, option: Option) -> Closed:
        if broken := self.broken_rule(option):
            return broken
        price = self.price(option)
        return "unsold" if price is None else self._beyond_means(option, price)

    def price(self, option: Option) -> Number | None:
        """Nothing is paid for an entry that is picked, and not bought."""
        cost = 0 if self.points is None else self.result(option.cost, option)
        return None if cost is None else _amount(cost, option.cost)

    def _beyond_means(self, option: Option, price: Number) -> Closed:
        if self.points is None:
            return ""
        if price > self.points:
            return "cost"
        if self.choice.slots is None:
            return ""
        used = sum(known.size if (known := self.option_named(name)) else 1 for name in self.had)
        return "room" if used + option.size > self.choice.slots else ""

    def lots(self) -> list[Lot]:
        """What chance may take now."""
        if self._lots is None:
            found = (self._lot(place, option) for place, option in enumerate(self.options()))
            self._lots = [lot for lot in found if lot]
        if self.points is None:
            return self._lots
        return [lot for lot in self._lots if not self._beyond_means(lot.option, lot.cost)]

    def _lot(self, place: int, option: Option) -> Lot | None:
        if self.broken_rule(option):
            return None
        weight = _amount(self.result(option.weight, option), option.weight)
        if weight < 0:
            raise fault(f"a weight cannot be {show(weight)}", option.weight.at, "Give 0 or more, as with max(0, …).")
        if not weight or (price := self.price(option)) is None or (name := self.result(option.name, option)) is None:
            return None
        preference = _amount(self.result(option.preference, option), option.preference)
        return Lot(place, option, name, weight, preference, price)

    def by_chance(self, random: Random) -> Lot | None:
        """One of the most preferred."""
        if not (lots := self.lots()):
            return None
        best = max(lot.preference for lot in lots)
        lots = [lot for lot in lots if lot.preference == best]
        if self.choice.die:
            return self._rolled(self.choice.die, lots)
        point = random.random() * sum(lot.weight for lot in lots)
        for lot in lots:
            point -= lot.weight
            if point < 0:
                return lot
        return lots[-1]

    def _rolled(self, die: Expr, lots: list[Lot]) -> Lot | None:
        for _ in range(ROLLS_FOR_AN_OPEN_ENTRY):
            name = self._evaluate(die, {})
            if found := next((lot for lot in lots if lot.name == name), None):
                return found
        return None

    def take(self, name: Value, cost: Number = 0) -> None:
        self.had.append(name)
        self._counts[word := self._word(name)] += 1
        if self.points is not None:
            self.points -= cost
        if self._lots is not None:
            self._lots = [lot for lot in self._lots if lot.name != name or not self._is_used_up(lot.option, word)]

    def look_again(self) -> None:
        """The character has changed."""
        self._results, self._names, self._lots = {}, {}, None


def drawn(choice: Choice, evaluate: Evaluate, random: Random, remember: Callable[[Value], None]) -> Value:
    """What chance gives a new character, in the list's order. `remember` lets formulas see what is taken so far."""
    remember(choice.value_of(choice.given))
    count = evaluate(choice.count, {})
    points = evaluate(choice.points, {}) if choice.points else 0
    if count is None or points is None:
        return choice.value_of(choice.given)
    picking = Picking(choice, evaluate, choice.given, _amount(points, choice.points) if choice.points else None)
    most = max(0, whole_at(count, choice.count.at or choice.at))
    if choice.method == "even":
        return choice.value_of([*choice.given, *_from_shuffle(picking, most, random)])
    taken: list[Lot] = []
    while len(taken) < min(most, limits.PURCHASES) and (lot := picking.by_chance(random)):
        taken.append(lot)
        picking.take(lot.name, lot.cost)
        if choice.looks_back:
            remember(choice.value_of(picking.had))
            picking.look_again()
    return choice.value_of([*choice.given, *(lot.name for lot in sorted(taken, key=lambda lot: lot.place))])


def _from_shuffle(picking: Picking, count: int, random: Random) -> list[Value]:
    """Options with one condition lie together in the pack. A printed seed rests on that order."""
    choice = picking.choice
    alike: dict[int, list[Value]] = {}
    for option in choice.options:
        if not picking.broken_rule(option):
            alike.setdefault(id(option.where), []).extend(items([picking.result(option.name, option)]))
    pack = list(dict.fromkeys(name for names in alike.values() for name in names if name is not None))
    if count > len(pack) and choice.must_fill:
        hint = f"Write min({len(pack)}, …)."
        if isinstance(choice.count, Literal):
            hint = "Lengthen the list, or pick fewer. What a choice has as `given` comes on top of its `pick`."
        raise fault(f"this can ask for {count} picks from a list of {len(pack)}", choice.count.at, hint)
    return [pack[place] for place in sorted(shuffled(random, len(pack))[:count])]


def _amount(value: Value, formula: Expr) -> Number:
    return value if type(value) is int else number(checked(number, [value or 0], formula.at))
