"""A roll that keeps its dice, and the functions that read one. dice.js does the same in the web edition.

A pool lives only while a formula is worked out. Wherever a plain value is needed, `total` gives it.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from rulepress.diagnostics import Position, Problem, RulepressError, fault
from rulepress.formula.dice import NumberDie
from rulepress.formula.operations import checked, number, operate, whole_at
from rulepress.formula.tree import Call, Literal
from rulepress.formula.values import Labelled, Number, Value, is_number, read_number, show

Source: TypeAlias = NumberDie | str
"""What a die is rolled with: numbers, or the id of the table that has its faces."""
FaceKey: TypeAlias = tuple[int, Number | str]


class Die(NamedTuple):
    """One die as it lies, or one card or item of a list."""

    face: Value
    source: Source | None = None
    """None for what cannot be rolled again."""
    table: str = ""
    place: int = 0
    """Of its row in `table`, or in its list."""


@dataclass(frozen=True, eq=False)
class Pool:
    dice: tuple[Die, ...]
    is_hand: bool = False
    """Cards, or the items of a list. They do not add up."""

    @property
    def faces(self) -> tuple[Value, ...]:
        return tuple(die.face for die in self.dice)

    def holding(self, dice: Iterable[Die]) -> "Pool":
        return Pool(tuple(dice), self.is_hand)


Result: TypeAlias = "Value | Pool"


def as_pool(result: Result) -> Pool:
    if isinstance(result, Pool):
        return result
    if isinstance(result, tuple):
        return Pool(tuple(Die(item, place=place) for place, item in enumerate(result)), is_hand=True)
    return Pool((Die(result),))


def total(result: Result) -> Value:
    """Dice give their sum, with any faces that are words listed after it. A hand is a list."""
    if not isinstance(result, Pool):
        return result
    added = [] if result.is_hand else [number(die.face) for die in result.dice if is_number(die.face)]
    if not result.is_hand and len(added) == len(result.dice):
        return number(sum(added))
    others = (die for die in result.dice if result.is_hand or not is_number(die.face))
    in_order = sorted(others, key=lambda die: (die.table, die.place, face_key(die.face)))
    listed = [die.face for die in in_order if die.face is not None]
    if added:
        listed.insert(0, number(sum(added)))
    return listed[0] if len(listed) == 1 and not result.is_hand else tuple(listed)


def joined(pools: Sequence[Pool]) -> Pool:
    return Pool(tuple(die for pool in pools for die in pool.dice), all(pool.is_hand for pool in pools))


def size_of(face: Value) -> int | None:
    """The sides of a die size, such as a character's d8, which pool(…) rolls."""
    return int(face) if isinstance(face, Labelled) and face.label == f"d{int(face)}" else None


def face_key(face: Value) -> FaceKey:
    """Equal for faces that `=` finds equal. Numbers come first, in their order."""
    amount = read_number(face) if isinstance(face, str) else face
    return (0, number(amount)) if is_number(amount) else (1, show(face).lower())


def source_name(die: Die) -> str:
    return die.source.name if isinstance(die.source, NumberDie) else die.source or ""


def rank(die: Die) -> tuple[FaceKey, str, int, int, str]:
    """Orders dice by their faces. Ties are settled too, so that the order of rolling never matters.

    Of two that tie, the smaller die is the higher, which leaves the larger for games that use its size.
    """
    sides = die.source.sides if isinstance(die.source, NumberDie) else 0
    return face_key(die.face), die.table, die.place, -sides, source_name(die)


def source_of(die: Die, at: Position | None) -> Source:
    if die.source is None:
        hint = "Give it the dice themselves, such as 3d6 or a name from `let`."
        raise fault(f"`{show(die.face)}` is no die, so it cannot be rolled again", at, hint)
    return die.source


def shows_one_of(die: Die, keys: frozenset[FaceKey]) -> bool:
    """A card of rank 14 also shows "Ace"."""
    return face_key(die.face) in keys or (isinstance(die.face, Labelled) and face_key(die.face.label) in keys)


def keys_of(result: Result) -> frozenset[FaceKey]:
    return frozenset(face_key(face) for face in as_pool(result).faces)


