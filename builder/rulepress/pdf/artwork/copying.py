"""Copies what draws a page. Only the keys that drawing uses are followed, so no action or attachment comes along."""

import zlib
from collections.abc import Iterator, Sequence
from typing import Any

import pikepdf
from pikepdf import Array, ContentStreamInstruction, Dictionary, Name, Object, Operator, Page, Pdf, Stream

from rulepress.diagnostics import fault
from rulepress.source import limits
from rulepress.source.metadata import without_metadata
from rulepress.source.yaml import Text

KEYS = {
    "any": "Type Subtype Filter DecodeParms Resources Matrix BBox",
    "filters": "Predictor Colors Columns Rows EarlyChange K EndOfLine EncodedByteAlign EndOfBlock BlackIs1 "
    "ColorTransform JBIG2Globals",
    "groups": "Group S CS I G BC",
    "pictures": "Width Height BitsPerComponent ColorSpace Intent ImageMask Mask Decode Interpolate SMask SMaskInData "
    "Matte",
    "colours": "N Alternate Range WhitePoint BlackPoint Gamma Colorants Process Components",
    "states": "LW LC LJ ML D RI OP op OPM Font FL SM SA BM CA ca AIS TK TR",
    "patterns": "PatternType PaintType TilingType XStep YStep Shading ExtGState XObject Pattern",
    "shadings": "ShadingType Background AntiAlias Domain Coords Function Extend BitsPerCoordinate BitsPerFlag "
    "VerticesPerRow",
    "functions": "FunctionType Size BitsPerSample Order Encode C0 C1 Functions Bounds",
    "fonts": "BaseFont FirstChar LastChar Widths FontDescriptor Encoding ToUnicode DescendantFonts CIDSystemInfo DW W "
    "DW2 W2 CIDToGIDMap FontBBox FontMatrix CharProcs BaseEncoding Differences Registry Ordering Supplement CMapName "
    "WMode UseCMap",
    "descriptors": "FontName FontFamily FontStretch FontWeight Flags ItalicAngle Ascent Descent Leading CapHeight "
    "XHeight StemV StemH AvgWidth MaxWidth MissingWidth FontFile FontFile2 FontFile3 Length1 Length2 Length3",
}
DRAWING_KEYS = {f"/{key}" for keys in KEYS.values() for key in keys.split()}
RESOURCE_KINDS = ("/Font", "/XObject", "/ExtGState", "/Pattern", "/Shading", "/ColorSpace")
FONT_FILES = ("/FontFile", "/FontFile2", "/FontFile3")
NOT_DRAWN = (Name.Page, Name.Pages, Name.Catalog, Name.Annot, Name.Action, Name.Filespec, Name.EmbeddedFile)
PAINTS_PATH = {"S", "s", "f", "F", "f*", "B", "B*", "b", "b*"}
PAINTS = {"Do", "sh", "Tj", "TJ", "'", '"', "INLINE IMAGE"}


def _listed(value: object) -> list[Any]:
    if isinstance(value, Array):
        return list(value.as_list())
    return [] if value is None else [value]


