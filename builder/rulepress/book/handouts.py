"""Short documents beside the reference, each shaped by its own front matter."""

from dataclasses import dataclass, replace

from rulepress.book.anchors import slug
from rulepress.book.chapter import Draft, draft_chapter
from rulepress.book.chapter_pages import roles_of
from rulepress.book.order import handout_files, stem
from rulepress.book.scope import Scope, Setting
from rulepress.diagnostics import Position, Report, fault
from rulepress.game.game import Edition
from rulepress.game.geometry import Geometry, geometry_of
from rulepress.game.labels import load_labels
from rulepress.markdown.elements import is_empty
from rulepress.markdown.front_matter import split_front_matter
from rulepress.schema.book_keys import TWO_COLUMNS_FROM
from rulepress.schema.page_keys import PageKeys, read_page_keys
from rulepress.schema.paper import Paper
from rulepress.source.files import Source

THREE_COLUMNS_FROM = 265
"""Millimetres of page width."""
MARGIN, SMALL_MARGIN = 14, 10
"""As the theme's page for the reference has them."""


@dataclass(frozen=True)
class Handout:
    name: str
    """Of its file, without the ending."""
    source: Source
    geometry: Geometry
    has_own_paper: bool
    pages: int | None
    """The most that it may take."""
    pages_at: Position

    def draft(self, setting: Setting) -> Draft:
        return draft_chapter(Scope(replace(setting, geometry=self.geometry), self.source))


def handouts_of(edition: Edition, report: Report) -> dict[str, Handout]:
    """By name, those of which this edition prints anything. The faults of their text are told when it is laid out."""
    handouts: dict[str, Handout] = {}
    for path, listed in handout_files(edition).items():
        handout = _handout(edition.game.folder.source(path), edition, report)
        if other := next((other for other in handouts.values() if other.name.lower() == handout.name.lower()), None):
            message = f"the handouts `{other.source.path}` and `{path}` would be one file"
            raise fault(message, listed.at, "Rename one of them.")
        draft = handout.draft(Setting(edition, handout.geometry, load_labels(edition.book, report)))
        if draft.has_directives or not is_empty(draft.root) or draft.scope.report.failed:
            handouts[handout.name] = handout
    return handouts


def handout_id(handout: Handout) -> str:
    return f"handout_{slug(handout.name) or handout.name.encode().hex()}"


def _handout(source: Source, edition: Edition, report: Report) -> Handout:
    front = split_front_matter(source)[0]
    keys = read_page_keys(front.keys, roles_of(source, edition, "handout"), report)
    paper = _paper(keys, edition.book.paper)
    columns = keys.columns or (3 if paper.width >= THREE_COLUMNS_FROM else 2 if paper.width >= TWO_COLUMNS_FROM else 1)
    geometry = geometry_of(paper, columns)
    side = SMALL_MARGIN if geometry.is_small else MARGIN
    return Handout(
        name=stem(source.path),
        source=source,
        geometry=replace(geometry, inner=side, outer=side),
        has_own_paper=keys.paper is not None,
        pages=keys.pages,
        pages_at=front.keys["pages"].at if keys.pages else source.at(),
    )


def _paper(keys: PageKeys, usual: Paper) -> Paper:
    paper = keys.paper or usual
    short, long = sorted((paper.width, paper.height))
    if keys.orientation == "landscape":
        return replace(paper, width=long, height=short)
    return replace(paper, width=short, height=long) if keys.orientation == "portrait" else paper
