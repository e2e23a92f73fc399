"""Makes chapters of a vault: a long note is a chapter, and a folder of short ones is one chapter of sections."""

import posixpath
import re
from collections.abc import Sequence
from dataclasses import replace
from statistics import median

from rulepress.book.order import readable
from rulepress.importers.draft import DraftChapter, GameDraft
from rulepress.importers.lines import Line, heading_line, plain, tidied, with_top_level, word_count
from rulepress.importers.obsidian.blocks import NoteBlocks, with_line_breaks
from rulepress.importers.obsidian.creatures import Bestiary
from rulepress.importers.obsidian.dice import SETTINGS as DICE_SETTINGS
from rulepress.importers.obsidian.footnotes import Footnotes
from rulepress.importers.obsidian.links import VaultLinks
from rulepress.importers.obsidian.marks import conditions_of, guarded, is_draft, secret_mark, tags_named
from rulepress.importers.obsidian.notes import (
    OPENING_NAMES,
    NoteFolder,
    VaultNote,
    folder_tree,
    read_notes,
    setting,
    unnumbered,
)
from rulepress.importers.obsidian.stat_blocks import stat_block
from rulepress.importers.pipe_tables import with_even_tables
from rulepress.source.files import MARKDOWN, Folder

SHORT_NOTE = 500
"""In words."""
FILES_SEARCHED = 200
_SIGNS = re.compile(
    r"^(?:> ?)*(?:```(?:statblock|dataview|ad-\w+)|\[![\w-]+\|[^\]\n]*\])|!\[\[[^\[\].|]+(?:\|[^\[\]]*)?\]\]",
    re.MULTILINE,
)


def is_vault(folder: Folder) -> bool:
    """It has Obsidian's settings, or markup that only Obsidian reads."""
    if (folder.root / ".obsidian").is_dir():
        return True
    return any(_SIGNS.search(folder.source(path).text) for path in folder.files(".", MARKDOWN)[:FILES_SEARCHED])


def read_vault(draft: GameDraft, name: str) -> None:
    _Vault(draft, name).read()


def _same(title: str, other: str) -> bool:
    return unnumbered(plain(title)).casefold() == unnumbered(other).casefold()


