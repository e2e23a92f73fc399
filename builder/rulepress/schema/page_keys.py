"""The keys of front matter that shape a file's pages. Any others belong to other programs."""

import re
from collections.abc import Collection, Mapping
from typing import Annotated, Literal, TypeAlias

from rulepress.diagnostics import Position, Report
from rulepress.schema.art import Footnotes
from rulepress.schema.paper import Paper, parse_paper
from rulepress.schema.shapes import Flag, Shape, Spec, Words, about, one_of, text_of, whole
from rulepress.source import limits
from rulepress.source.yaml import Node, Text, map_at, text_at

MOST_PAGES, MOST_PANELS, MOST_COLUMNS = 99, 6, limits.COLUMNS + 1
WIDEST_SHEET = 1200
"""In millimetres."""
Role: TypeAlias = Literal["chapter", "handout", "reference"]
"""What a file is printed as. One file may be several of these."""
OBEYED: dict[Role, tuple[str, ...]] = {
    "chapter": ("columns", "pages", "start", "new_page", "opener", "opener_alt", "footnotes"),
    "handout": ("columns", "pages", "paper", "orientation", "panels", "fold", "opener", "opener_alt", "footnotes"),
    "reference": ("columns",),
}
BOOK_KEYS = ("margins", "margin_notes", "text_size", "page_background", "chapter_start")
"""Those of game.yaml that an author may well try on one file."""
MISSPELT = {"new-page": "new_page", "newpage": "new_page", "opener-alt": "opener_alt", "colums": "columns"}
_SIDES = {"recto": "Write `right`.", "verso": "Write `left`.", "page": "Write `new_page: yes`."}
_OURS = {
    "start": re.compile(r"l[eft]{2,4}|r[ight]{3,5}|recto|verso|page"),
    "columns": re.compile(r"[^\W_]+"),
    "pages": re.compile(r"\d\d?|[^\W\d]+"),
    "paper": re.compile(r"(letter|a\d|half.?letter|6 ?[x×] ?9|\d.*(mm|cm|in|pt))([ ,]+(landscape|portrait))?"),
    "footnotes": re.compile(r"page|end|foot|bottom|chapter"),
    "panels": re.compile(r"\d"),
    "fold": re.compile(r"yes"),
    "orientation": re.compile(r"landscape|portrait"),
}
"""Other programs use these keys too, as in `start: 2024-01-05` or `pages: 12-15`. The value tells whose it is."""


def _paper(node: Node) -> Paper:
    return parse_paper(text_of(node), node.at, WIDEST_SHEET)


class PageKeys(Spec):
    paper: Annotated[Paper | None, Shape(_paper, {})] = about("Its paper.")
    orientation: Annotated[str | None, one_of("portrait", "landscape")] = about("Which way up the paper is.")
    columns: Annotated[int | None, whole(1, MOST_PANELS * limits.COLUMNS)] = about("Columns of text on a page.")
    pages: Annotated[int | None, whole(1, MOST_PAGES)] = about("The type is sized to fit this many pages.")
    panels: Annotated[int | None, whole(2, MOST_PANELS)] = about("The parts that creases divide a page into.")
    fold: Flag = about("It is folded into a pamphlet, and written in the order that it is read.")
    start: Annotated[str | None, one_of("left", "right", instead=_SIDES)] = about("The side that it starts on.")
    new_page: Flag = about("Whether it starts a page.")
    opener: Words = about("A picture with the title.")
    opener_alt: Words = about("What that picture shows.")
    footnotes: Footnotes = about("Where its footnotes stand.")


def read_page_keys(front: Mapping[str, Text], roles: Collection[Role], report: Report) -> PageKeys:
    """A key that none of the file's roles would obey is an error."""
    for key, text in front.items():
        if key in MISSPELT:
            report.error(f"unknown key `{key}`", line_of(text), f"Did you mean `{MISSPELT[key]}`?")
        elif key in ("page", "column") and text in ("1", "2", "3", "4") and front.keys() & PageKeys.spellings():
            # Alone, it may well be another program's: the page that a note was taken from.
            report.error(f"unknown key `{key}`", line_of(text), f"Did you mean `{key}s`?")
        elif key in BOOK_KEYS:
            report.error(f"`{key}` does nothing in front matter", line_of(text), "Move it to game.yaml.")
    keys = {key: text for key, text in front.items() if key in PageKeys.spellings() and _is_ours(key, text, roles)}
    for key in list(keys):
        if not any(key in OBEYED[role] for role in roles):
            _refuse(key, keys.pop(key), next(iter(roles)), report)
    if turned := re.fullmatch(r"(.*?)[ ,]+(landscape|portrait)", keys.get("paper") or "", re.IGNORECASE):
        at = keys["paper"].at
        if keys.get("orientation", turned[2]).lower() != turned[2].lower():
            report.error("`paper` and `orientation` disagree", keys["orientation"].at, "Delete `orientation`.")
        keys |= {"paper": text_at(turned[1], at), "orientation": text_at(turned[2], at)}
    if not keys:
        return PageKeys()
    nodes = {text_at(key, text.at): text for key, text in keys.items()}
    for key, text in nodes.items():
        text.under = key
    read = PageKeys.read(map_at(nodes, text_at("", next(iter(nodes)).at)), report)
    _check_together(read, keys, roles, report)
    return read


def line_of(text: Text) -> Position:
    """The start of the line that a value stands on, which is where its key is."""
    return text.at.shifted(1 - text.at.column)


def _is_ours(key: str, text: Text, roles: Collection[Role]) -> bool:
    if "handout" in roles and key in OBEYED["handout"]:
        return True
    return bool(_OURS[key].fullmatch(text.lower())) if key in _OURS else bool(text)


def _refuse(key: str, text: Text, role: Role, report: Report) -> None:
    hint = "Delete the line."
    if key in OBEYED["handout"]:
        hint = "List the file under `handouts` in game.yaml to give it pages of its own, or delete the line."
    if key == "paper" and role == "chapter":
        hint = "The book's paper is set in game.yaml. " + hint
    article = "the" if role == "reference" else "a"
    report.error(f"`{key}` does nothing in {article} {role}", line_of(text), hint)


def _check_together(keys: PageKeys, typed: Mapping[str, Text], roles: Collection[Role], report: Report) -> None:
    if keys.opener_alt and not keys.opener:
        hint = "Name the picture with `opener`, or delete the line."
        report.error("`opener_alt` describes no picture", line_of(typed["opener_alt"]), hint)
    if keys.columns and keys.columns > MOST_COLUMNS and not (keys.panels or keys.fold):
        hint = f"Give a whole number from 1 to {MOST_COLUMNS}."
        report.error(f"`columns` cannot be `{keys.columns}`", typed["columns"].at, hint)
    starters = ("start", "opener") if "handout" in roles else ("start", "opener", "pages")
    if keys.new_page is False and (starter := next((key for key in starters if getattr(keys, key)), None)):
        message = f"a chapter with `{starter}` always starts a new page"
        report.error(message, line_of(typed["new_page"]), f"Delete `new_page` or `{starter}`.")
