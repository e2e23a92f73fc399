"""The book-wide keys of an edition, with their defaults."""

from collections.abc import Sequence
from dataclasses import fields
from functools import reduce
from typing import Any

from rulepress.diagnostics import fault
from rulepress.schema.book import Book, ChapterChange
from rulepress.schema.files import BookSpec, theme_named
from rulepress.schema.merge import merge
from rulepress.schema.paper import Paper, parse_paper
from rulepress.schema.shapes import flag_of
from rulepress.schema.spec import readable
from rulepress.source import limits
from rulepress.source.yaml import Text

TWO_COLUMNS_FROM = 190
"""Millimetres of page width."""


def book_of(
    name: str, files: Sequence[BookSpec], paper: Paper | str | None, columns: int | None, theme: str | None
) -> tuple[Book, BookSpec]:
    """The book that these files make, each over the last, and their merged keys. The other arguments overrule them."""
    keys = reduce(merge, files, BookSpec())
    if columns is not None and not 1 <= columns <= limits.COLUMNS:
        raise fault(f"a page cannot have {columns} columns", hint=f"Give 1 to {limits.COLUMNS}.")
    written = keys.paper or parse_paper("letter")
    size = parse_paper(paper) if isinstance(paper, str) else paper or written
    given = keys.given()
    values: dict[str, Any] = {field.name: given[field.name] for field in fields(Book) if field.name in given}
    values["chapters"], values["chapter_changes"] = _chapters(files)
    for group in values.keys() & {"colors", "fonts"}:
        values[group] = {role: value for role, value in values[group].given().items() if role != "key"}
    values.update(
        title=keys.title or readable(name.replace("-", " ")),
        titled=bool(keys.title),
        paper=size,
        overruled_paper=written if paper else None,
        columns=columns or keys.columns or (2 if size.width >= TWO_COLUMNS_FROM else 1),
    )
    values["cover_text"] = _has_cover_text(keys, own=files[-1])
    if theme:
        values["theme"] = theme_named(theme)
    return Book(**values), keys


def _has_cover_text(keys: BookSpec, own: BookSpec) -> bool:
    """An edition may inherit a key that it has no use for, so only that of its `own` file can be at fault."""
    if keys.cover_text is None or flag_of(keys.cover_text):
        return True
    if own.cover_text and not keys.cover:
        hint = "Name a picture with `cover`, or delete the line."
        raise fault("`cover_text: no` needs a picture on the cover", own.cover_text.at, hint)
    return not keys.cover


def _chapters(files: Sequence[BookSpec]) -> tuple[tuple[Text, ...] | None, tuple[ChapterChange, ...]]:
    listed, changes = None, list[ChapterChange]()
    for file in files:
        if isinstance(file.chapters, tuple):
            listed, changes = file.chapters, []
        else:
            changes += file.chapters or []
    return listed, tuple(changes)