class _Vault:
    def __init__(self, draft: GameDraft, name: str) -> None:
        self.draft = draft
        notes = []
        for note in read_notes(draft):
            if is_draft(note):
                draft.leave_hidden("a note that is marked as a draft", note.at)
            else:
                notes.append(note)
        self.top = folder_tree(name, notes)
        draft.tags = tags_named(notes)
        self.conditions = {note: conditions_of(note, draft.tags) for note in notes}
        self.marks = {note.at.file: (note, mark) for note in notes if not draft.tags and (mark := secret_mark(note))}
        self.bestiary = Bestiary(draft, notes)
        saved = setting(draft.folder, DICE_SETTINGS, "formulas")
        self.saved_rolls = saved if isinstance(saved, dict) else {}
        self.counted = _counted_names(notes)
        self.footnotes = Footnotes()
        self.bodies = {note: self.footnotes.taken_from(note, self._body(note)) for note in notes}
        self.links = VaultLinks(draft, self.bodies, self.conditions)
        self.keeps_lines = setting(draft.folder, ".obsidian/app.json", "strictLineBreaks") is not True

    def read(self) -> None:
        self.draft.keys["title"] = self._title(self.top.name)
        chapters = self._chapters(self.top, ())
        texts = self.links.addressed([self.footnotes.added_to(one.lines, self._footnote) for one in chapters])
        for chapter, lines in zip(chapters, texts, strict=True):
            self.draft.chapters.append(replace(chapter, lines=[*self._reminder(lines), *lines]))

    def _footnote(self, note: VaultNote, lines: list[Line]) -> list[Line]:
        return guarded(self.links.resolved(note, lines), self.conditions[note])

    def _reminder(self, lines: list[Line]) -> list[Line]:
        """Front matter that stops the build once the game has tags, if the chapter holds a note that was marked."""
        marked = [self.marks[file] for file in dict.fromkeys(line.at.file for line in lines) if file in self.marks]
        if not marked:
            return []
        reasons = [f"# The note “{note.name}” was marked “{mark}”." for note, mark in marked]
        return [Line(text, marked[0][0].at, verbatim=True) for text in ("---", *reasons, "secret: yes", "---")]

    def _body(self, note: VaultNote) -> list[Line]:
        """Under a top heading: its own, or else its name."""
        lines = tidied(NoteBlocks(self.draft, note, self.bestiary, self.draft.tags, self.saved_rolls).lines())
        if note.text_of("statblock").lower() == "true" and not any(line.text == "::: statblock" for line in lines):
            lines += stat_block(self.bestiary.built(note.properties, note, note.at), note.lines[0])
        title, first = note.text_of("title") or self._title(note.name), lines[0].heading if lines else None
        others = [line.heading[0] for line in lines[1:] if line.heading]
        if first and (_same(first[1], title) or (first[0] == 1 and 1 not in others)):
            return [heading_line(1, unnumbered(first[1]), lines[0]), *with_top_level(lines[1:], 2)]
        # Line 0 tells the title apart from a heading on the note's first line.
        return [heading_line(1, title, Line("", replace(note.at, line=1, column=0))), *with_top_level(lines, 2)]

    def _printed(self, note: VaultNote, level: int) -> list[Line]:
        lines = with_even_tables(self.links.resolved(note, self.bodies[note], ((note, ""),)), spans=False)
        lines = with_top_level(with_line_breaks(lines) if self.keeps_lines else lines, level)
        return [*lines, Line("", note.at)]

    def _are_short(self, notes: list[VaultNote]) -> bool:
        return len(notes) > 1 and median(word_count(self.bodies[note]) for note in notes) < SHORT_NOTE

    def _chapters(self, note_folder: NoteFolder, parts: tuple[str, ...]) -> list[DraftChapter]:
        is_top = note_folder is self.top
        if not is_top and self._are_short(note_folder.notes()):
            return [_chapter(self._sections(note_folder, 1), parts)]
        parts = parts if is_top or len(note_folder.notes()) == 1 else (*parts, self._title(note_folder.name))
        loose = [child for child in note_folder.children if isinstance(child, VaultNote)]
        gathered = loose if len(loose) > 2 and self._are_short(loose) else []
        chapters = []
        if note_folder.opening or gathered:
            chapters.append(_chapter(self._sections(replace(note_folder, children=list(gathered)), 1), parts))
        for child in note_folder.children:
            if isinstance(child, NoteFolder):
                chapters += self._chapters(child, parts)
            elif not gathered:
                chapters.append(_chapter(guarded(self._printed(child, 1), self.conditions[child]), parts))
        return chapters

    def _sections(self, folder: NoteFolder, level: int, outer: Sequence[tuple[str, str]] = ()) -> list[Line]:
        """A condition that all its notes share hides the folder's heading too. `outer` are those that hold already."""
        notes = folder.notes()
        shared = [one for one in self.conditions[notes[0]] if all(one in self.conditions[note] for note in notes)]
        children = list(folder.children)
        if folder.opening and len(self.conditions[folder.opening]) == len(shared):
            lines = self._printed(folder.opening, level)
            if lines[0].heading and lines[0].heading[1].casefold() in OPENING_NAMES:
                lines[0] = heading_line(level, self._title(folder.name), lines[0])
        else:
            children[:0] = [folder.opening] if folder.opening else []
            lines = [heading_line(level, self._title(folder.name), Line("", replace(notes[0].at, column=-1)))]
        for child in children:
            if isinstance(child, NoteFolder):
                lines += self._sections(child, level + 1, shared)
            else:
                own = [one for one in self.conditions[child] if one not in shared]
                lines += guarded(self._printed(child, level + 1), own)
        return guarded(lines, [one for one in shared if one not in outer])

    def _title(self, name: str) -> str:
        words = name[3:] if name in self.counted else unnumbered(name)
        if not words.islower():
            return words
        number = re.match(r"\d\S* (?=\D)", words)  # It belongs to a title such as "10-foot pole" or "50 rumours".
        return number[0] + readable(words[number.end() :]) if number else readable(words)


def _counted_names(notes: list[VaultNote]) -> set[str]:
    """Such as `10 Finale`, where `09 Siege` stands in the same folder."""
    paths = [posixpath.splitext(note.path)[0].split("/") for note in notes]
    places = {("/".join(steps[:depth]), name) for steps in paths for depth, name in enumerate(steps)}
    counting = {folder for folder, name in places if re.match(r"0\d ", name)}
    return {name for folder, name in places if folder in counting and re.match(r"\d\d \w", name)}


def _chapter(lines: list[Line], parts: tuple[str, ...]) -> DraftChapter:
    title = next(line.heading[1] for line in lines if line.heading)
    return DraftChapter(plain(title), lines, parts)
