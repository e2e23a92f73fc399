"""Reads a PDF's pictures, and stores them again in the printer's colours."""

import zlib
from io import BytesIO

from pikepdf import Array, Name, Object, Pdf, Stream
from PIL import Image, ImageChops

from rulepress.pdf.printing.conversion.inks import MODES, SPACES, Inks, channels_of, most_ink

JPEG_QUALITY = 92
SPARE_INK = (15, 35)
"""Per cent to leave unused in each try at a JPEG, whose ripples can pass the limit."""
SOURCE_PPI = "/SourcePPI"
"""Our own key in a flattened picture: the resolution of the coarsest picture that was drawn into it."""
INVERTED = [1, 0] * 4


def filters_of(source: Object) -> list[str]:
    filters = source.get("/Filter", Array())
    return [str(name) for name in (filters.as_list() if isinstance(filters, Array) else [filters])]


def is_plain_picture(source: Object) -> bool:
    """Opaque, and stored in a way that `_decoded` reads."""
    if source.get("/ImageMask"):
        return set(filters_of(source)) <= {"/FlateDecode", "/CCITTFaxDecode"}
    if "/Mask" in source or filters_of(source) not in ([], ["/FlateDecode"], ["/DCTDecode"]):
        return False
    if source.get("/BitsPerComponent") != 8 or not channels_of(source.get("/ColorSpace", Name.Unknown)):
        return False
    if "/Decode" in source and list(source.Decode.as_list()) != INVERTED:
        return False
    if "/SMask" in source:
        return is_plain_picture(source.SMask) and _decoded(source.SMask).getextrema() == (255, 255)
    return True


def _decoded(source: Object) -> Image.Image:
    inverted = "/Decode" in source
    if filters_of(source) == ["/DCTDecode"]:
        picture: Image.Image = Image.open(BytesIO(source.read_raw_bytes()), formats=["JPEG"])
        if picture.mode == "CMYK":
            inverted = not inverted  # Pillow has turned it round already, as Photoshop stores it so.
    else:
        size = int(source.Width), int(source.Height)
        picture = Image.frombytes(MODES[channels_of(source.ColorSpace)], size, source.read_bytes())
    return ImageChops.invert(picture) if inverted else picture


def picture_object(pdf: Pdf, size: tuple[int, int], mode: str, data: bytes) -> Stream:
    width, height = size
    entries = {"Width": width, "Height": height, "ColorSpace": SPACES[mode], "BitsPerComponent": 8}
    return pdf.make_stream(data, Type=Name.XObject, Subtype=Name.Image, **entries)


def recoloured_picture(pdf: Pdf, source: Object, inks: Inks, shrink: float, photographic: bool) -> Object:
    """`shrink` is the share of its width and height that the printer has a use for."""
    if source.get("/ImageMask"):
        return source
    mode, size = MODES[channels_of(source.ColorSpace)], (int(source.Width), int(source.Height))
    if shrink == 1 and inks.keeps(mode) and filters_of(source):
        result = picture_object(pdf, size, mode, source.read_raw_bytes())
        for key in source.keys() & {"/Filter", "/DecodeParms"}:
            result[key] = source[key]
        return result
    picture = _decoded(source)
    if shrink < 1:
        smaller = max(1, round(size[0] * shrink)), max(1, round(size[1] * shrink))
        picture = picture.resize(smaller, Image.Resampling.BICUBIC)
    jpeg = _as_jpeg(pdf, picture, inks) if photographic else None
    result = _as_lossless(pdf, inks.picture(picture)) if jpeg is None else jpeg
    if SOURCE_PPI in source:
        result[SOURCE_PPI] = source[SOURCE_PPI]
    return result


def _as_lossless(pdf: Pdf, picture: Image.Image) -> Stream:
    result = picture_object(pdf, picture.size, picture.mode, zlib.compress(picture.tobytes(), 2))
    result.Filter = Name.FlateDecode
    return result


def _as_jpeg(pdf: Pdf, original: Image.Image, inks: Inks) -> Stream | None:
    """None if no JPEG of it keeps the ink limit."""
    for spare in SPARE_INK:
        picture, file = inks.picture(original, spare), BytesIO()
        picture.info = {}
        picture.save(file, "JPEG", quality=JPEG_QUALITY, subsampling=0)
        if picture.mode != "CMYK" or inks.limit is None or most_ink(Image.open(file)) <= inks.limit:
            result = picture_object(pdf, picture.size, picture.mode, file.getvalue())
            result.Filter = Name.DCTDecode
            if picture.mode == "CMYK":
                result.Decode = Array(INVERTED)
            return result
    return None
