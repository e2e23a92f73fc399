"""How wide a PDF font's glyphs are."""

from functools import cached_property

from pikepdf import Array, Name, Object, String


class GlyphWidths:
    def __init__(self, source: Object) -> None:
        self.source = source
        self.composite = source.get("/Subtype") == Name.Type0

    @cached_property
    def _widths(self) -> tuple[dict[int, float], float]:
        """In ems by code, and for any other code."""
        if not self.composite:
            unit = float(self.source.FontMatrix[0]) if "/FontMatrix" in self.source else 0.001
            listed = enumerate(self.source.get("/Widths", Array()).as_list(), int(self.source.get("/FirstChar", 0)))
            return {code: float(width) * unit for code, width in listed}, 0.5
        font, widths = self.source.DescendantFonts[0], dict[int, float]()
        entries = iter(font.get("/W", Array()).as_list())
        for first in entries:
            following = next(entries)
            if isinstance(following, Array):
                widths |= {code: float(width) / 1000 for code, width in enumerate(following.as_list(), int(first))}
            else:
                widths |= dict.fromkeys(range(int(first), int(following) + 1), float(next(entries)) / 1000)
        return widths, float(font.get("/DW", 1000)) / 1000

    def measure(self, pieces: Object) -> tuple[float, int, int]:
        """The width in ems of what TJ shows, how many glyphs it has, and how many of them take word spacing."""
        widths, usual = self._widths
        text = b"".join(bytes(piece) for piece in pieces.as_list() if isinstance(piece, String))
        kerning = sum(float(piece) for piece in pieces.as_list() if not isinstance(piece, String)) / 1000
        codes = [int.from_bytes(text[at : at + 2]) for at in range(0, len(text), 2)] if self.composite else list(text)
        spaces = 0 if self.composite else text.count(b" ")
        return sum(widths.get(code, usual) for code in codes) - kerning, len(codes), spaces