def passes(face: Value, comparison: str, target: Value, at: Position | None) -> bool:
    """A face equals a list if it is among its items."""
    if isinstance(target, tuple) and comparison in ("=", "!="):
        return face is not None and any(passes(face, "=", item, at) for item in target) == (comparison == "=")
    return bool(operate(comparison, (face, target), at))


def adds_die(face: Value, target: Value, at: Position | None) -> bool:
    """For again(…), which takes the lowest such face, or a list of them."""
    return passes(face, "=" if isinstance(target, tuple) else ">=", target, at)


def successes(pool: Pool, comparison: str, target: Value, at: Position | None) -> int:
    return sum(times for face, times in Counter(pool.faces).items() if passes(face, comparison, target, at))


def kept(pool: Pool, count: Value, highest: bool, at: Position | None) -> Pool:
    for face in set(pool.faces) - {None}:
        checked(number, [face], at)
    ranked = sorted((die for die in pool.dice if die.face is not None), key=rank, reverse=highest)
    return pool.holding(ranked[: max(0, whole_at(count, at))])


def cancelled(pool: Pool, others: Pool) -> Pool:
    """Each of the others takes one equal die away."""
    unspent, left = Counter(map(face_key, others.faces)), []
    for die in sorted(pool.dice, key=rank):
        if unspent[face_key(die.face)] > 0:
            unspent[face_key(die.face)] -= 1
        else:
            left.append(die)
    return pool.holding(left)


def _sets(faces: Sequence[Value]) -> Counter[FaceKey]:
    return Counter(face_key(face) for face in faces if face is not None)


def _matched(faces: Sequence[Value]) -> Value:
    sets = _sets(faces)
    largest = max(sets, key=lambda key: (sets[key], key), default=None)
    return next((face for face in faces if face is not None and face_key(face) == largest), 0)


def _straight(faces: Sequence[Value]) -> int:
    lengths: dict[Number, int] = {}
    for face in sorted({number(face) for face in faces if face is not None}):
        lengths[face] = lengths.get(face - 1, 0) + 1
    return max(lengths.values(), default=0)


SET_READERS: dict[str, Callable[[Sequence[Value]], Value]] = {
    "matches": lambda faces: max(_sets(faces).values(), default=0),
    "matched": _matched,
    "sets": lambda faces: tuple(sorted(_sets(faces).values(), reverse=True)),
    "straight": _straight,
}


def read(name: str, args: Sequence[Result], at: Position | None) -> Result:
    """Any function of a pool that rolls nothing. No argument is blank."""
    first, *others = args
    if name in SET_READERS:
        return checked(lambda *faces: SET_READERS[name](faces), as_pool(first).faces, at)
    if name in ("highest", "lowest"):
        return kept(as_pool(first), total(others[0]), name == "highest", at)
    if name == "cancel":
        return cancelled(as_pool(first), as_pool(others[0]))
    if not isinstance(first, Pool):
        return operate(name, [total(arg) for arg in args], at)
    if name == "without":
        unwanted = keys_of(others[0])
        return first.holding(die for die in first.dice if not shows_one_of(die, unwanted))
    faces = tuple(face for face in first.faces if face is not None)
    if name in ("max", "min"):
        # The face itself, so that the highest of some cards is still a King.
        best = kept(first.holding(set(first.dice)), 1, name == "max", at)
        return best.faces[0] if best.dice else 0
    if name == "count":
        return len(first.dice)
    if name == "has":
        sought = keys_of(total(others[0]))
        return any(shows_one_of(die, sought) for die in set(first.dice))
    return operate(name, [faces], at)


@dataclass(frozen=True)
class MissingOutcome(Problem):
    """No condition of a roll holds for some dice."""


def no_outcome(call: Call, scope: Mapping[str, Result]) -> RulepressError:
    """The call is what follows a roll's last condition, and holds the roll's name."""
    assert isinstance(call.args[0], Literal)
    shown = {
        id.partition("__")[0]: show(tuple(die.face for die in sorted(as_pool(result).dice, key=rank)))
        for id, result in scope.items()
    }
    example = "; ".join(f"{id} = {faces}" for id, faces in shown.items() if faces)
    message = f"no outcome of `{call.args[0].value}` holds" + (f" for {example}" if example else "")
    hint = "Widen a condition, or end the list with one that always holds, such as `Failure: yes`."
    return RulepressError([MissingOutcome("error", message, call.at, hint)])
