"""Writes another program's document into a new folder, as a game of ours."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from rulepress.diagnostics import Note, Problem, Report, fault
from rulepress.formula.secrecy import LONGEST_MARK, is_mark
from rulepress.importers.dialects import dialect_of, read_draft
from rulepress.importers.draft import GameDraft
from rulepress.importers.lines import plain
from rulepress.outputs.new import refuse_taken, write_game
from rulepress.source.files import Folder
from rulepress.source.games import folder_of, holds_game, locate

REPORT = "import-report.txt"


@dataclass(frozen=True)
class Imported:
    chapters: int
    pictures: int


def import_document(where: str, out: Path, dialect: str | None, report: Report) -> Imported:
    """`dialect` overrules what the document looks like."""
    refuse_taken(out)
    path, folder = locate(where), Folder(folder_of(where))
    if path.is_dir() and holds_game(path):
        raise fault(f"`{where}` is a rulepress game already", hint=f"To copy it: rulepress new {out} --from {where}")
    # Of plain Markdown, one file is cut into chapters as a brew is, and a folder is read as a vault is.
    plain = "homebrewery" if path.is_file() else "obsidian"
    draft = read_draft(path, folder, dialect or dialect_of(path, folder) or plain)
    report.extend([*draft.losses, *draft.hidden, *draft.changes])
    sections = {
        "Not carried over": draft.losses,
        "Left out, because the other program hides it": draft.hidden,
        "Left out, because rulepress lays the book out anew": draft.changes,
    }
    if marks := list(_marks_of_secrecy(draft)):
        report.extend(marks)
        sections["Marked as secret, but printed in every edition"] = marks
    told = "\n".join(_section(title, problems) for title, problems in sections.items())
    write_game(out, {**draft.files(), REPORT: told.encode()})
    return Imported(len(draft.chapters), len(draft.pictures))


def _marks_of_secrecy(draft: GameDraft) -> Iterator[Problem]:
    """A game with no tags prints everything, as the other program did."""
    hint = "To keep it from the players, add editions/gm.yaml with `tags: [gm]`, and put it in a `::: only gm` block."
    for line in (line for chapter in draft.chapters for line in chapter.lines if not draft.tags):
        label = line.heading[1] if line.heading else re.sub(r"^::: (?:box |note )?|(?<=\w:).*", "", line.text)
        if not line.blank and len(label) <= LONGEST_MARK and is_mark(plain(label)):
            yield Note("warning", f"“{plain(label)}” is printed for everyone", line.at, hint, "marks", is_advice=True)


def _section(title: str, problems: list[Problem]) -> str:
    lines = [title, "=" * len(title), ""]
    by_hint: dict[str, list[str]] = {}
    for problem in dict.fromkeys(problems):
        by_hint.setdefault(problem.hint, []).append(f"{problem.at}: {problem.message}")
    for hint, places in by_hint.items():
        lines += [*places, f"  hint: {hint}", ""]
    return "\n".join(lines if problems else [*lines, "Nothing.", ""])
