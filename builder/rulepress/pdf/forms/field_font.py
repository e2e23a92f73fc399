"""The font of the form fields. It is embedded for all that a player may type, so it is cut to a few scripts."""

import struct
from functools import cache
from itertools import groupby

import uharfbuzz as hb
from pikepdf import Array, Dictionary, Name, Object, Pdf, String

SCRIPTS = (
    (0x20, 0x7E),
    (0xA0, 0x24F),  # Latin
    (0x2B9, 0x328),  # apostrophes and combining accents
    (0x370, 0x52F),  # Greek and Cyrillic
    (0x1E00, 0x1FFF),  # more Latin and Greek
    (0x2010, 0x2265),  # punctuation, currencies, fractions, arrows and arithmetic
    (0x25A0, 0x2713),  # shapes and ticks
)
OTHER_WIDTH = 1050
"""In thousandths of an em, about the most that a character of another font takes."""
MIDDLE = 0.33
"""Half the height of a capital, in ems."""
LEADING = 1.3
NAME = "RulepressFields"
RESOURCE = "/Wingdings3"
"""Only a key. Chromium sets typed letters beyond Latin-1 in a system font, which it does not embed and which other
viewers drop, unless the field's font goes by the name of a symbol font."""


class FieldFont:
    """A character's code in the PDF is its Unicode number, which leaves viewers nothing to get wrong."""

    def __init__(self, whole: bytes) -> None:
        plan = hb.SubsetInput()
        for first, last in SCRIPTS:
            plan.unicode_set.add_range(first, last)
        plan.flags = hb.SubsetFlags.NO_HINTING | hb.SubsetFlags.NO_LAYOUT_CLOSURE
        for table in (b"GSUB", b"GPOS", b"GDEF", b"BASE", b"STAT"):
            plan.drop_table_tag_set.add(int.from_bytes(table))
        self.data = bytes(hb.subset(hb.Face(hb.Blob(whole)), plan).blob.data)
        face = hb.Face(hb.Blob(self.data))
        font = hb.Font(face)
        self.glyphs: dict[int, int] = {code: font.get_nominal_glyph(code) for code in sorted(face.unicodes)}
        self.widths: dict[str, int] = {
            chr(code): round(font.get_glyph_h_advance(glyph) * 1000 / face.upem) for code, glyph in self.glyphs.items()
        }

    def width(self, text: str) -> float:
        """In ems."""
        return sum(self.widths.get(char, OTHER_WIDTH) for char in text) / 1000

    def runs(self) -> list[list[int]]:
        """Neighbouring codes that share their first byte."""
        runs = groupby(enumerate(self.glyphs), lambda pair: (pair[1] - pair[0], pair[1] >> 8))
        return [[code for _, code in run] for _, run in runs]


@cache
def field_font(whole: bytes) -> FieldFont:
    return FieldFont(whole)


class EmbeddedFont:
    """The font in one PDF. Viewers space typed lines by a font's height, so each spacing gets a variant of its own."""

    def __init__(self, pdf: Pdf, font: FieldFont) -> None:
        self.pdf = pdf
        self._resources: dict[int, Object] = {}
        self._file = pdf.make_stream(font.data, Length1=len(font.data))
        glyphs = [font.glyphs.get(code, 0) for code in range(max(font.glyphs) + 1)]
        self._glyphs = pdf.make_stream(struct.pack(f">{len(glyphs)}H", *glyphs))
        runs = font.runs()
        widths = [part for run in runs for part in (run[0], Array([font.widths[chr(code)] for code in run]))]
        self._widths = pdf.make_indirect(Array(widths))
        self._characters = pdf.make_stream(_character_map(runs))

    def resources(self, leading: float = LEADING) -> Object:
        """In which RESOURCE names the font."""
        percent = round(leading * 100)
        if percent not in self._resources:
            font = self._make(Name(f"/{NAME}{percent}"), percent / 100)
            self._resources[percent] = self.pdf.make_indirect(Dictionary(Font=Dictionary({RESOURCE: font})))
        return self._resources[percent]

    def _make(self, name: Name, leading: float) -> Object:
        ascent, descent = round(1000 * (MIDDLE + leading / 2)), round(1000 * (MIDDLE - leading / 2))
        descriptor = Dictionary(
            Type=Name.FontDescriptor,
            FontName=name,
            Flags=4,
            FontBBox=[-500, descent, 2200, ascent],
            ItalicAngle=0,
            Ascent=ascent,
            Descent=descent,
            CapHeight=round(2000 * MIDDLE),
            StemV=90,
            FontFile2=self._file,
        )
        glyphs = Dictionary(
            Type=Name.Font,
            Subtype=Name.CIDFontType2,
            BaseFont=name,
            CIDSystemInfo=Dictionary(Registry=String("Adobe"), Ordering=String("Identity"), Supplement=0),
            FontDescriptor=self.pdf.make_indirect(descriptor),
            CIDToGIDMap=self._glyphs,
            W=self._widths,
        )
        font = Dictionary(
            Type=Name.Font,
            Subtype=Name.Type0,
            BaseFont=name,
            Encoding=Name("/Identity-H"),
            DescendantFonts=[self.pdf.make_indirect(glyphs)],
            ToUnicode=self._characters,
        )
        return self.pdf.make_indirect(font)


def _character_map(runs: list[list[int]]) -> bytes:
    lines = [
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
        "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
        "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
        "1 begincodespacerange <0000> <ffff> endcodespacerange",
    ]
    for start in range(0, len(runs), 100):
        block = [f"<{run[0]:04x}> <{run[-1]:04x}> <{run[0]:04x}>" for run in runs[start : start + 100]]
        lines += [f"{len(block)} beginbfrange", *block, "endbfrange"]
    return "\n".join([*lines, "endcmap CMapName currentdict /CMap defineresource pop end end"]).encode()
