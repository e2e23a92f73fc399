"""The genres, playbooks, kinds and options that an edition prints."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Literal, TypeAlias, get_args

from rulepress.diagnostics import Position, fault, nearest
from rulepress.formula.values import make_id
from rulepress.rules.model import Part
from rulepress.schema.files import BookSpec, EditionFile, GenreFile, KindFile, OptionFile, PlaybookFile
from rulepress.schema.merge import merge
from rulepress.source.yaml import Text

if TYPE_CHECKING:
    from rulepress.game.edition import Edition
    from rulepress.game.game import LoadedGame

PartNoun: TypeAlias = Literal["genre", "playbook", "kind", "option"]
PART_NOUNS: tuple[PartNoun, ...] = get_args(PartNoun)
_KEYS: dict[PartNoun, type[GenreFile]] = {
    "genre": GenreFile,
    "playbook": PlaybookFile,
    "kind": KindFile,
    "option": GenreFile,
}


def known_id(word: str, known: Iterable[str], noun: str, at: Position | None = None) -> str:
    """The id that a word means, whatever its letter case and dashes."""
    ids = {make_id(id): id for id in known}
    if make_id(word) not in ids:
        at = word.at if isinstance(word, Text) else at
        raise fault(f"there is no {noun} `{word}`", at, nearest(word, ids.values(), f"{noun}s"))
    return ids[make_id(word)]


def changes_for(edition: EditionFile, noun: PartNoun) -> Mapping[str, OptionFile]:
    """What `per_genre` or one of its like holds, by id."""
    changes: Mapping[str, OptionFile] = getattr(edition, f"per_{noun}")
    return changes


def printed_parts(
    game: "LoadedGame",
    keys: BookSpec,
    files: Sequence[EditionFile],
    theme: str,
    forced: str | None,
    base: "Edition | None",
) -> dict[PartNoun, dict[str, Part]]:
    """`keys` are the merged keys of the book, and `forced` is the theme from the command line."""
    parts: dict[PartNoun, dict[str, Part]] = {}
    for noun in PART_NOUNS:
        own = game.part_files(noun)
        if base:  # What its edition leaves out, a supplement does not have.
            left_out = base.game.part_files(noun).keys() - base.parts[noun].keys()
            own = {id: file for id, file in own.items() if id not in left_out}
        ids = [known_id(word, own, noun) for word in getattr(keys, f"{noun}s") or ()]
        # game.yaml only puts them in order, so a new file is never left out unnoticed.
        if all(getattr(file, f"{noun}s") is None for file in files):
            ids += own
        usual = theme if noun in ("genre", "option") else ""
        parts[noun] = {
            id: _part(game, noun, id, (*_files_below(base), *files), usual, forced) for id in dict.fromkeys(ids)
        }

    def has_a_genre(part: Part) -> bool:
        return not part.genres or any(genre in parts["genre"] for genre in part.genres)

    parts["kind"] = {id: part for id, part in parts["kind"].items() if has_a_genre(part)}
    parts["playbook"] = {
        id: part for id, part in parts["playbook"].items() if has_a_genre(part) and part.kind in (None, *parts["kind"])
    }
    return parts


def _files_below(base: "Edition | None") -> list[EditionFile]:
    return [*_files_below(base.base), *base.files] if base else []


def _part(
    game: "LoadedGame", noun: PartNoun, id: str, files: Sequence[EditionFile], theme: str, forced: str | None
) -> Part:
    keys = merge(_KEYS[noun](), game.part_files(noun)[id])
    for file in files:
        if file.theme and (theme or keys.theme):
            keys = keys.with_keys(theme=file.theme)
        if changes := changes_for(file, noun).get(make_id(id)):
            keys = merge(keys, changes)
    title = keys.title or (id.replace("-", " ").replace("_", " ").title() if id.islower() else id)
    chapter = game.part_chapters.get((f"{noun}s", id))
    part = Part(id, str(title), str(keys.description or ""), chapter, forced or keys.theme or theme)
    if isinstance(keys, PlaybookFile | KindFile):
        part = replace(part, genres=tuple(known_id(word, game.genre_files, "genre") for word in keys.genres or ()))
    if isinstance(keys, PlaybookFile) and keys.kind:
        part = replace(part, kind=known_id(keys.kind, game.kind_files, "kind"))
    if isinstance(keys, KindFile):
        sheets, bound = keys.sheets is not False, keys.book_sheets is not False
        part = replace(part, pregens=keys.pregens or 0, sheets=sheets, book_sheets=sheets and bound)
    return part
