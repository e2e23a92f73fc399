"""What an edition prints: which files are its chapters and in what order, its reference and its sheets."""

import posixpath
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from math import inf

from rulepress.book.model import SheetOrder
from rulepress.diagnostics import RulepressError, fault, nearest
from rulepress.game.game import Edition
from rulepress.game.supplements import changes_sheet
from rulepress.markdown.front_matter import split_front_matter
from rulepress.markdown.raw_html import CONTROLS
from rulepress.rules.model import RulesKey
from rulepress.schema.book import ChapterChange
from rulepress.source.files import MARKDOWN, Folder, natural_key
from rulepress.source.yaml import Text, text_at

OPENING_NAMES = ("index", "readme", "_index")
DRAFTS_FOLDER = "_drafts"
NOT_CHAPTERS = ("genres/", "options/", "editions/", "characters/", "theme/", "output/", "reference.md")

INITIALS = ("GM", "DM", "NPC", "NPCs", "PC", "PCs", "XP", "FAQ", "SRD", "RPG")


@dataclass(frozen=True)
class ChapterFile:
    path: str
    genre: str | None = None
    option: str | None = None
    playbook: str | None = None
    kind: str | None = None
    is_named: bool = field(default=False, compare=False)
    """`chapters` names this very file, and not just its folder, so it is meant whatever else is said of it."""


def stem(path: str) -> str:
    return posixpath.splitext(posixpath.basename(path))[0]


def readable(name: str) -> str:
    """A file's or folder's name as a title: `02-the-road` is `The Road`."""
    name = re.sub(r" [0-9a-f]{32}$", "", CONTROLS.sub(" ", name))  # Notion adds the page's id.
    words = re.sub(r"[-_\s]+", " ", re.sub(r"^\d+[-_. ]+(?=\D)", "", name)).strip() or name
    small = ("a", "an", "and", "of", "the", "to", "in", "on", "for")
    spellings = {word: word for word in small} | {word.lower(): word for word in INITIALS}
    title = " ".join(spellings.get(word, word[:1].upper() + word[1:]) for word in words.split())
    return title[:1].upper() + title[1:] if words.islower() else words


def _is_game(folder: Folder) -> bool:
    return folder.exists("game.yaml") or folder.exists("game.yml")


def reference_file(edition: Edition) -> str | None:
    folder, named = edition.game.folder, edition.book.reference
    if named:
        return files_named(named, folder)[0]
    return "reference.md" if not edition.game.single and _is_game(folder) and folder.exists("reference.md") else None


def handout_files(edition: Edition) -> dict[str, Text]:
    """Each path with the entry of `handouts` that names it."""
    left_out = _draft_handouts(edition)
    return {path: entry for path, entry in _listed_handouts(edition).items() if path not in left_out}


def _listed_handouts(edition: Edition) -> dict[str, Text]:
    folder = edition.game.folder
    return {path: entry for entry in edition.book.handouts for path in files_named(entry, folder, "handout")}


def _draft_handouts(edition: Edition) -> dict[str, Text]:
    paths = (path for path, entry in _listed_handouts(edition).items() if path not in _spellings(entry))
    return _draft_marks(paths, edition.game.folder)


def is_handout(path: str, edition: Edition) -> bool:
    """In any edition, or one that has no use for the GM's screen would print it as a chapter."""
    game = edition.game
    entries = (entry for file in (game.file, *game.edition_files.values()) for entry in file.handouts or ())
    return any(
        path == name or path.startswith(f"{name}/") for entry in entries if (name := _found_as(entry, game.folder))
    )


def drafts(edition: Edition) -> dict[str, Text]:
    """The files that would be printed if they were no drafts, each with the line that says so."""
    return _draft_chapters(_listed_chapters(edition), edition) | _draft_handouts(edition)


def _draft_chapters(files: list[ChapterFile], edition: Edition) -> dict[str, Text]:
    return _draft_marks((file.path for file in files if not file.is_named), edition.game.folder)


