"""Embeds each font once, cut to the glyphs of all the units. A cut keeps glyph numbers, so no page has to change."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import uharfbuzz as hb
from pikepdf import Array, Dictionary, Name, Object, Pdf, String

from rulepress.pdf.joining.model import FontUse

UNUSED_TABLES = (b"BASE", b"DSIG", b"EBDT", b"EBLC", b"EBSC", b"GDEF", b"GPOS", b"GSUB", b"JSTF", b"LTSH", b"PCLT")
MOST_IN_A_SECTION = 100
CMAP = """/CIDInit /ProcSet findresource begin
12 dict begin
begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def
/CMapType 2 def
1 begincodespacerange
<0000> <ffff>
endcodespacerange
{}
endcmap
CMapName currentdict /CMap defineresource pop
end
end"""


@dataclass
class _SharedFont:
    first: FontUse
    dictionary: Object
    widths: dict[int, int] = field(default_factory=dict)
    meanings: dict[int, str] = field(default_factory=dict)


class SharedFonts:
    def __init__(self, pdf: Pdf) -> None:
        self.pdf = pdf
        self._fonts: dict[tuple[str, bytes], _SharedFont] = {}

    def add(self, use: FontUse) -> Object:
        """The font's dictionary, which stays empty until `embed`."""
        key = use.name, use.file
        if key not in self._fonts:
            self._fonts[key] = _SharedFont(use, self.pdf.make_indirect(Dictionary()))
        font = self._fonts[key]
        font.widths = {**use.widths, **font.widths}
        font.meanings = {**use.meanings, **font.meanings}
        return font.dictionary

    def embed(self) -> None:
        for font in self._fonts.values():
            name = Name(font.first.name)
            data = _cut(font)
            is_cff = data.startswith(b"OTTO")
            descriptor = self._descriptor(font)
            if is_cff:
                descriptor.FontFile3 = self.pdf.make_stream(data, Subtype=Name.OpenType)
            else:
                descriptor.FontFile2 = self.pdf.make_stream(data, Length1=len(data))
            glyphs = Dictionary(
                Type=Name.Font,
                Subtype=Name.CIDFontType0 if is_cff else Name.CIDFontType2,
                BaseFont=name,
                CIDSystemInfo=Dictionary(Registry=String("Adobe"), Ordering=String("Identity"), Supplement=0),
                CIDToGIDMap=Name.Identity,
                W=_runs_of_widths(font.widths),
                FontDescriptor=descriptor,
            )
            whole = font.dictionary
            whole.Type, whole.Subtype, whole.BaseFont = Name.Font, Name.Type0, name
            whole.Encoding = Name("/Identity-H")
            whole.ToUnicode = self.pdf.make_stream(_cmap(font.meanings).encode())
            whole.DescendantFonts = Array([self.pdf.make_indirect(glyphs)])

    def _descriptor(self, font: _SharedFont) -> Object:
        use = font.first
        descriptor = Dictionary(
            Type=Name.FontDescriptor,
            FontName=Name(use.name),
            FontFamily=String(use.family),
            Flags=use.flags,
            FontBBox=[0, use.descent, max(font.widths.values(), default=0), use.ascent],
            ItalicAngle=0,
            Ascent=use.ascent,
            Descent=use.descent,
            CapHeight=use.ascent,
            StemV=80,
        )
        return self.pdf.make_indirect(descriptor)


def _cut(font: _SharedFont) -> bytes:
    plan = hb.SubsetInput()
    plan.glyph_set.update(set(font.meanings))
    plan.flags = hb.SubsetFlags.RETAIN_GIDS | hb.SubsetFlags.NO_HINTING | hb.SubsetFlags.DESUBROUTINIZE
    plan.drop_table_tag_set.update({int.from_bytes(table) for table in UNUSED_TABLES})
    try:
        return bytes(hb.subset(hb.Face(hb.Blob(font.first.file), font.first.index), plan).blob.data)
    except RuntimeError:
        return font.first.file


def _runs_of_widths(widths: Mapping[int, int]) -> Array:
    runs: list[int | list[int]] = []
    run: list[int] = []
    for glyph in sorted(widths):
        if glyph - 1 not in widths:
            run = []
            runs += [glyph, run]
        run.append(widths[glyph])
    return Array(runs)


def _cmap(meanings: Mapping[int, str]) -> str:
    pairs = [f"<{glyph:04x}> <{text.encode('utf-16-be').hex()}>" for glyph, text in sorted(meanings.items())]
    lines = []
    for start in range(0, len(pairs), MOST_IN_A_SECTION):
        section = pairs[start : start + MOST_IN_A_SECTION]
        lines += [f"{len(section)} beginbfchar", *section, "endbfchar"]
    return CMAP.format("\n".join(lines))
