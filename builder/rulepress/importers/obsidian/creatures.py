"""The creatures of the Fantasy Statblocks plugin: those that notes describe, and how one builds on another."""

import posixpath
from collections.abc import Iterator, Sequence

from rulepress.diagnostics import Position
from rulepress.importers.draft import GameDraft
from rulepress.importers.lines import Fence, Line, with_fences
from rulepress.importers.obsidian.notes import VaultNote, yaml_mapping
from rulepress.source.yaml import Map, Node, Seq, Text, seq_at, text_at

LONGEST_LINEAGE = 8
ADDS, REMOVES, REPLACES = "+", "-", "~"
"""What may follow a field's name, as in `actions+`."""


class Bestiary:
    def __init__(self, draft: GameDraft, notes: Sequence[VaultNote]) -> None:
        self.draft = draft
        self._properties = {note.name.casefold(): note.properties for note in notes}
        creatures = (_described(note) for note in notes if note.text_of("statblock"))
        self._named = {name.casefold(): creature for creature in creatures for name in _texts(creature, "name")}

    def built(self, given: Map, note: VaultNote, at: Position) -> Map:
        """The block's own fields lie over its `note`'s, then its `monster`'s, and last over those that it `extends`."""
        creature = Map(given or note.properties)
        for path in _texts(given, "note"):
            name = posixpath.basename(path).removesuffix(".md")
            creature = Map({**self._properties.get(name.casefold(), {}), **given})
        for name in _texts(given, "monster") or _texts(given, "creature"):
            creature = Map({**self._find(name, at), **creature})
        built = Map()
        for layer in reversed(list(self._with_ancestors(creature, at, ()))):
            _lay_over(built, layer)
        return built

    def _find(self, name: Text, at: Position) -> Map:
        if name.casefold() in self._named:
            return self._named[name.casefold()]
        hint = "Its figures are in the plugin's own bestiary. Type them into the block."
        self.draft.lose(f"no note describes `{name}`", at, hint, "plugin blocks")
        return Map({text_at("name", at): name})

    def _with_ancestors(self, creature: Map, at: Position, below: tuple[str, ...]) -> Iterator[Map]:
        yield creature
        for name in _texts(creature, "extends") if len(below) < LONGEST_LINEAGE else ():
            if name.casefold() not in below:
                yield from self._with_ancestors(self._find(name, at), at, (*below, name.casefold()))


def _described(note: VaultNote) -> Map:
    """By its properties, or with `statblock: inline` by its first block."""
    blocks: list[Map] = []

    def collect(fence: Fence) -> list[Line]:
        if fence.language == "statblock":
            blocks.append(yaml_mapping(fence.text, fence.opening.at) or Map())
        return []

    if note.text_of("statblock").lower() == "inline":
        with_fences(note.lines, collect)
    creature = blocks[0] if blocks else note.properties
    return Map({text_at("name", note.at): text_at(note.name, note.at), **creature})


def _texts(creature: Map, key: str) -> list[Text]:
    """YAML reads a `[[link]]` as lists within lists."""
    found = [node for own, node in creature.items() if own == key]
    while any(isinstance(node, Seq) for node in found):
        found = [item for node in found for item in (node if isinstance(node, Seq) else [node])]
    return [node for node in found if isinstance(node, Text) and node]


def trait_name(item: Node) -> str | None:
    """A trait has a `name`, or is a pair of name and text, as older versions of the plugin wrote it."""
    if isinstance(item, Map):
        return next((str(node) for key, node in item.items() if key == "name"), None)
    return str(item[0]) if isinstance(item, Seq) and len(item) > 1 else None


def _are_traits(node: Node | None) -> bool:
    return isinstance(node, Seq) and any(trait_name(item) is not None for item in node)


def _lay_over(built: Map, layer: Map) -> None:
    """Traits take the place of those of the same name. Any other field takes the place of the whole field."""
    for sign in ("", REMOVES, REPLACES, ADDS):
        for key, node in layer.items():
            field = text_at(key.rstrip(ADDS + REMOVES + REPLACES), key.at)
            if key != field + sign:
                continue
            old = built.get(field)
            if sign == ADDS:
                built[field] = _added(old, node)
            elif isinstance(old, Seq) and _are_traits(old) and isinstance(node, Seq):
                built[field] = seq_at(_changed_traits(old, node, sign), node)
            elif not sign:
                built[field] = node


def _changed_traits(old: Seq, given: Seq, sign: str) -> list[Node]:
    named = {trait_name(item) or str(item): item for item in given}
    if sign == REMOVES:
        return [item for item in old if trait_name(item) not in named]
    known = {trait_name(item) for item in old}
    kept = [named.get(trait_name(item) or "", item) for item in old]
    return kept if sign == REPLACES else kept + [item for item in given if trait_name(item) not in known - {""}]


def _added(old: Node | None, more: Node) -> Node:
    if isinstance(old, Seq):
        return seq_at([*old, *(more if isinstance(more, Seq) else [more])], more)
    if isinstance(old, Text) and isinstance(more, Text):
        return text_at(f"{old} {more}", more.at)
    return more