def _draft_marks(paths: Iterable[str], folder: Folder) -> dict[str, Text]:
    marks = {}
    for path in paths:
        # A file that cannot be read is told of when it is printed.
        with suppress(RulepressError):
            source = folder.source(path)
            if DRAFTS_FOLDER in path.split("/"):
                marks[path] = text_at(f"{DRAFTS_FOLDER}/", source.at())
            elif mark := split_front_matter(source)[0].draft_mark:
                marks[path] = mark
    return marks


def sheet_orders(edition: Edition) -> list[SheetOrder]:
    """The blank sheets that it prints. A supplement leaves out those that its base has."""
    return [order for order in all_sheets(edition) if changes_sheet(edition, order)]


def all_sheets(edition: Edition) -> list[SheetOrder]:
    """For each genre, one for each playbook and kind. Rules that give a character no values have no sheet."""
    keys = [
        key
        for genre in edition.genres or (None,)
        for kind in edition.kinds_in(genre)
        if not kind or edition.kinds[kind].sheets
        for key in edition.playbook_keys(RulesKey(genre, edition.with_options, kind=kind))
    ]
    return [SheetOrder(**vars(key)) for key in keys if set(edition.rules_of(key).values) - {"name"}]


def chapter_files(edition: Edition) -> list[ChapterFile]:
    files = _listed_chapters(edition)
    left_out = _draft_chapters(files, edition)
    return [file for file in files if file.path not in left_out]


def _listed_chapters(edition: Edition) -> list[ChapterFile]:
    if edition.game.single:
        return [ChapterFile(edition.game.single, is_named=True)]
    groups = _part_chapters(edition)
    parts = {file.path: file for files in groups.values() for file in files}
    files = []
    if edition.book.chapters is None:
        files = [ChapterFile(path) for path in _found(edition)]
    for entry in edition.book.chapters or ():
        if entry in groups:
            files += groups[entry]
            continue
        for file in _chapters_named(entry, edition):
            if file.path in parts:
                files.append(replace(parts[file.path], is_named=file.is_named))
            elif not is_part(file.path, edition) and (file.is_named or not is_handout(file.path, edition)):
                files.append(file)
    named = {file.path for file in files if file.is_named}
    files = [replace(file, is_named=file.path in named) for file in dict.fromkeys([*files, *parts.values()])]
    for change in edition.book.chapter_changes:
        files = _changed(files, change, edition)
    return [file for file in files if file.is_named or file.path not in edition.game.data_notes]


def _chapters_named(entry: Text, edition: Edition) -> list[ChapterFile]:
    """Where `moves.md` is a handout and there is a `chapters/moves.md` too, it is that one that is the chapter."""
    folder = edition.game.folder
    paths = files_named(entry, folder)
    namesake = f"chapters/{paths[0]}"
    if paths[0] in _spellings(entry) and is_handout(paths[0], edition) and folder.exists(namesake):
        paths = [namesake]
    return [ChapterFile(path, is_named=path in _spellings(entry)) for path in paths]


def _part_chapters(edition: Edition) -> dict[str, list[ChapterFile]]:
    """By the word that places them in `chapters`. A kind is followed by its own playbooks."""

    def playbooks_of(kind: str | None) -> list[ChapterFile]:
        parts = (part for part in edition.playbooks.values() if part.kind == kind)
        return [ChapterFile(part.chapter, playbook=part.id) for part in parts if part.chapter]

    groups = {"genres": [ChapterFile(part.chapter, genre=id) for id, part in edition.genres.items() if part.chapter]}
    # In a game with none, these two words may name folders of plain chapters.
    if edition.game.playbook_files:
        groups["playbooks"] = playbooks_of(None)
    if edition.game.kind_files:
        groups["kinds"] = []
    for id, part in edition.kinds.items():
        if part.chapter:
            groups["kinds"].append(ChapterFile(part.chapter, kind=id))
        groups["kinds"] += playbooks_of(id)
    groups["options"] = [ChapterFile(part.chapter, option=id) for id, part in edition.options.items() if part.chapter]
    return groups


