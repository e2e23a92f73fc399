"""Moves the faces of a deck onto sheets, over their frame and with their tags. Lengths are in points."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import pikepdf
from pikepdf import Array, Dictionary, Name, Pdf

from rulepress.pdf.files import editing, saved

MARGIN = 18.0
"""A quarter of an inch: what a home printer leaves blank."""
MARK, CROSS, HAIR = 14.0, 3.5, 0.3
BACK_OVERLAP = 6.0
"""Backs run this far over the outer cuts, since no printer lays the two sides exactly."""
_CONTENT_ID = re.compile(rb"(?<=/MCID )\d+")


@dataclass(frozen=True)
class LaidDeck:
    """A tagged PDF of pages with bleed: each face once, then the frame that lies under all, then any back."""

    data: bytes
    order: tuple[tuple[int, str], ...]
    """The page and the name of each card in the deck, copies included."""
    size: tuple[float, float]
    bleed: float
    has_backs: bool


@dataclass(frozen=True)
class CardGrid:
    paper: tuple[float, float]
    size: tuple[float, float]

    @property
    def across(self) -> int:
        return int((self.paper[0] - 2 * MARGIN + 0.1) / self.size[0])

    @property
    def down(self) -> int:
        return int((self.paper[1] - 2 * MARGIN + 0.1) / self.size[1])

    @property
    def count(self) -> int:
        return self.across * self.down

    def corner(self, column: int, row: int) -> tuple[float, float]:
        """The crossing of two cuts. Rows count from the top, and the grid is centred so that backs meet faces."""
        left = (self.paper[0] - self.across * self.size[0]) / 2
        top = (self.paper[1] + self.down * self.size[1]) / 2
        return left + column * self.size[0], top - row * self.size[1]


def best_grid(paper: tuple[float, float], size: tuple[float, float]) -> CardGrid:
    """The paper is turned if it then holds more."""
    short, long = sorted(paper)
    return max(CardGrid((short, long), size), CardGrid((long, short), size), key=lambda grid: grid.count)


def home_sheets(deck: LaidDeck, paper: tuple[float, float]) -> bytes:
    """Cards share their cuts. A sheet of backs follows each sheet of faces, for turning over the long edge."""
    grid, mover = best_grid(paper, deck.size), _Mover(deck)
    for start in range(0, len(deck.order), grid.count):
        cards = deck.order[start : start + grid.count]
        places = [(index % grid.across, index // grid.across) for index in range(len(cards))]
        corners = [grid.corner(column, row + 1) for column, row in places]
        sheet = mover.new_sheet(grid.paper)
        for (page, name), corner in zip(cards, corners, strict=True):
            mover.put_face(sheet, page, name, corner, overlap=0)
        sheet.content.append(_artifact(_cut_marks(grid, places)))
        if deck.has_backs:
            sheet = mover.new_sheet(grid.paper)
            # Each overlap lies under the neighbours, so only the outer ones show.
            for overlap in (BACK_OVERLAP, 0):
                for corner in corners:
                    mover.put_back(sheet, *_behind(corner, grid), overlap)
    return mover.finished(is_duplex=deck.has_backs)


def single_cards(deck: LaidDeck, bleed: float | None = None) -> bytes:
    """One card to a page, with its bleed or a narrower one. Each back comes before its face, as card printers ask."""
    bleed = deck.bleed if bleed is None else bleed
    mover, corner = _Mover(deck), (bleed, bleed)
    full = (deck.size[0] + 2 * bleed, deck.size[1] + 2 * bleed)
    for page, name in deck.order:
        if deck.has_backs:
            mover.put_back(mover.new_sheet(full, bleed), corner, False, bleed)
        mover.put_face(mover.new_sheet(full, bleed), page, name, corner, bleed)
    return mover.finished(is_duplex=False)


def _behind(corner: tuple[float, float], grid: CardGrid) -> tuple[tuple[float, float], bool]:
    """Where a card's back lies, and whether it is upside down there."""
    (x, y), (width, height) = corner, grid.paper
    if width > height:
        return (x, height - y - grid.size[1]), True
    return (width - x - grid.size[0], y), False


def _cut_marks(grid: CardGrid, places: Sequence[tuple[int, int]]) -> bytes:
    """Ticks in the margins, and a cross at every corner, because a printer may not reach the ticks."""
    crossings = sorted({(column + right, row + low) for column, row in places for right in (0, 1) for low in (0, 1)})
    lines = []
    for column, row in crossings:
        x, y = grid.corner(column, row)
        left = MARK if column == 0 else CROSS
        right = CROSS if (column + 1, row) in crossings else MARK
        up = MARK if row == 0 else CROSS
        down = CROSS if (column, row + 1) in crossings else MARK
        lines.append(
            f"{x - left:.2f} {y:.2f} m {x + right:.2f} {y:.2f} l {x:.2f} {y + up:.2f} m {x:.2f} {y - down:.2f} l"
        )
    path = " ".join(lines)
    # The white line under the black one shows on a dark card.
    return f"q 1 G {3 * HAIR:g} w {path} S 0 G {HAIR} w {path} S Q".encode()


def _artifact(content: bytes) -> bytes:
    return b"/Artifact BMC\n" + content + b"\nEMC"


@dataclass
class _Paper:
    page: Any
    content: list[bytes] = field(default_factory=list)
    parents: list[Any] = field(default_factory=list)
    """The tag of each piece of marked content."""


