"""Short documents beside the reference, each shaped by its own front matter."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from rulepress.book.anchors import slug
from rulepress.book.chapter import Draft, draft_chapter
from rulepress.book.chapter_pages import roles_of
from rulepress.book.order import handout_files, stem
from rulepress.book.scope import Scope, Setting
from rulepress.diagnostics import Position, Report, counted, fault
from rulepress.game.game import Edition
from rulepress.game.geometry import NARROWEST_COLUMN, Geometry, geometry_of
from rulepress.game.labels import load_labels
from rulepress.markdown.elements import is_empty
from rulepress.markdown.front_matter import split_front_matter
from rulepress.schema.book_keys import TWO_COLUMNS_FROM
from rulepress.schema.page_keys import PageKeys, read_page_keys
from rulepress.schema.paper import SIZES, Paper, parse_paper
from rulepress.source.files import Source
from rulepress.source.yaml import Text

THREE_COLUMNS_FROM = 265
"""Millimetres of page width."""
MARGIN, SMALL_MARGIN = 14, 10
"""As the theme's page for the reference has them."""
PAMPHLET_PANELS, MOST_FOLDED = 3, 4
NARROWEST_PANEL, NARROW_PANEL, PANEL_MARGIN, TUCK = 50, 120, 8, 2
"""In millimetres. A narrow panel has the smaller margin."""


@dataclass(frozen=True)
class Folding:
    sheet: Paper
    panels: int
    is_pamphlet: bool

    @property
    def widths(self) -> tuple[float, ...]:
        """From the left of the inside. Each panel that a pamphlet tucks in is narrower than the one round it."""
        tucks = [TUCK * max(0, place - 1) if self.is_pamphlet else 0 for place in range(self.panels)]
        widest = (self.sheet.width + sum(tucks)) / self.panels
        return tuple(widest - tuck for tuck in tucks)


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
    folding: Folding | None = None
    """If it has one, its geometry is that of a panel."""
    notes_at_foot: bool = True

    @property
    def has_single_panels(self) -> bool:
        return self.folding is not None and not self.folding.is_pamphlet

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
    for handout in handouts.values():
        if handout.has_single_panels and (other := handouts.get(f"{handout.name}-panels")):
            message = f"this handout would be one file with the single panels of `{handout.source.path}`"
            raise fault(message, other.source.at(), "Rename one of them.")
    return handouts


def handout_id(handout: Handout) -> str:
    return f"handout_{slug(handout.name) or handout.name.encode().hex()}"


def _handout(source: Source, edition: Edition, report: Report) -> Handout:
    front = split_front_matter(source)[0]
    keys = read_page_keys(front.keys, roles_of(source, edition, "handout"), report)
    folding = _folding(keys, front.keys, edition.book.paper)
    return Handout(
        name=stem(source.path),
        source=source,
        geometry=_panel(folding, keys, front.keys) if folding else _page(keys, edition.book.paper),
        has_own_paper=keys.paper is not None,
        pages=2 if keys.fold else keys.pages,
        pages_at=next((front.keys[key].at for key in ("pages", "fold") if getattr(keys, key)), source.at()),
        folding=folding,
        notes_at_foot=(keys.footnotes or edition.book.footnotes) == "page",
    )


def _usual_columns(width: float) -> int:
    if width >= THREE_COLUMNS_FROM:
        return 3
    return 2 if width >= TWO_COLUMNS_FROM else 1


def _page(keys: PageKeys, usual: Paper) -> Geometry:
    paper = keys.paper or usual
    if keys.orientation:
        paper = paper.turned(landscape=keys.orientation == "landscape")
    page = geometry_of(paper, keys.columns or _usual_columns(paper.width))
    side = SMALL_MARGIN if page.is_small else MARGIN
    return replace(page, inner=side, outer=side)


def _folding(keys: PageKeys, typed: Mapping[str, Text], usual: Paper) -> Folding | None:
    """A paper that is only named lies on its side."""
    if not (keys.panels or keys.fold):
        return None
    sheet = keys.paper or parse_paper(usual.at_home)
    if keys.orientation or sheet.name in SIZES:
        sheet = sheet.turned(landscape=keys.orientation != "portrait")
    folding = Folding(sheet, keys.panels or PAMPHLET_PANELS, bool(keys.fold))
    at = typed["panels" if keys.panels else "fold"].at
    if keys.fold and folding.panels > MOST_FOLDED:
        raise fault(
            f"a pamphlet cannot have {folding.panels} panels", at, f"Give 2 to {MOST_FOLDED}, or delete `fold`."
        )
    if keys.fold and keys.pages not in (None, 2):
        raise fault("a pamphlet is the two sides of one sheet", typed["pages"].at, "Delete `pages`.")
    if min(folding.widths) < NARROWEST_PANEL:
        hint = f"Give fewer panels or wider paper: each needs {NARROWEST_PANEL} mm."
        raise fault(f"these panels would be {min(folding.widths):.0f} mm wide", at, hint)
    return folding


def _panel(folding: Folding, keys: PageKeys, typed: Mapping[str, Text]) -> Geometry:
    """`columns` counts those of the whole sheet."""
    width, height = max(folding.widths), folding.sheet.height
    columns, odd = divmod(keys.columns, folding.panels) if keys.columns else (_usual_columns(width), 0)
    if odd:
        hint = f"Give {folding.panels} or {2 * folding.panels}, or delete `columns`."
        raise fault(
            f"{counted(odd + columns * folding.panels, 'column')} would cross a crease", typed["columns"].at, hint
        )
    side = PANEL_MARGIN if width < NARROW_PANEL else SMALL_MARGIN
    panel = Geometry(round(width, 2), height, columns, SMALL_MARGIN, SMALL_MARGIN + 2, side, side, gap=5, is_panel=True)
    if panel.column_width < NARROWEST_COLUMN:
        raise fault("these columns are too narrow for their panels", typed["columns"].at, "Give fewer.")
    return panel