def is_part(path: str, edition: Edition) -> bool:
    """Whether the file is the chapter of a genre, playbook, kind or option, printed in this edition or not."""
    if path.startswith(("playbooks/", "kinds/")):
        return path in edition.game.part_chapters.values()
    base = posixpath.splitext(path)[0]
    beside = (edition.game.folder.exists(base + suffix) for suffix in (".yaml", ".yml"))
    return path.startswith(("genres/", "options/")) and any(beside)


def _found(edition: Edition) -> list[str]:
    folder = edition.game.folder
    if not _is_game(folder):
        paths = folder.files(".", MARKDOWN)
    elif not (paths := folder.files("chapters", MARKDOWN)):
        paths = [path for path in folder.files(".", MARKDOWN) if not path.startswith(NOT_CHAPTERS)]
    paths = [path for path in paths if not is_handout(path, edition)]
    skipped = {*edition.game.data_notes, reference_file(edition)}
    return _sorted([path for path in paths if path not in skipped and not is_part(path, edition)], folder)


def _sorted(paths: list[str], folder: Folder) -> list[str]:
    orders = {path: split_front_matter(folder.source(path))[0].order for path in paths}
    # A folder takes its place from its index, or from the file of its name beside it.
    for path, order in list(orders.items()):
        opens = stem(path).lower() in OPENING_NAMES
        orders.setdefault(posixpath.dirname(path) if opens else posixpath.splitext(path)[0], order)

    def key(path: str) -> list[tuple[bool, float, list[str], bool]]:
        steps = path.split("/")
        places = [
            (True, orders.get("/".join(steps[:end]), inf), natural_key(steps[end - 1]), True)
            for end in range(1, len(steps))
        ]
        return [*places, (stem(path).lower() not in OPENING_NAMES, orders[path], natural_key(stem(path)), False)]

    return sorted(paths, key=key)


def _spellings(entry: str) -> tuple[str, ...]:
    written = posixpath.normpath(entry.replace("\\", "/"))
    return written, f"{written}.md", f"chapters/{written}", f"chapters/{written}.md"


def _found_as(entry: str, folder: Folder) -> str | None:
    """The first file or folder that it could mean."""
    paths = (path for path in _spellings(entry) if not _spellings(entry)[0].startswith(("/", "..")))
    return next((path for path in paths if folder.exists(path) or folder.files(path, MARKDOWN)), None)


def files_named(entry: Text, folder: Folder, noun: str = "chapter") -> list[str]:
    written = _spellings(entry)[0]
    if written.startswith(("/", "..")):
        raise fault(f"`{entry}` leads outside the game's folder", entry.at, "Copy the file itself into the folder.")
    if path := _found_as(entry, folder):
        return [path] if folder.exists(path) else _sorted(folder.files(path, MARKDOWN), folder)
    raise fault(f"there is no {noun} `{entry}`", entry.at, nearest(written, folder.files(".", MARKDOWN), f"{noun}s"))


def _changed(files: list[ChapterFile], change: ChapterChange, edition: Edition) -> list[ChapterFile]:
    def places(entry: Text) -> list[int]:
        wanted = {*files_named(entry, edition.game.folder), *(file.path for file in _chapters_named(entry, edition))}
        if found := [index for index, file in enumerate(files) if file.path in wanted]:
            return found
        hint = nearest(entry, [file.path for file in files], "chapters")
        raise fault(f"`{entry}` is not a chapter of this edition", entry.at, hint)

    if change.action == "add":
        added = _chapters_named(change.file, edition)
        files = [file for file in files if file not in added]
        at = places(change.before)[0] if change.before else places(change.after)[-1] + 1 if change.after else len(files)
        return [*files[:at], *added, *files[at:]]
    gone = places(change.file)
    old = files[gone[0]]
    replacements = _chapters_named(change.replacement, edition) if change.replacement else []
    new = [replace(old, path=file.path, is_named=file.is_named) for file in replacements]
    return [
        *files[: gone[0]],
        *new,
        *(file for index, file in enumerate(files) if index > gone[0] and index not in gone),
    ]
