"""Checks that each key in a printer's file holds the kind of value that ISO 32000 gives it."""

from collections.abc import Iterator
from decimal import Decimal

from pikepdf import Array, Dictionary, Name, Pdf, Stream, String

KINDS: dict[str, type | tuple[type, ...]] = {
    "a tick": bool,
    "a whole number": int,
    "a number": (int, Decimal),
    "a string": String,
    "a name": Name,
    "an array": Array,
    "a dictionary": Dictionary,
    "a stream": Stream,
}
KEYS = {
    "a tick": "ImageMask Interpolate AntiAlias OP op SA",
    "a whole number": "Count Rotate Width Height BitsPerComponent BitsPerSample FirstChar LastChar Flags Supplement "
    "FunctionType ShadingType PatternType PaintType TilingType FormType OPM LC LJ Length1",
    "a number": "Ascent Descent CapHeight XHeight ItalicAngle StemV StemH DW XStep YStep LW ML CA ca N",
    "a string": "OutputConditionIdentifier OutputCondition RegistryName Info Title Author Subject Keywords Creator "
    "Producer CreationDate ModDate GTS_PDFXVersion GTS_PDFXConformance Registry Ordering FontFamily",
    "a name": "Type Subtype S BaseFont FontName Trapped Intent",
    "an array": "OutputIntents Kids MediaBox TrimBox BleedBox CropBox BBox Matrix FontBBox FontMatrix Widths W "
    "DescendantFonts Decode Coords Domain Range Extend Functions Bounds Encode C0 C1",
    "a dictionary": "Pages Parent Resources FontDescriptor CIDSystemInfo CharProcs",
    "a stream": "DestOutputProfile FontFile FontFile2 FontFile3 ToUnicode",
}
"""Only keys that have one meaning in all that a flattened page can hold."""
WANTED = {f"/{key}": kind for kind, keys in KEYS.items() for key in keys.split()}
FREE_NAMES = {"/CharProcs", "/Font", "/XObject", "/ExtGState", "/Pattern", "/Shading", "/ColorSpace", "/Properties"}
"""The keys inside these are names that a file chooses for itself."""


def wrong_types(pdf: Pdf) -> list[str]:
    wrong = {
        f"{key} should be {WANTED[key]}": None
        for key, value in _pairs(pdf)
        if key in WANTED and not isinstance(value, KINDS[WANTED[key]])
    }
    return list(wrong)


def _pairs(pdf: Pdf) -> Iterator[tuple[str, object]]:
    """Every key that can be reached from the catalogue or the document's information, with its value."""
    waiting: list[tuple[str, object]] = [("", pdf.Root), ("", pdf.trailer.get("/Info"))]
    seen = set()
    while waiting:
        owner, item = waiting.pop()
        if not isinstance(item, Array | Dictionary | Stream) or item.objgen in seen:
            continue
        if item.is_indirect:
            seen.add(item.objgen)
        if isinstance(item, Array):
            waiting += [("", member) for member in item.as_list()]
        elif owner in FREE_NAMES:
            waiting += [("", value) for _, value in item.items()]
        else:
            yield from item.items()
            waiting += item.items()
