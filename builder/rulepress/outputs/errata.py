"""Compares an edition with an earlier version: for a list of errata, or to mark the changes in the book."""

import os
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from rulepress.book.model import ChangeMarks
from rulepress.diagnostics import Report, fault
from rulepress.errata.comparing import Errata, errata_between
from rulepress.errata.edits import edits_between
from rulepress.errata.recording import passages_in, read_edition, record_of
from rulepress.errata.wording import as_html, as_markdown, lines_of, title_of
from rulepress.game.game import Edition
from rulepress.game.labels import load_labels
from rulepress.importers.opening import open_game
from rulepress.outputs.history import HISTORY, RecordOrder, VersionHistory
from rulepress.outputs.keeping import write_named
from rulepress.outputs.orders import Progress, Setup, silent
from rulepress.outputs.results import Results
from rulepress.schema.history import Record, read_record
from rulepress.source.files import MARKDOWN


def errata(
    where: str | Path,
    since: str,
    file: Path | None,
    *,
    edition: str = "standard",
    out: Path = Path("output"),
    jobs: int = 1,
    report: Report,
    progress: Progress = silent,
) -> str:
    """Returns them as Markdown, and writes `file` if one is named. `out` is the folder that `publish` wrote to."""
    if file and file.suffix.lower() not in (".pdf", *MARKDOWN):
        raise fault(f"errata cannot be written as `{file}`", hint="Give a name that ends in .pdf or .md.")
    now = open_game(where, report).edition(edition)
    setup = Setup(str(where), now.id)
    old = _published(since, now, out)
    new = _laid_out(setup, jobs, progress)
    old = old or _of_a_copy(since, setup, jobs, progress)
    found = errata_between(old, new, lambda: _with_other_tags(now))
    labels = load_labels(now.book, report)
    text = as_markdown(found, labels)
    if file:
        write_named(file, _pdf(found, now, report) if file.suffix.lower() == ".pdf" else text.encode(), report)
    return text


def change_marks(since: str, edition: Edition, seed: int, out: Path) -> ChangeMarks:
    """It takes no layout to find these."""
    old = _published(since, edition, out) or record_of(_same_edition(since, edition.id), Report())
    tree, _ = read_edition(edition, Report(), seed)
    places = [(chapter.id, *numbered) for chapter in tree.chapters for numbered in enumerate(passages_in(chapter))]
    chapters = [passage for passage in old.book if passage.chapter]
    marked: dict[tuple[str, int], set[int]] = defaultdict(set)
    for edit in edits_between(chapters, [passage for *_, passage in places]) if places else ():
        chapter, number, _ = places[edit.place]
        marked[chapter, number].update(edit.words)
    return tuple((chapter, number, tuple(sorted(words))) for (chapter, number), words in sorted(marked.items()))


def _published(since: str, edition: Edition, out: Path) -> Record | None:
    """None if `since` is an older copy of the game."""
    history = VersionHistory(out / edition.game.id / HISTORY)
    is_path = "/" in since or os.sep in since
    if not is_path and (record := history.record(since, edition.id)):
        return record
    if not os.path.exists(since):  # noqa: PTH110 (Path.exists raises on an over-long name)
        raise history.not_found(since, edition.id)
    return None


def _same_edition(copy: str, id: str) -> Edition:
    game = open_game(copy, Report())
    if id not in game.editions:
        raise fault(f"the older copy `{copy}` has no edition `{id}`", hint="There are no errata for a new edition.")
    return game.edition(id)


def _laid_out(setup: Setup, jobs: int, progress: Progress) -> Record:
    """The warnings are for `build` to give."""
    report, order = Report(), RecordOrder(setup)
    game = setup.load(report).game
    made = Results(game.folder, report, str(game.file.language), progress).of([order], jobs)
    report.stop_on_errors()
    return read_record(made[order], setup.where)


def _of_a_copy(copy: str, setup: Setup, jobs: int, progress: Progress) -> Record:
    """Under the game's own name, it shares the game's cache, and only the chapters that differ are laid out."""
    _same_edition(copy, setup.edition)
    own = replace(setup, where=copy)
    if Path(copy).is_dir() and Path(setup.where).is_dir():
        with Report().collecting():  # Its faults are told below, with their true places.
            return _laid_out(replace(own, known_as=setup.where), jobs, progress)
    return _laid_out(own, jobs, progress)


def _with_other_tags(edition: Edition) -> Iterator[Record]:
    for other in map(edition.game.edition, edition.game.editions):
        if set(other.book.tags) - set(edition.book.tags):
            yield record_of(other, Report())


def _pdf(found: Errata, edition: Edition, report: Report) -> bytes:
    from rulepress.layout.engine.press import Press
    from rulepress.layout.errata import errata_pdf

    press = Press(edition, report)
    return errata_pdf(press, [as_html(line) for line in lines_of(found, press.labels)], title_of(found, press.labels))
