"""Odds from icepool's pools and decks, which tell how many dice show each face, one face after another.

That is how cards are dealt without repeats, and how sets are found without listing every way that dice can lie.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from operator import add
from typing import Any, NamedTuple, TypeAlias

from rulepress.formula.odds.readings import Readings, Sets, View
from rulepress.formula.odds.summaries import DiceFaces, Summariser, Summary
from rulepress.formula.odds.weights import Mixer
from rulepress.formula.pools import Die, FaceKey, face_key

Examples: TypeAlias = list[tuple[tuple[Die, ...], int]]
"""For each summary, an example of a pool and the weight."""


class _Face(NamedTuple):
    """Dice that no reading tells apart."""

    key: FaceKey | None
    """As the sets see it. None if they do not see it."""
    summary: Summary
    """By the other readings."""


class _State(NamedTuple):
    place: int
    """Of the last face. So the example of a state has none of the faces that are still to come."""
    size: int
    summary: Summary
    closed: tuple[Hashable, ...]
    """For each reading of sets, about the faces that are done."""
    run: int
    """How many dice show the face that is not done yet."""


class OrderedWeigher:
    def __init__(self, readings: Readings, dice: DiceFaces, mixer: Mixer, shown: Sequence[Sequence[Die]]) -> None:
        """`shown` has all that one die or card can turn into, which is usually one die."""
        self.mixer = mixer
        everything = Summariser(readings, dice, mixer)
        self.view = _view_to_order_by(everything, shown)
        self.sets = [one for one in everything.listings if isinstance(one, Sets) and one.view == self.view]
        self.others = Summariser(readings - set(self.sets), dice, mixer)
        self._faces = {tuple(own): self._face(own) for own in shown}
        self.examples = {face: own for own, face in reversed(self._faces.items())}
        self.order = sorted(self.examples, key=lambda face: face.key or (-1, 0))
        self._places = {face: place for place, face in enumerate(self.order)}

    def _face(self, dice: Sequence[Die]) -> _Face:
        seen = [die for die in self.others.seen(dice, self.view or ()) if die.face is not None] if self.sets else []
        return _Face(face_key(seen[0].face) if seen else None, self.others.summary(dice))

    def _by_place(self, weights: Mapping[tuple[Die, ...], int]) -> dict[int, int]:
        places = Counter[int]()
        for dice, weight in weights.items():
            places[self._places[self._faces[dice]]] += weight
        return dict(places)

    def rolled(self, groups: Sequence[tuple[int, Mapping[tuple[Die, ...], int]]]) -> Examples:
        """Each group is a number of like dice, with the odds of one."""
        import icepool

        return self._evaluated([icepool.Die(self._by_place(weights)).pool(size) for size, weights in groups])

    def dealt(self, cards: Sequence[tuple[Die, ...]], count: int) -> Examples:
        import icepool

        alike: dict[_Face, list[Die]] = {}
        for card in cards:
            alike.setdefault(self._faces[card], []).extend(card)
        return self._evaluated([icepool.Deck(self._by_place(dict.fromkeys(cards, 1))).deal(count)], alike)

    def _evaluated(self, sources: Sequence[Any], cards: Mapping[_Face, list[Die]] | None = None) -> Examples:
        # States go to icepool as their numbers, which it can hash and sort quickly.
        states = [_State(-1, 0, self.others.empty, ((),) * len(self.sets), 0)]
        numbers, examples = {states[0]: 0}, [tuple[Die, ...]()]
        moves: dict[tuple[int, int, int], int] = {}

        def move(number: int, place: int, count: int) -> int:
            self.mixer.spend(1)
            if (number, place, count) not in moves:
                state, face = self._next(states[number], place, count), self.order[place]
                if state not in numbers:
                    numbers[state] = len(states)
                    states.append(state)
                    added = cards[face][:count] if cards else self.examples[face] * count
                    examples.append((*examples[number], *added))
                moves[number, place, count] = numbers[state]
            return moves[number, place, count]

        weights = _evaluate(sources, move, len(self.order))
        return [(examples[number], weight) for number, weight in weights.items() if weight]

    def _next(self, state: _State, place: int, count: int) -> _State:
        self.mixer.spend(1 + count * len(self.others.listings))
        face = self.order[place]
        tallies, listed = state.summary
        for _ in range(count):
            tallies = tuple(map(add, tallies, face.summary[0]))
            pairs = zip(self.others.listings, listed, face.summary[1], strict=True)
            listed = tuple(listing.merged(first, second) for listing, first, second in pairs)
        goes_on = place + 1 < len(self.order) and self.order[place + 1].key == face.key
        closed, run = state.closed, state.run + count if face.key else 0
        if face.key and not goes_on:
            closed = tuple(sets.closed(earlier, face.key, run) for sets, earlier in zip(self.sets, closed, strict=True))
            run = 0
        return _State(place, state.size + count, (tallies, listed), closed, run)


def _view_to_order_by(summariser: Summariser, shown: Sequence[Sequence[Die]]) -> View | None:
    """Of the views whose sets are read, the one with the most faces: ranks rather than suits."""
    sizes: dict[View, int] = {}
    for view in (one.view for one in summariser.listings if isinstance(one, Sets)):
        seen = [summariser.seen(dice, view) for dice in shown]
        if all(len(dice) <= 1 for dice in seen):
            sizes[view] = len({face_key(die.face) for dice in seen for die in dice})
    return max(sizes, key=sizes.__getitem__, default=None)


def _evaluate(sources: Sequence[Any], move: Callable[[int, int, int], int], faces: int) -> Mapping[int, int]:
    import icepool

    class OrderedEvaluator(icepool.MultisetEvaluator):  # type: ignore[misc]
        def initial_state(self, order: Any, outcomes: Any, /, *sizes: Any, **_: Any) -> int:
            if order != icepool.Order.Ascending:
                raise icepool.UnsupportedOrder
            return 0

        def extra_outcomes(self, outcomes: Any) -> range:
            return range(faces)

        def next_state(self, state: Any, order: Any, outcome: int, /, *counts: int) -> int:
            return move(state, outcome, sum(counts))

    return dict(OrderedEvaluator().evaluate(*sources).items())
