"""What an edition prints: which files are its chapters and in what order, its reference and its sheets."""

import posixpath
import re
from dataclasses import dataclass, replace
from math import inf

from rulepress.book.model import SheetOrder
from rulepress.diagnostics import fault, nearest
from rulepress.game.game import Edition
from rulepress.markdown.front_matter import split_front_matter
from rulepress.markdown.raw_html import CONTROLS
from rulepress.rules.model import RulesKey
from rulepress.schema.book import ChapterChange
from rulepress.source.files import MARKDOWN, Folder, natural_key
from rulepress.source.yaml import Text

OPENING_NAMES = ("index", "readme", "_index")
NOT_CHAPTERS = ("genres/", "options/", "editions/", "characters/", "theme/", "output/", "reference.md")

INITIALS = ("GM", "DM", "NPC", "NPCs", "PC", "PCs", "XP", "FAQ", "SRD", "RPG")


@dataclass(frozen=True)
class ChapterFile:
    path: str
    genre: str | None = None
    option: str | None = None
    playbook: str | None = None
    kind: str | None = None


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
        return _existing(named, folder)[0]
    return "reference.md" if not edition.game.single and _is_game(folder) and folder.exists("reference.md") else None


def handout_files(edition: Edition) -> dict[str, Text]:
    """Each path with the entry of `handouts` that names it."""
    return {path: entry for entry in edition.book.handouts for path in _existing(entry, edition.game.folder, "handout")}


def _is_handout(path: str, edition: Edition) -> bool:
    """In any edition, or one that has no use for the GM's screen would print it as a chapter."""
    game = edition.game
    entries = (entry for file in (game.file, *game.edition_files.values()) for entry in file.handouts or ())
    return any(path == name or path.startswith(f"{name}/") for entry in entries for name in _spellings(entry))


def sheet_orders(edition: Edition) -> list[SheetOrder]:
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
    if edition.game.single:
        return [ChapterFile(edition.game.single)]
    groups = _part_chapters(edition)
    parts = {file.path: file for files in groups.values() for file in files}
    files = []
    if edition.book.chapters is None:
        files = [ChapterFile(path) for path in _found(edition)]
    for entry in edition.book.chapters or ():
        if entry in groups:
            files += groups[entry]
        else:
            paths = _existing(entry, edition.game.folder)
            paths = [path for path in paths if path in _spellings(entry) or not _is_handout(path, edition)]
            files += [
                parts.get(path, ChapterFile(path)) for path in paths if path in parts or not _is_part(path, edition)
            ]
    files = list(dict.fromkeys([*files, *parts.values()]))
    for change in edition.book.chapter_changes:
        files = _changed(files, change, edition.game.folder)
    return [file for file in files if file.path not in edition.game.data_notes]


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


def _is_part(path: str, edition: Edition) -> bool:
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
    paths = [path for path in paths if not _is_handout(path, edition)]
    skipped = {*edition.game.data_notes, reference_file(edition)}
    return _sorted([path for path in paths if path not in skipped and not _is_part(path, edition)], folder)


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


def _existing(entry: Text, folder: Folder, noun: str = "chapter") -> list[str]:
    written = _spellings(entry)[0]
    if written.startswith(("/", "..")):
        raise fault(f"`{entry}` leads outside the game's folder", entry.at, "Copy the file itself into the folder.")
    for path in _spellings(entry):
        if folder.exists(path):
            return [path]
        if inside := folder.files(path, MARKDOWN):
            return _sorted(inside, folder)
    raise fault(f"there is no {noun} `{entry}`", entry.at, nearest(written, folder.files(".", MARKDOWN), f"{noun}s"))


def _changed(files: list[ChapterFile], change: ChapterChange, folder: Folder) -> list[ChapterFile]:
    def places(entry: Text) -> list[int]:
        wanted = _existing(entry, folder)
        if found := [index for index, file in enumerate(files) if file.path in wanted]:
            return found
        hint = nearest(entry, [file.path for file in files], "chapters")
        raise fault(f"`{entry}` is not a chapter of this edition", entry.at, hint)

    if change.action == "add":
        added = [ChapterFile(path) for path in _existing(change.file, folder)]
        files = [file for file in files if file not in added]
        at = places(change.before)[0] if change.before else places(change.after)[-1] + 1 if change.after else len(files)
        return [*files[:at], *added, *files[at:]]
    gone = places(change.file)
    old = files[gone[0]]
    new = [replace(old, path=path) for path in _existing(change.replacement, folder)] if change.replacement else []
    return [
        *files[: gone[0]],
        *new,
        *(file for index, file in enumerate(files) if index > gone[0] and index not in gone),
    ]
