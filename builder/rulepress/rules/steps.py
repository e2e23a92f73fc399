"""How a character is made and how it grows, as plain data. A choice's step is in formula/choices.py."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

from rulepress.diagnostics import Position
from rulepress.formula.choices import Choice
from rulepress.formula.tree import Expr
from rulepress.source import limits

SCORES = "every_attribute"
"""The id of the deal that settles the attributes."""
ATTRIBUTES = "attributes"
"""What a gain names to give points for any attribute."""
FOR_EVER = 10**9
"""The end of a range of levels that has none."""


@dataclass(frozen=True, kw_only=True)
class SharedPoints:
    """A second budget for the items of another. It pays first, for the items that are open to it."""

    id: str
    points: Expr
    where: Mapping[str, Expr]


@dataclass(frozen=True, kw_only=True)
class Deal:
    """Values that are settled together: from an array, by spending points, or by rolling and swapping."""

    members: tuple[str, ...]
    arrays: tuple[Expr, ...] = ()
    """Each gives a list of scores, and one of them is taken."""
    roll: Expr | None = None
    swaps: int = 0
    points: Expr | None = None
    """With the price of the levels that a budget's items start at."""
    costs: Mapping[str, Expr] = field(default_factory=dict)
    """By member, the whole price of the parameter `score`."""
    where: Mapping[str, Expr] = field(default_factory=dict)
    """By member, what must hold for points to be spent on it."""
    shared: SharedPoints | None = None
    best_first: Expr | None = None

    def formulas(self) -> Iterator[Expr]:
        shared = (self.shared.points, *self.shared.where.values()) if self.shared else ()
        own = (*self.arrays, self.roll, self.points, *self.costs.values(), *self.where.values(), self.best_first)
        return (formula for formula in (*own, *shared) if formula)


@dataclass(frozen=True)
class Raise:
    """What a value has on top of its base."""

    target: str
    amount: Expr
    source: str = ""
    """The choice whose entries bring it. With that choice holding one entry, `amount` is that entry's share."""
    follows: bool = False
    """Is a formula of other values, and so may change as a character advances."""


@dataclass(frozen=True, kw_only=True)
class Gain:
    target: str
    """A value, a budget or ATTRIBUTES."""
    kind: Literal["add", "pick", "points"]
    amount: Expr
    highest: Expr | None = None
    """Takes the place of the target's own `max`."""
    text: str = ""
    """How the class table prints it, if not by its amount."""
    is_in_formula: bool = False
    """The amount is the same for everyone, so the target's formula counts it, and a sheet follows."""
    at: Position | None = None


@dataclass(frozen=True, kw_only=True)
class Reward:
    """One gain, or one of several."""

    label: str
    gains: tuple[Gain, ...]
    levels: tuple[tuple[int, int], ...]
    """When it comes, as ranges."""

    def comes_at(self, level: int) -> bool:
        return any(first <= level <= last for first, last in self.levels)


@dataclass(frozen=True, kw_only=True)
class Advancement:
    counter: str
    """The field that counts the advances, such as a level."""
    start: int
    last: int | None = None
    """The counter's `max`, if that is the same for everyone."""
    condition: Expr | None = None
    """Makes it a life path, which goes on while this holds."""
    rewards: tuple[Reward, ...] = ()
    at: Position | None = None

    def due(self, level: int) -> list[Reward]:
        return [reward for reward in self.rewards if reward.comes_at(level)]

    @property
    def levels_to_show(self) -> range:
        """Up to the last, or else to the first that stands for all further ones."""
        spans = [span for reward in self.rewards for span in reward.levels]
        plain = max([self.start + 1, *(first if last == FOR_EVER else last + 1 for first, last in spans)])
        return range(self.start, min(plain if self.last is None else self.last, self.start + limits.ADVANCES) + 1)

    @property
    def gains(self) -> list[Gain]:
        return [gain for reward in self.rewards for gain in reward.gains]


@dataclass(frozen=True, kw_only=True)
class Steps:
    deals: Mapping[str, Deal] = field(default_factory=dict)
    players_swaps: Deal | None = None
    """Rolled scores that a player may swap, where no `best_first` tells a pre-rolled character how to."""
    raises: tuple[Raise, ...] = ()
    advancement: Mapping[str, Advancement] = field(default_factory=dict)
    """By counter."""
    later_choices: Mapping[str, Choice] = field(default_factory=dict)
    """The choices that advances may add to. Unlike a new character's, these see scores with their raises."""
    growing: tuple[str, ...] = ()
    """The choices whose `pick`, and the budgets whose `points`, may rise as a character advances."""
    following: frozenset[str] = frozenset()
    """The values whose formulas are worked out again after an advance. All others are kept."""
    before_paths: tuple[str, ...] = ()
    """The values that life paths read or change, each after those that it rests on. The rest are made afterwards."""
    after_paths: tuple[str, ...] = ()
    """The choices that wait for the life paths to end, although they raise a value that a path reads."""
    best_first: Expr | None = None

    @property
    def life_paths(self) -> list[Advancement]:
        return [path for path in self.advancement.values() if path.condition]
