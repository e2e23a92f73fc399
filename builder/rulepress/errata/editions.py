"""How the words of two editions differ, chapter by chapter."""

from collections.abc import Iterator
from itertools import groupby

from rulepress.diagnostics import Report
from rulepress.errata.edits import Edit, edits_between
from rulepress.errata.recording import passages_in, read_edition
from rulepress.game.game import Edition
from rulepress.schema.history import Passage

_MARKS = {"same": "{}", "cut": "[-{}-]", "new": "{{+{}+}}", "emphasis": "(now {})"}


def text_differences(before: Edition, after: Edition) -> Iterator[str]:
    """Lines for a terminal. A chapter that only one of them has is only named, and a translation is not compared."""
    if before.book.language.partition("-")[0] != after.book.language.partition("-")[0]:
        return
    old, new = _chapters(before), _chapters(after)
    # A chapter may keep its title in another file, or its file under another title.
    ids = {passages[0].chapter: title for title, passages in new.items()}
    old = {title if title in new else ids.get(passages[0].chapter, title): passages for title, passages in old.items()}
    yield from (f"{title}: removed" for title in old if title not in new)
    yield from (f"{title}: added" for title in new if title not in old)
    shared = [title for title in new if title in old]
    titles = [title for title in shared for _ in new[title]]
    edits = edits_between(*([passage for title in shared for passage in side[title]] for side in (old, new)))
    for title, own in groupby(edits, lambda edit: titles[edit.place]):
        yield title
        yield from (f"    {_line(edit, title)}" for edit in own)


def _chapters(edition: Edition) -> dict[str, list[Passage]]:
    chapters: dict[str, list[Passage]] = {}
    for text in read_edition(edition, Report())[0].texts:
        chapters.setdefault(text.title, []).extend(passages_in(text))
    return {title: passages for title, passages in chapters.items() if passages}


def _line(edit: Edit, title: str) -> str:
    words = " ".join(_MARKS[run.kind].format(run.text) for run in edit.runs)
    return words if edit.heading in ("", title) else f"{edit.heading}: {words}"
