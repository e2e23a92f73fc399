"""Data for the page's script, with all that is repeated written once. Playbooks share most of their rules."""

import json
from collections import Counter
from typing import Any

SHORTEST_SHARED = 12
"""Anything shorter is no longer than a reference to it."""


def packed(data: object) -> str:
    """JSON that is safe inside a `<script>`. `"~3"` stands for the fourth of `shared`, and `"~~"` for a tilde."""
    numbers: dict[str, int] = {}
    nodes: list[Any] = []
    sizes: list[int] = []
    uses: Counter[int] = Counter()

    def number_of(item: Any) -> int:
        node, inner = item, []
        if isinstance(item, dict):
            node = {key: number_of(value) for key, value in item.items()}
            inner = list(node.values())
        elif isinstance(item, list | tuple):
            node = inner = [number_of(value) for value in item]
        key = json.dumps(node)
        if key not in numbers:
            numbers[key] = len(nodes)
            nodes.append(node)
            sizes.append(len(key) + sum(sizes[number] for number in inner))
            uses.update(inner)
        return numbers[key]

    shared: list[Any] = []
    places: dict[int, int] = {}

    def written(number: int) -> Any:
        if number not in places:
            node = nodes[number]
            if isinstance(node, dict):
                node = {key: written(value) for key, value in node.items()}
            elif isinstance(node, list):
                node = [written(value) for value in node]
            elif isinstance(node, str) and node.startswith("~"):
                node = f"~{node}"
            if uses[number] < 2 or sizes[number] < SHORTEST_SHARED:
                return node
            places[number] = len(shared)
            shared.append(node)
        return f"~{places[number]}"

    root = written(number_of(data))
    text = json.dumps({"shared": shared, "root": root}, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
    return text.replace("<", "\\u003c")
