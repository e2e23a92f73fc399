"""Measures what a page is made of: its colours, ink, transparency, fonts and pictures."""

import math
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any

import pikepdf
from pikepdf import Array, Dictionary, Matrix, Name, Object, Page, Stream
from PIL import Image, ImageChops, ImageMath

DEVICE_SPACES = {"g": "/DeviceGray", "rg": "/DeviceRGB", "k": "/DeviceCMYK"}
OPERATORS = "q Q cm Do gs sh Tf g G rg RG k K cs CS sc SC scn SCN BI ID EI"
FONT_FILES = {"/FontFile", "/FontFile2", "/FontFile3"}


@dataclass(frozen=True)
class PlacedPicture:
    width: int
    height: int
    matrix: Matrix
    source_ppi: float | None
    """A flattened picture tells the resolution of the coarsest one that went into it."""

    @property
    def ppi(self) -> int:
        a, b, c, d, _, _ = self.matrix.shorthand
        own = 72 / max(math.hypot(a, b) / self.width, math.hypot(c, d) / self.height, 1e-6)
        return round(min(own, self.source_ppi or own))


@dataclass
class PageContents:
    spaces: set[str] = field(default_factory=set)
    ink: float = 0
    """The most on any spot, in per cent."""
    transparent: bool = False
    missing_fonts: set[str] = field(default_factory=set)
    pictures: list[PlacedPicture] = field(default_factory=list)

    def add(self, other: "PageContents", matrix: Matrix) -> None:
        self.spaces |= other.spaces
        self.ink = max(self.ink, other.ink)
        self.transparent |= other.transparent
        self.missing_fonts |= other.missing_fonts
        self.pictures += [
            PlacedPicture(one.width, one.height, one.matrix @ matrix, one.source_ppi) for one in other.pictures
        ]


class Meter:
    """Measures each form, pattern and picture of one file once."""

    def __init__(self) -> None:
        self._measured: dict[tuple[int, int], PageContents] = {}

    def page(self, page: Page) -> PageContents:
        return self._drawing(page.obj, page.get("/Resources", Dictionary()))

    def _object(self, source: Object) -> PageContents:
        if source.objgen not in self._measured or not source.is_indirect:
            self._measured[source.objgen] = found = PageContents()
            if source.get("/Subtype") == Name.Image:
                found.add(_picture(source), Matrix())
            elif "/Shading" in source:
                found.add(_shading(source.Shading), Matrix())
            else:
                matrix = Matrix(*map(float, source.get("/Matrix", Array()).as_list()))
                found.add(self._drawing(source, source.get("/Resources", Dictionary())), matrix)
            return found
        return self._measured[source.objgen]

    def _drawing(self, source: Object, resources: Object) -> PageContents:
        found, matrices = PageContents(transparent="/Group" in source), [Matrix()]
        for order in pikepdf.parse_content_stream(source, OPERATORS):
            operator, operands = str(order.operator), list[Any](order.operands)
            if operator == "q":
                matrices.append(matrices[-1])
            elif operator == "Q":
                matrices = matrices[:-1] or matrices
            elif operator == "cm":
                matrices[-1] = Matrix(*map(float, operands)) @ matrices[-1]
            elif operator == "Do":
                found.add(self._object(resources.XObject[operands[0]]), matrices[-1])
            elif operator == "sh":
                found.add(_shading(resources.Shading[operands[0]]), Matrix())
            elif operator == "gs":
                found.transparent |= _is_transparent(resources.ExtGState[operands[0]])
            elif operator == "Tf":
                found.missing_fonts |= _missing(resources.Font[operands[0]])
            elif operator == "INLINE IMAGE":
                found.spaces.add(str(operands[0].colorspace or "/DeviceGray"))
            elif operator in ("cs", "CS"):
                found.spaces.add(_space(resources.get("/ColorSpace", Dictionary()).get(operands[0], operands[0])))
            elif isinstance(operands[-1], Name):
                found.add(self._object(resources.Pattern[operands[-1]]), Matrix())
            else:
                found.spaces.add(DEVICE_SPACES.get(operator.lower(), "/Pattern"))
                found.ink = max(found.ink, 100 * float(sum(operands)) if len(operands) == 4 else 0)
        found.spaces.discard("/Pattern")
        return found


def _space(space: Object) -> str:
    if isinstance(space, Array):
        return _space(space[1]) if space[0] == Name.Indexed else str(space[0])
    return str(space)


def _is_transparent(state: Object) -> bool:
    faint = min(float(state.get("/ca", 1)), float(state.get("/CA", 1))) < 1
    blended = state.get("/BM", Name.Normal) not in (Name.Normal, Name.Compatible)
    return faint or blended or isinstance(state.get("/SMask"), Dictionary)


def _missing(font: Object) -> set[str]:
    described = font.DescendantFonts[0] if "/DescendantFonts" in font else font
    if font.Subtype == Name.Type3 or FONT_FILES & described.get("/FontDescriptor", Dictionary()).keys():
        return set()
    return {str(font.get("/BaseFont", "/unnamed"))[1:]}


def _picture(source: Object) -> PageContents:
    told = float(source.SourcePPI) if "/SourcePPI" in source else None
    size = int(source.Width), int(source.Height)
    found = PageContents(transparent="/SMask" in source, pictures=[PlacedPicture(*size, Matrix(), told)])
    if "/ColorSpace" in source:
        found.spaces.add(_space(source.ColorSpace))
    if source.get("/ColorSpace") == Name.DeviceCMYK:
        inverted = "/Decode" in source and source.Decode[0] == 1
        if source.get("/Filter") in (Name.DCTDecode, Array([Name.DCTDecode])):
            # Pillow inverts every CMYK JPEG as it reads it.
            pixels: Image.Image = Image.open(BytesIO(source.read_raw_bytes()), formats=["JPEG"])
            inverted = not inverted
        else:
            pixels = Image.frombytes("CMYK", size, source.read_bytes())
        bands = dict(zip("cmyk", (ImageChops.invert(pixels) if inverted else pixels).split(), strict=True))
        found.ink = ImageMath.lambda_eval(lambda ink: sum(ink[name] for name in bands), **bands).getextrema()[1] / 2.55
    return found


def _shading(shading: Object) -> PageContents:
    space = _space(shading.ColorSpace)
    return PageContents({space}, _function_ink(shading.Function) if space == "/DeviceCMYK" else 0)


def _function_ink(function: Object) -> float:
    """A blend has its most ink at one of the colours that it is given."""
    if "/Functions" in function:
        return max(map(_function_ink, function.Functions.as_list()))
    if isinstance(function, Stream):
        samples = function.read_bytes()
        return max(sum(samples[at : at + 4]) for at in range(0, len(samples), 4)) / 2.55
    return 100 * max(sum(map(float, function[end].as_list())) for end in ("/C0", "/C1"))