class _Mover:
    """A face's content is joined to its sheet's. Frames, backs and further copies are drawings that readers skip."""

    def __init__(self, deck: LaidDeck) -> None:
        self.deck, self.pdf = deck, editing(deck.data)
        self.pages = list(self.pdf.pages)
        self.frame = len(self.pages) - (2 if deck.has_backs else 1)
        # WeasyPrint gives all pages the same resources.
        self.resources = self.pages[0].Resources
        self.drawings: dict[int, Any] = {}
        self.sheets: list[_Paper] = []
        self.moved: dict[tuple[int, int], tuple[_Paper, int]] = {}
        """By a face's page, its sheet and the number that its marked content starts from there."""
        self.bookmarks: dict[str, int] = {}
        self.parent_tree = pikepdf.NumberTree(self.pdf.Root.StructTreeRoot.ParentTree)

    def new_sheet(self, size: tuple[float, float], bleed: float | None = None) -> _Paper:
        page = Dictionary(Type=Name.Page, MediaBox=[0, 0, *size], Resources=self.resources, Tabs=Name.S)
        if bleed is not None:
            page.BleedBox, page.TrimBox = page.MediaBox, [bleed, bleed, size[0] - bleed, size[1] - bleed]
        self.sheets.append(_Paper(self.pdf.make_indirect(page)))
        return self.sheets[-1]

    def put_face(self, sheet: _Paper, index: int, name: str, corner: tuple[float, float], overlap: float) -> None:
        page = self.pages[index]
        if page.obj.objgen in self.moved:
            face = self._drawing(index)
        else:
            first = len(sheet.parents)
            self.moved[page.obj.objgen] = sheet, first
            sheet.parents += list(self.parent_tree[int(page.StructParents)])
            face = _CONTENT_ID.sub(lambda id: b"%d" % (int(id[0]) + first), page.Contents.read_bytes())
        self.bookmarks.setdefault(name, len(self.sheets) - 1)
        sheet.content.append(self._placed(self._drawing(self.frame) + b"\n" + face, corner, False, overlap))

    def put_back(self, sheet: _Paper, corner: tuple[float, float], is_turned: bool, overlap: float) -> None:
        sheet.content.append(self._placed(self._drawing(self.frame + 1), corner, is_turned, overlap))

    def _placed(self, content: bytes, corner: tuple[float, float], is_turned: bool, overlap: float) -> bytes:
        (x, y), (width, height), bleed = corner, self.deck.size, self.deck.bleed
        clip = f"{x - overlap:.3f} {y - overlap:.3f} {width + 2 * overlap:.3f} {height + 2 * overlap:.3f} re W n"
        if is_turned:
            matrix = f"-1 0 0 -1 {x + width + bleed:.3f} {y + height + bleed:.3f}"
        else:
            matrix = f"1 0 0 1 {x - bleed:.3f} {y - bleed:.3f}"
        return f"q {clip} {matrix} cm\n".encode() + content + b"\nQ"

    def _drawing(self, index: int) -> bytes:
        if index not in self.drawings:
            page = self.pages[index]
            steps = [
                step for step in pikepdf.parse_content_stream(page) if str(step.operator) not in ("BDC", "BMC", "EMC")
            ]
            self.drawings[index] = self.pdf.make_stream(
                pikepdf.unparse_content_stream(steps), Subtype=Name.Form, BBox=page.MediaBox, Resources=self.resources
            )
        return _artifact(b"/Card%d Do" % index)

    def finished(self, is_duplex: bool) -> bytes:
        pdf, root = self.pdf, self.pdf.Root
        self._move_tags()
        # The drawings use the shared resources, so the sheets get a copy that names the drawings too.
        resources = pdf.make_indirect(Dictionary(dict(self.resources.items())))
        names = {f"/Card{index}": drawing for index, drawing in self.drawings.items()}
        resources.XObject = Dictionary({**dict(self.resources.get("/XObject", {})), **names})
        del pdf.pages[:]
        numbers: list[Any] = []
        for number, sheet in enumerate(self.sheets):
            sheet.page.Contents = pdf.make_stream(b"\n".join(sheet.content))
            sheet.page.Resources, sheet.page.StructParents = resources, number
            numbers += [number, Array(sheet.parents)]
            pdf.pages.append(pikepdf.Page(sheet.page))
        root.StructTreeRoot.ParentTree = pdf.make_indirect(Dictionary(Nums=Array(numbers)))
        root.ViewerPreferences.PrintScaling = Name("/None")
        if is_duplex:
            root.ViewerPreferences.Duplex = Name.DuplexFlipLongEdge
        _set_bookmarks(pdf, self.bookmarks)
        return saved(pdf)

    def _move_tags(self) -> None:
        document = self.pdf.Root.StructTreeRoot.K[0]
        document.K = Array([tag for tag in document.K if tag.Pg.objgen in self.moved])
        tops = {tag.objgen: tag for tag in document.K}
        # What stands in a page's margins has tags too, which the document does not list.
        for tag in (tag for sheet in self.sheets for tag in sheet.parents):
            while tag.P.objgen != document.objgen:
                tag = tag.P
            tops[tag.objgen] = tag
        for top in tops.values():
            sheet, first = self.moved[top.Pg.objgen]
            for tag in _with_descendants(top):
                tag.Pg = sheet.page
                tag.K = Array([kid + first if isinstance(kid, int) else kid for kid in tag.K])


def _with_descendants(tag: Any) -> Iterator[Any]:
    yield tag
    for kid in tag.K:
        if not isinstance(kid, int):
            yield from _with_descendants(kid)


def _set_bookmarks(pdf: Pdf, bookmarks: dict[str, int]) -> None:
    for stale in ("/Outlines", "/Names"):
        if stale in pdf.Root:
            del pdf.Root[stale]
    with pdf.open_outline() as outline:
        outline.root.extend(pikepdf.OutlineItem(name, page) for name, page in bookmarks.items())
