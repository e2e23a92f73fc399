"""A game after its overlays are merged and compiled."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from rulepress.diagnostics import Position, Problem
from rulepress.formula.library import Library
from rulepress.formula.tree import Call, Expr
from rulepress.formula.values import Value
from rulepress.rules.coins import Coins
from rulepress.rules.rows.table import Rows
from rulepress.rules.steps import ATTRIBUTES, SCORES, Gain, Steps
from rulepress.rules.types.base import ValueType
from rulepress.rules.types.text import TextType
from rulepress.schema.paper import Orientation, Paper
from rulepress.schema.sheet_map import SectionMap
from rulepress.schema.sheet_places import PlaceSpec
from rulepress.source.yaml import Text

NAME = "name"
"""The id of the value that names a character. All rules have it."""
POINTS_LEFT = "points_left"
"""The id of what a sheet shows where scores are bought."""
STANDARD_SECTIONS = ("identity", "scores", "statistics", "details", "tables", "notes")


@dataclass(frozen=True)
class Part:
    """A genre, playbook, kind or option."""

    id: str
    title: str
    description: str = ""
    chapter: str | None = None
    """The path of the Markdown file beside it."""
    theme: str = "clean"
    """For its sheets, after the edition and the command line have had their say. A playbook or kind may have none."""
    kind: str | None = None
    """What a playbook is for, if not for characters."""
    genres: tuple[str, ...] = ()
    """The genres that have this playbook or kind, if not all do."""
    pregens: int = 0
    sheets: bool = True
    book_sheets: bool = True

    def suits(self, genre: str | None) -> bool:
        return not genre or not self.genres or genre in self.genres


@dataclass(frozen=True)
class RulesKey:
    """Which of an edition's sets of rules is meant."""

    genre: str | None = None
    options: tuple[str, ...] = ()
    playbook: str | None = None
    kind: str | None = None


@dataclass(frozen=True, kw_only=True)
class ValueInfo:
    """How one of a character's values is presented. Its formula and kind are in `Rules.library.values`."""

    id: str
    label: str
    group: Literal["attribute", "derived", "choice", "field", "budget"]
    role: Literal["main", "aspect", "current", "current_aspect", "item", "left", "cell"] = "main"
    """`grit` is main, `grit_mod` an aspect, `grit_current` current and `grit_current_mod` a current aspect. A budget
    has an item for each thing that it is spent on, and what is left. Rows have cells.
    An aspect's label is short: "Mod"."""
    type: ValueType = field(default_factory=TextType)
    owner: str = ""
    """The main value, or the budget, that this belongs to."""
    calculated: bool = False
    """Follows from other values without dice, so a sheet works it out."""
    fraction: bool = False
    """Is allowed to be one."""
    description: str = ""
    unit: str = ""
    coins: Coins = ()
    lines: int = 1
    slots: int = 0
    boxes: int = 0
    show: str = ""
    given: Value = None
    """What the blank sheet has."""
    picks: str = ""
    """How many entries of a checklist to choose, for print."""
    menu: tuple[str, ...] = ()
    """What a sheet offers to choose from, as plain text."""
    table: str = ""
    """For a choice, the id of the table that holds its list."""
    at: Position | None = field(default=None, compare=False)

    def with_unit(self, text: str) -> str:
        if any(text.endswith(f"\u00a0{coin}") for coin, _ in self.coins):
            return text
        return f"{text}{self.unit}" if self.unit in ("", "%") else f"{text}\u00a0{self.unit}"


@dataclass(frozen=True)
class Budget:
    id: str
    label: str
    description: str = ""
    items: tuple[str, ...] = ()
    points: Expr | None = None


class Limits(NamedTuple):
    low: Expr | None
    high: Expr | None


@dataclass(frozen=True)
class Section:
    """One entry of `sheet.sections`, with its ids already checked."""

    id: str
    label: str
    values: tuple[str, ...] = ()
    tables: tuple[str, ...] = ()
    text: Text | None = None
    width: Literal["column", "full"] | None = None
    renamed: bool = False
    """Has a `label` of its own, and not just its key."""
    description: Text | None = None


