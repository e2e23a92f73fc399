"""The one check of a table's keys against the results that they should cover."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence

from rulepress.formula.ranges import Key
from rulepress.formula.values import Value


def rows_covering(keys: Sequence[Key], results: Iterable[Value]) -> dict[Value, list[int]]:
    """For each result, the places of the first two keys that cover it. With none it falls in a gap."""
    places: dict[Value, list[int]] = {result: [] for result in results}
    numbers = sorted(result for result in places if isinstance(result, int))
    others = [result for result in places if not isinstance(result, int)]
    for place, key in enumerate(keys):
        for low, high in key.spans:
            start, end = bisect_left(numbers, low), bisect_right(numbers, high)
            for number in numbers[start:end]:
                places[number].append(place)
            numbers[start:end] = [number for number in numbers[start:end] if len(places[number]) < 2]
        for result in filter(key.matches, others):
            places[result] = [*places[result], place][:2]
    return places
