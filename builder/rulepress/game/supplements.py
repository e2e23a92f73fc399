"""What a supplement takes from the game that it is based on."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from rulepress.diagnostics import Problem, fault
from rulepress.formula.tree import Apply, walk
from rulepress.formula.values import make_id
from rulepress.game.parts import PART_NOUNS
from rulepress.rules.model import Rules, RulesKey
from rulepress.rules.rows.entries import Entry
from rulepress.rules.rows.table import Rows
from rulepress.schema.files import BookSpec, GameFile, OptionFile
from rulepress.schema.merge import merge
from rulepress.schema.shapes import flag_of
from rulepress.source.files import BASE
from rulepress.source.yaml import Text

if TYPE_CHECKING:
    from rulepress.game.edition import Edition
    from rulepress.game.game import LoadedGame

ALWAYS_INHERITED = ("language", "labels", "paper", "tags", "with_")
WITH_THE_THEME = ("theme", "colors", "fonts", "chapter_start")
WITH_THEME_AND_PAPER = ("columns", "margins", "text_size", "page_background", "margin_notes", "footnotes")
"""A supplement that chooses its own theme or paper takes none of the keys that were chosen to suit the base's."""


def laid_over(game: "LoadedGame", base: "LoadedGame") -> "LoadedGame":
    """The supplement with the base's parts and characters beside its own. Only its own parts have chapters."""
    merged: dict[str, Any] = {}
    own_parts: dict[str, Mapping[str, OptionFile]] = {}
    chapters = dict(game.part_chapters)
    for noun in PART_NOUNS:
        below = dict(base.part_files(noun))
        spellings = {make_id(id): id for id in below}
        own = own_parts[noun] = {spellings.get(make_id(id), id): file for id, file in game.part_files(noun).items()}
        merged[f"{noun}_files"] = below | {
            id: merge(below[id], file) if id in below else file for id, file in own.items()
        }
        for (folder, id), path in game.part_chapters.items():
            if folder == f"{noun}s":
                chapters[folder, spellings.get(make_id(id), id)] = path
    characters = {id: (f"{BASE}{path}", files) for id, (path, files) in base.characters.items()}
    return replace(
        game,
        base=base,
        own_parts=own_parts,
        part_chapters=chapters,
        characters=characters | dict(game.characters),
        data_notes=game.data_notes | {f"{BASE}{path}" for path in base.data_notes},
        **merged,
    )


def base_edition(base: "LoadedGame | None", files: Iterable[GameFile]) -> "Edition | None":
    """The one that these files name, each over the last."""
    named: Text | None = None
    for spec in (file.based_on for file in files if file.based_on):
        if not base or (spec.game and make_id(spec.game) != make_id(base.id)):
            hint = "Name the game in game.yaml, as `based_on: NAME`. An edition may only choose one of its editions."
            raise fault("this does not name the game that this one is based on", spec.key.at, hint)
        named = spec.edition or named
    if base and named:
        return base.edition(named)
    return base.edition() if base else None


def inherited_keys(base: "Edition", own: GameFile) -> BookSpec:
    """Of the base's book-wide keys, those that make its look."""
    names = list(ALWAYS_INHERITED)
    if not own.theme:
        names += WITH_THE_THEME
        names += () if own.paper else WITH_THEME_AND_PAPER
    keys = {name: value for name, value in base.keys.given().items() if name in names}
    # Its party is one that it asks for.
    has_party = "party" in own.given()
    return BookSpec(**keys, pregens=(base.book.pregens or base.keys.pregens or 4) if has_party else 0)


def changes_sheet(edition: "Edition", key: RulesKey) -> bool:
    """Whether the base has no such sheet, or has another. A new monster or table changes no sheet."""
    base = edition.base
    if not base:
        return True
    parts = {"genre": [key.genre], "playbook": [key.playbook], "kind": [key.kind], "option": key.options}
    if any(id and id not in base.parts[noun] for noun in PART_NOUNS for id in parts[noun]):
        return True
    before, after = base.merged(key), edition.merged(key)
    if before.sheet != after.sheet:
        return True
    old, new = base.rules_of(key), edition.rules_of(key)
    if old.values != new.values or list(_calculations(old)) != list(_calculations(new)):
        return True
    shown = {*(value.table for value in new.values.values()), *before.tables.keys()}
    lists = ((before.tables, after.tables), (before.collections, after.collections), (before.choices, after.choices))
    return any(was[id] != now.get(id) for was, now in lists for id in was if id in shown or id in new.values)


def _calculations(rules: Rules) -> Iterator[object]:
    """All that a sheet works out, with the constants and functions that it takes."""
    library = rules.library
    variables = (library.values[id] for id in rules.values if id in library.values)
    formulas = [one for variable in variables for one in (variable.rule, variable.low, variable.high) if one]
    seen: set[str] = set()
    for formula in formulas:  # It grows.
        yield formula
        for node in walk(formula):
            if isinstance(node, Apply) and node.function not in seen:
                seen.add(node.function)
                formulas.append(library.functions[node.function].body)
        for id in sorted(library.uses(formula).keys() - rules.values.keys() - seen):
            seen.add(id)
            formulas += filter(None, [library.values[id].rule]) if id in library.values else ()


def printed_entries(edition: "Edition", table: Rows, entries: list[Entry], with_base: Text | None) -> list[Entry]:
    """Of a collection that it adds to, a supplement prints the entries that it adds or changes, unless `with_base`."""
    if with_base and not edition.base:
        raise fault("`base` is for a supplement, and this game is based on none", with_base.at, "Delete it.")
    if not edition.base or (with_base and flag_of(with_base)):
        return entries
    specs = (layer.collections.get(table.id) for layer in edition.game.own_layers())
    own = {id for spec in specs if spec for id in spec.records or ()}
    return [entry for entry in entries if entry.id in own] if own else entries


def split_address(address: str, game: "LoadedGame") -> tuple[str | None, str]:
    """Of `barrowlight/Rust`, the id of the base that it names, and the rest. Any other address stays whole."""
    first, slash, rest = address.removeprefix("../").partition("/")
    base = game.base
    while base and make_id(base.id) != make_id(first):
        base = base.base
    return (base.id, rest) if base and slash else (None, address)


def is_advice_to_the_base(problem: Problem, game: "LoadedGame") -> bool:
    """A supplement's author cannot mend what the base is warned of."""
    if problem.severity == "error" or not problem.at or not game.base:
        return False
    return game.folder.path_of(problem.at.file).startswith(BASE)
