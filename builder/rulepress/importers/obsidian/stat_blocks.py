"""A creature of the Fantasy Statblocks plugin, as one of our stat blocks."""

import re
from collections.abc import Iterator

from rulepress.importers.lines import Line, boxed
from rulepress.importers.obsidian.creatures import trait_name
from rulepress.source.yaml import Map, Node, Seq, Text

SETTINGS = {
    *("layout", "columns", "columnwidth", "columnheight", "forcecolumns", "dice", "render", "bestiary", "statblock"),
    *("monster", "creature", "extends", "note", "export", "tags", "aliases", "cssclass", "cssclasses", "token"),
    *("only", "except", "draft", "publish", "published", "mtime", "path"),
}
KIND = ("size", "type", "subtype", "alignment")
SCORES = ("STR", "DEX", "CON", "INT", "WIS", "CHA")
LABELS = {"ac": "Armor Class", "hp": "Hit Points", "cr": "Challenge", "saves": "Saving Throws", "skillsaves": "Skills"}
LEADING = ("ac", "hp", "speed")
BRACKETED = {"hp": "hit_dice", "ac": "ac_class"}


def stat_block(creature: Map, like: Line) -> list[Line]:
    """Every field is printed, also those of an author's own layout."""
    fields = {key.lower(): value for key, value in creature.items() if key.lower() not in SETTINGS and _words(value)}
    return boxed("statblock", "", [like.saying(text) for text in _texts(fields)], like)


def _texts(fields: dict[str, Node]) -> Iterator[str]:
    if name := _words(fields.pop("name", None)):
        yield f"### {name}"
    if picture := _words(fields.pop("image", None)):
        yield from (f"![[{picture.strip('[]!')}]]", "")
    size, type, subtype, alignment = (_words(fields.pop(key, None)) for key in KIND)
    kind = " ".join(filter(None, [size, type, subtype and f"({subtype})"]))
    if line := ", ".join(filter(None, [kind, alignment])):
        yield from (f"*{line}*", "")
    for key in LEADING:
        if value := _words(fields.pop(key, None)):
            more = _words(fields.pop(BRACKETED.get(key, ""), None))
            yield f"**{_label(key)}** {value}" + (f" ({more})" if more else "")
    scores = fields.get("stats")
    if isinstance(scores, Seq) and len(scores) == len(SCORES):
        del fields["stats"]
        cells = (SCORES, [":-:"] * len(SCORES), [_score(_words(score)) for score in scores])
        yield from ("", *(f"| {' | '.join(row)} |" for row in cells), "")
    for key, node in fields.items():
        if not _is_section(key, node):
            yield f"**{_label(key)}** {_words(node, signed=key in ('saves', 'skillsaves'))}"
    for key, node in fields.items():
        if isinstance(node, Seq) and _is_section(key, node):
            yield "" if key == "traits" else f"#### {_label(key)}"
            for item in node:
                yield from (*_trait(item).split("\n"), "")


def _label(key: str) -> str:
    return LABELS.get(key) or key.replace("_", " ").title()


def _is_section(key: str, node: Node) -> bool:
    return isinstance(node, Seq) and (key == "spells" or any(map(_is_trait, node)))


def _is_trait(item: Node) -> bool:
    return trait_name(item) is not None


def _trait(item: Node) -> str:
    if isinstance(item, Seq) and _is_trait(item):
        return f"***{_words(item[0]).rstrip('.')}.*** {', '.join(map(_words, item[1:]))}"
    if not isinstance(item, Map):
        return _words(item)
    parts = {key.lower(): _words(value, keep_lines=True) for key, value in item.items()}
    if "name" not in parts:
        return " ".join(f"**{key}** {_words(value)}" for key, value in item.items())
    name, text = parts.pop("name").rstrip("."), parts.pop("desc", "")
    inner = next((node for key, node in item.items() if key == "traits" and isinstance(node, Seq)), Seq())
    if inner:
        del parts["traits"]
    others = [f"{_label(key)}: {value}" for key, value in parts.items() if value not in ("", "0")]
    own = " ".join(filter(None, [f"***{name}.***" if name else "", text, "; ".join(others)]))
    return "\n\n".join([own, *map(_trait, inner)])


def _score(text: str) -> str:
    return f"{text} ({(int(text) - 10) // 2:+})" if re.fullmatch(r"[0-9]{1,3}", text) else text.replace("|", "\\|")


def _words(node: Node | None, signed: bool = False, keep_lines: bool = False) -> str:
    if isinstance(node, Text):
        text = node.strip() if keep_lines else " ".join(node.split())
        return f"+{text}" if signed and text.isdecimal() else text
    if isinstance(node, Map):
        return ", ".join(f"{key[:1].upper()}{key[1:]} {_words(value, signed)}" for key, value in node.items())
    items = (_words(item, signed and not isinstance(item, Text)) for item in node or ())
    return ", ".join(filter(None, items))
