"""The notes of a vault, their titles and their order."""

import json
import posixpath
import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field

from rulepress.diagnostics import Position, Report, RulepressError
from rulepress.importers.draft import GameDraft
from rulepress.importers.lines import Line, lines_of
from rulepress.source.files import MARKDOWN, Folder, Source, natural_key
from rulepress.source.front_matter import read_head
from rulepress.source.yaml import Map, Text, parse_yaml

_PROPERTIES = re.compile(r"---[ \t]*\n(?![ \t]*\n(?![a-z_-]+:))((?:.*\n)*?)---[ \t]*(?:\n|\Z)")
_ORDER_PREFIX = re.compile(r"^(?:\d{1,3}(?:\.\d{1,2})*(?:\)|\.(?!\d)|_| ?[-–] | (?=[-–]))|0\d[ -]|_)[-–_ ]*(?=\S)")
OPENING_NAMES = ("index", "_index", "readme", "home", "_about_")
TEMPLATE_SETTINGS = {
    ".obsidian/templates.json": "folder",
    ".obsidian/plugins/templater-obsidian/data.json": "templates_folder",
}


def unnumbered(name: str) -> str:
    """`03) The Mill` is numbered only so that it sorts."""
    return _ORDER_PREFIX.sub("", name)


@dataclass(eq=False)
class VaultNote:
    path: str
    properties: Map
    lines: list[Line]

    @property
    def name(self) -> str:
        return posixpath.splitext(posixpath.basename(self.path))[0]

    @property
    def at(self) -> Position:
        return self.lines[0].at

    def text_of(self, key: str) -> str:
        found = (value for own, value in self.properties.items() if own.lower() == key.lower())
        return next((str(value) for value in found if isinstance(value, Text)), "")


@dataclass
class NoteFolder:
    """A folder of notes."""

    name: str
    opening: VaultNote | None = None
    """Its folder note."""
    children: list["NoteFolder | VaultNote"] = field(default_factory=list)

    def notes(self) -> list[VaultNote]:
        below = [
            note for child in self.children for note in (child.notes() if isinstance(child, NoteFolder) else [child])
        ]
        return [self.opening, *below] if self.opening else below


def setting(folder: Folder, path: str, key: str) -> object:
    with suppress(ValueError, AttributeError, RecursionError):
        return json.loads(folder.source(path).text).get(key) if folder.exists(path) else None
    return None


def yaml_mapping(text: str, at: Position) -> Map | None:
    with suppress(RulepressError):
        found = parse_yaml(Source(at.file, at.file, text), Report())
        return found if isinstance(found, Map) else None
    return None


def read_note(source: Source) -> VaultNote:
    """To Obsidian, whatever stands between two rules at the top is properties."""
    if not (block := _PROPERTIES.match(source.text)):
        return VaultNote(source.path, Map(), lines_of(source))
    lines = lines_of(source, block[0].count("\n") + 1) or [Line("", source.at())]
    # If they are not valid YAML, each line is read by itself: one of them may keep the note secret.
    properties = yaml_mapping(f"\n{block[1]}", source.at()) or read_head(source).keys
    return VaultNote(source.path, properties, lines)


def read_notes(draft: GameDraft) -> list[VaultNote]:
    """All but templates and drawings."""
    folder = draft.folder
    named = [setting(folder, path, key) for path, key in TEMPLATE_SETTINGS.items()]
    templates = tuple(f"{name.strip('/')}/" for name in named if isinstance(name, str) and name.strip("/"))
    notes = []
    for path in folder.files(".", MARKDOWN):
        if path.startswith("output/"):
            continue
        at = Position(folder.name(path))
        if path.startswith(templates):
            draft.change("this template is left out", at, "It lies in the vault's folder of templates.", "templates")
        elif path.endswith(".excalidraw.md") or (note := read_note(folder.source(path))).text_of("excalidraw-plugin"):
            draft.change("this drawing is left out", at, "Export it as SVG or PNG, and embed that.", "drawings")
        else:
            notes.append(note)
    return notes


def folder_tree(name: str, notes: list[VaultNote], depth: int = 0) -> NoteFolder:
    """A folder note, inside its folder or beside it, comes before the others."""
    inside: dict[str, list[VaultNote]] = defaultdict(list)
    loose: list[VaultNote] = []
    for note in notes:
        steps = note.path.split("/")[depth:]
        (inside[steps[0]] if len(steps) > 1 else loose).append(note)
    subfolders = {folder: folder_tree(folder, held, depth + 1) for folder, held in inside.items()}
    note_folder = NoteFolder(name, children=list(subfolders.values()))
    for note in loose:
        own = unnumbered(note.name).casefold()
        if note.name in subfolders and not subfolders[note.name].opening:
            subfolders[note.name].opening = note
        elif not note_folder.opening and own in (unnumbered(name).casefold(), *OPENING_NAMES):
            note_folder.opening = note
        else:
            note_folder.children.append(note)
    note_folder.children.sort(key=lambda child: natural_key(child.name))
    return note_folder