class DrawingCopier:
    def __init__(self, source: Pdf, target: Pdf, file: Text) -> None:
        self.source, self.target, self.file = source, target, file
        self.has_sound_fonts = True
        self._copies: dict[tuple[int, int], Object | None] = {}
        self._objects = self._order_bytes = 0
        self._hidden = _hidden_layers(source)

    def page(self, page: Page) -> Object:
        """As a form with no box yet."""
        orders = b"\n".join(map(self._orders, _listed(page.obj.get("/Contents"))))
        drawing = self.target.make_stream(b"", Type=Name.XObject, Subtype=Name.Form)
        self._redraw(drawing, orders, page.obj.get("/Resources", Dictionary()))
        if "/Group" in page.obj:
            drawing.Group = self._copy(page.obj.Group)
        return drawing

    def _too_large(self) -> Exception:
        return fault(f"`{self.file}` is too intricate to copy", self.file.at, "Simplify it, or save it as a PNG.")

    def _orders(self, stream: Object) -> bytes:
        """A small stream can unpack to any size, so it is unpacked step by step, and no further than the limit."""
        data = stream.read_raw_bytes()
        for name in _listed(stream.get("/Filter")):
            room = limits.ARTWORK_ORDER_BYTES - self._order_bytes
            if name == Name.FlateDecode:
                data = zlib.decompressobj().decompress(data, room + 1)
            elif name in (Name.ASCII85Decode, Name.ASCIIHexDecode) or len(data) < limits.ARTWORK_OBJECTS:
                data = self.source.make_stream(data, Filter=name).read_bytes()
            else:
                raise self._too_large()
            if len(data) > room:
                raise self._too_large()
        self._order_bytes += len(data)
        return data

    def _redraw(self, copy: Object, orders: bytes, resources: Object) -> None:
        """With only the resources that its orders name, since a file's pages often share theirs."""
        kept = list(self._visible(pikepdf.parse_content_stream(self.source.make_stream(orders)), resources))
        copy.write(data := pikepdf.unparse_content_stream(kept))
        copy.Resources = Dictionary()
        for kind in RESOURCE_KINDS:
            for name, item in resources.get(kind, Dictionary()).items():
                is_named = Name(name).unparse() in data or name.startswith("/Default")
                if is_named and (own := self._copy(item, inherited=resources)) is not None:
                    if kind not in copy.Resources:
                        copy.Resources[kind] = Dictionary()
                    copy.Resources[kind][name] = own

    def _visible(self, orders: Sequence[Any], resources: Object) -> Iterator[Any]:
        """Without the marks of the file's own tags and layers, or what its hidden layers paint."""
        marks: list[bool] = []
        for order in orders:
            operator = str(order.operator)
            if operator in ("BMC", "BDC"):
                is_layer = len(order.operands) == 2 and order.operands[0] == Name.OC
                layer = resources.get("/Properties", Dictionary()).get(str(order.operands[1])) if is_layer else None
                marks.append(bool(marks and marks[-1]) or self._is_hidden(layer))
            elif operator == "EMC":
                marks = marks[:-1]
            elif marks and marks[-1] and operator in PAINTS_PATH:
                yield ContentStreamInstruction([], Operator("n"))
            elif operator == "Do":
                shown = resources.get("/XObject", Dictionary()).get(str(order.operands[0]), Dictionary())
                is_drawing = shown.get("/Subtype") in (Name.Form, Name.Image)
                if is_drawing and not (marks and marks[-1]) and not self._is_hidden(shown.get("/OC")):
                    yield order
            elif operator not in ("MP", "DP") and not (marks and marks[-1] and operator in PAINTS):
                yield order

    def _is_hidden(self, layer: object) -> bool:
        if not isinstance(layer, Dictionary):
            return False
        layers = _listed(layer.get("/OCGs")) if layer.get("/Type") == Name.OCMD else [layer]
        return bool(layers) and all(one is not None and one.objgen in self._hidden for one in layers)

    def _copy(self, item: Any, inherited: Object | None = None, named: bool = False) -> Any:
        """The keys of a `named` dictionary are the file's own. One that leads back to itself is left out there."""
        if not isinstance(item, Array | Dictionary | Stream):
            return pikepdf.Object.parse(item.unparse(resolved=True)) if isinstance(item, Object) else item
        if item.is_indirect and item.objgen in self._copies:
            return self._copies[item.objgen]
        self._objects += 1
        if self._objects > limits.ARTWORK_OBJECTS:
            raise self._too_large()
        if item.is_indirect:
            self._copies[item.objgen] = None
        if isinstance(item, Array):
            copy: Object = Array([self._copy(part) for part in item.as_list()])
        elif not named and item.get("/Type") in NOT_DRAWN:
            return None
        else:
            copy = self._with_keys(item, inherited, named)
        if item.is_indirect:
            self._copies[item.objgen] = copy = self.target.make_indirect(copy)
        return copy

    def _with_keys(self, item: Object, inherited: Object | None, named: bool) -> Object:
        is_drawn = isinstance(item, Stream) and (item.get("/Subtype") == Name.Form or "/PaintType" in item)
        copy = self.target.make_stream(_raw_bytes(item)) if isinstance(item, Stream) else Dictionary()
        for key, value in item.items():
            if (named or key in DRAWING_KEYS) and not (is_drawn and key == "/Resources"):
                has_names = key in ("/CharProcs", "/Colorants") or (key in RESOURCE_KINDS and _is_resources(item))
                if (own := self._copy(value, named=has_names and not named)) is not None:
                    copy[key] = own
        if is_drawn:
            self._redraw(copy, self._orders(item), item.get("/Resources") or inherited or Dictionary())
        elif not named and item.get("/Type") == Name.Font:
            self._note_font(copy)
        return copy

    def _note_font(self, font: Object) -> None:
        kind = font.get("/Subtype")
        is_embedded = any(key in font.get("/FontDescriptor", Dictionary()) for key in FONT_FILES)
        if kind == Name.CIDFontType2 and "/CIDToGIDMap" not in font:
            font.CIDToGIDMap = Name.Identity
        if kind not in (Name.Type0, Name.Type3) and not is_embedded:
            self.has_sound_fonts = False
        has_letters = "/ToUnicode" in font or font.get("/Encoding") in (Name.WinAnsiEncoding, Name.MacRomanEncoding)
        if kind not in (Name.CIDFontType0, Name.CIDFontType2) and not has_letters:
            self.has_sound_fonts = False


def _raw_bytes(stream: Object) -> bytes:
    """A photograph in a PDF is a whole JPEG file, with its camera's data."""
    data = stream.read_raw_bytes()
    return without_metadata(data) if _listed(stream.get("/Filter")) == [Name.DCTDecode] else data


def _is_resources(item: Object) -> bool:
    return isinstance(item, Dictionary) and set(item.keys()) <= {*RESOURCE_KINDS, "/ProcSet", "/Properties"}


def _hidden_layers(pdf: Pdf) -> set[tuple[int, int]]:
    layers = pdf.Root.get("/OCProperties", Dictionary())
    usual = layers.get("/D", Dictionary())
    off = _listed(layers.get("/OCGs") if usual.get("/BaseState") == Name.OFF else usual.get("/OFF"))
    on = {layer.objgen for layer in _listed(usual.get("/ON")) if layer is not None}
    return {layer.objgen for layer in off if layer is not None} - (on if usual.get("/BaseState") == Name.OFF else set())