@dataclass(frozen=True)
class Arrangement:
    """How `sheet` wants the page: by a map, on the designer's artwork, or as it comes."""

    orientation: Orientation | None = None
    maps: tuple[SectionMap, ...] = ()
    artwork: tuple[Text, ...] = ()
    places: Mapping[str, PlaceSpec] = field(default_factory=dict)
    paper: Paper | None = None
    density: str | None = None


@dataclass(frozen=True, kw_only=True)
class Character:
    name: str
    genre: str | None
    options: tuple[str, ...]
    playbook: str | None = None
    kind: str | None = None
    values: Mapping[str, Value]
    """By id, in the rules' order, with `name` too. None is a blank."""
    description: str = ""
    seed: int | None = None
    """With `number` (from 1), what rolls a pre-rolled character again."""
    number: int = 1
    given: Mapping[str, Position | None] = field(default_factory=dict, compare=False)
    """The values that a file or the command line set, and where."""
    types: Mapping[str, ValueType] = field(default_factory=dict, compare=False)
    """By id, in the order of a character file."""
    write_ins: tuple[str, ...] = ()
    """Names that are meant as typed, though a list has one much like them."""

    @property
    def rules_key(self) -> RulesKey:
        return RulesKey(self.genre, self.options, self.playbook, self.kind)


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The game, one genre, a kind, a playbook, options and the edition, as one set of rules."""

    genre: str | None
    options: tuple[str, ...]
    playbook: str | None = None
    kind: str | None = None
    library: Library
    values: Mapping[str, ValueInfo]
    """Every value of a character, in the order written, each main value followed by those that it owns."""
    constants: Mapping[str, ValueInfo] = field(default_factory=dict, compare=False)
    budgets: Mapping[str, Budget] = field(default_factory=dict)
    score: str = ""
    """How `every_attribute` makes a score, for print: "3d6", "15, 14, 13" or "27"."""
    aliases: Mapping[str, Expr] = field(default_factory=dict)
    """Names that chapters and odds may use: `score`, for a fresh roll of one."""
    sections: tuple[Section, ...] = ()
    hidden: frozenset[str] = frozenset()
    """What `sheet.hide` names."""
    arrangement: Arrangement = field(default_factory=Arrangement, compare=False)
    steps: Steps = field(default_factory=Steps)
    conditions: Mapping[Text, Expr] = field(default_factory=dict)
    """What `require` lists, as typed and compiled."""
    collections: Mapping[str, Rows] = field(default_factory=dict, compare=False)
    borrowed: frozenset[str] = frozenset()
    """The functions, tables and collections that a kind has from the game, which were written for characters."""
    warnings: tuple[Problem, ...] = field(default=(), compare=False)

    @property
    def key(self) -> RulesKey:
        return RulesKey(self.genre, self.options, self.playbook, self.kind)

    @cached_property
    def attributes(self) -> list[str]:
        return [id for id, info in self.values.items() if (info.group, info.role) == ("attribute", "main")]

    def raised_by(self, gain: Gain) -> Sequence[str]:
        """The values that a gain may change."""
        if gain.kind == "points" and gain.target in self.budgets:
            return self.budgets[gain.target].items
        return self.attributes if gain.target == ATTRIBUTES and gain.target not in self.values else [gain.target]

    def later_limits(self, id: str, gain: Gain | None) -> Limits:
        """What an advance keeps a value within. With no `gain`, the widest that any gain allows."""
        variable, scores = self.library.values[id], self.steps.deals.get(SCORES)
        # Where scores are bought, their limits are on the buying.
        low, high = (None, None) if scores and scores.points and id in scores.members else (variable.low, variable.high)
        gains = [gain] if gain else [gain for one in self.steps.advancement.values() for gain in one.gains]
        own = tuple(one.highest for one in gains if one.highest and id in self.raised_by(one))
        return Limits(low, Call("max", own, at=own[0].at) if own else high)
