"""The pages that `sheet.artwork` names. Lengths are in millimetres."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from io import BytesIO

from PIL import ExifTags, Image

from rulepress.diagnostics import Position, fault
from rulepress.pdf.artwork.drawing import page_sizes
from rulepress.schema.paper import Paper
from rulepress.schema.sheet_places import Rectangle
from rulepress.sheet.placing import ArtworkPage, DrawnShape
from rulepress.source import limits
from rulepress.source.drawings import read_drawing
from rulepress.source.files import Folder
from rulepress.source.pictures import identify
from rulepress.source.yaml import Text

INCH, PIXEL = 25.4, 25.4 / 96
LEAST_PRINT_RESOLUTION = 140
"""Pixels to the inch. A lower figure is only some program's default."""


def art_pages(files: Sequence[Text], folder: Folder, paper: Paper) -> list[ArtworkPage]:
    """A picture that does not say how large it prints is fitted to `paper`."""
    pages: list[ArtworkPage] = []
    for file in files:
        for page in _pages_of(file, folder, paper):
            sides = page.width, page.height
            if not all(limits.SMALLEST_PAPER / 2 <= side <= limits.LARGEST_PAPER for side in sides):
                hint = f"Each side may be {limits.SMALLEST_PAPER // 2} to {limits.LARGEST_PAPER} mm."
                raise fault(f"`{file}` has a page of {page.width:.0f} × {page.height:.0f} mm", file.at, hint)
            pages.append(page)
            if len(pages) > limits.SHEET_PAGES:
                hint = "Save the sheet's own pages as a file."
                raise fault(f"this artwork has over {limits.SHEET_PAGES} pages", file.at, hint)
    return pages


def art_data(file: Text, folder: Folder) -> bytes:
    return folder.data(file.replace("\\", "/"), file.at)


def _pages_of(file: Text, folder: Folder, paper: Paper) -> Iterator[ArtworkPage]:
    data = art_data(file, folder)
    if picture := identify(data, file, file.at, whole=True):
        yield _photograph(file, data, paper) if picture.width else _drawing(file, data, folder, paper)
    elif b"%PDF-" in data[:1024]:
        for index, (width, height) in enumerate(page_sizes(data, file)):
            yield ArtworkPage(file, index, width, height, Rectangle(0, 0, width, height), is_pdf=True)
    else:
        raise fault(f"`{file}` is damaged, or is no PDF or picture", file.at, "Save it again as PDF, SVG or PNG.")


def _page(file: Text, width: float, height: float, paper: Paper | None) -> ArtworkPage:
    if paper is None:
        return ArtworkPage(file, 0, width, height, Rectangle(0, 0, width, height))
    paper = paper.turned(landscape=width > height)
    return ArtworkPage(file, 0, paper.width, paper.height, fitted(width, height, paper))


def fitted(width: float, height: float, paper: Paper) -> Rectangle:
    """As large as the paper allows, in its middle."""
    scale = min(paper.width / width, paper.height / height)
    width, height = width * scale, height * scale
    return Rectangle((paper.width - width) / 2, (paper.height - height) / 2, width, height)


def _photograph(file: Text, data: bytes, paper: Paper) -> ArtworkPage:
    with Image.open(BytesIO(data)) as image:
        resolution = float(image.info.get("dpi", (0, 0))[0])
        is_on_its_side = image.getexif().get(ExifTags.Base.Orientation) in (5, 6, 7, 8)
        width, height = (image.height, image.width) if is_on_its_side else image.size
    if resolution >= LEAST_PRINT_RESOLUTION:
        return _page(file, width / resolution * INCH, height / resolution * INCH, None)
    return _page(file, width, height, paper)


def _drawing(file: Text, data: bytes, folder: Folder, paper: Paper) -> ArtworkPage:
    if not (drawing := read_drawing(data)):
        raise fault(
            f"`{file}` does not say how large it is", file.at, "Give its <svg> a viewBox, or a width and height."
        )
    page = _page(file, drawing.width * PIXEL, drawing.height * PIXEL, None if drawing.has_paper_size else paper)
    scale, shapes = page.drawn.width / drawing.width, []
    for shape in drawing.shapes:
        left, top, right, bottom = (side * scale for side in shape.bounds)
        rectangle = Rectangle(page.drawn.left + left, page.drawn.top + top, right - left, bottom - top)
        shapes.append(DrawnShape(shape.names, rectangle, Position(folder.name(file), shape.line)))
    return replace(page, shapes=tuple(shapes))
