"""Finds and checks the pictures of a game."""

import posixpath
import re
import warnings
from dataclasses import dataclass
from io import BytesIO
from urllib.parse import quote

from lxml import etree
from PIL import ExifTags, Image, ImageFile

from rulepress.diagnostics import Position, fault
from rulepress.source import limits
from rulepress.source.files import BASE, PICTURES, Folder

FORMATS = ("PNG", "JPEG", "MPO", "WEBP", "GIF")


@dataclass(frozen=True)
class Picture:
    media_type: str
    width: int = 0
    height: int = 0
    """In pixels, once it is upright; 0 for a drawing."""
    ratio: float = 2
    """Of its width to its height. A drawing with no size has that of CSS."""


def upright_size(image: Image.Image) -> tuple[int, int]:
    # Asking a PNG that has no camera data would read all its pixels.
    lies_on_its_side = "exif" in image.info and image.getexif().get(ExifTags.Base.Orientation) in (5, 6, 7, 8)
    return (image.height, image.width) if lies_on_its_side else image.size


def identify(data: bytes, name: str, at: Position | None, whole: bool = False) -> Picture | None:
    """None if this is no picture. Other formats are refused, since Pillow hands some to outside programs."""
    too_large = f"`{name}` is over the limit of {limits.PICTURE_PIXELS // 1_000_000} million pixels"
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(data)) as image:
            if image.format not in FORMATS:
                raise fault(f"`{name}` is in the format {image.format}", at, "Save it as PNG, JPEG, WebP or SVG.")
            if image.width * image.height > limits.PICTURE_PIXELS:
                raise fault(too_large, at, "Scale it down: 300 pixels to the printed inch are enough.")
            if whole:
                _load_strictly(image)
            width, height = upright_size(image)
            return Picture(Image.MIME[image.format], width, height, width / height)
    except Image.DecompressionBombError:
        raise fault(too_large, at, "Scale it down: 300 pixels to the printed inch are enough.") from None
    except (OSError, ValueError, SyntaxError):
        return _drawing(data)


def in_eight_bits(png: bytes) -> bytes:
    """Pillow narrows deep colour as it reads, but clips deep grey, which then prints black or white."""
    with Image.open(BytesIO(png)) as image:
        if not image.mode.startswith("I"):
            return png
        deep = image.convert("I")
        grey = deep.point(lambda level: level / 257 + 0.5).convert("L")
        if (clear := image.info.get("transparency")) is not None:
            grey.putalpha(deep.point([0 if level == clear else 255 for level in range(2**16)], "L"))
        grey.info.pop("transparency", None)
        grey.save(output := BytesIO(), "PNG", exif=image.getexif(), icc_profile=None)
    return output.getvalue()


def _load_strictly(image: Image.Image) -> None:
    """Importing WeasyPrint tells Pillow to accept a picture that is cut short."""
    lenient, ImageFile.LOAD_TRUNCATED_IMAGES = ImageFile.LOAD_TRUNCATED_IMAGES, False
    try:
        image.load()
    finally:
        ImageFile.LOAD_TRUNCATED_IMAGES = lenient


def _drawing(data: bytes) -> Picture | None:
    from rulepress.source.drawings import size_of_drawing

    try:
        root = etree.fromstring(data, etree.XMLParser(resolve_entities=False, no_network=True))
    except etree.XMLSyntaxError:
        return None
    if etree.QName(root).localname != "svg":
        return None
    width, height = size_of_drawing(root)
    return Picture("image/svg+xml", ratio=width / height) if min(width, height) > 0 else Picture("image/svg+xml")


def picture_url(path: str) -> str:
    """How pages refer to a file of the game."""
    return f"game/{quote(posixpath.normpath(path))}"


def checked_picture(folder: Folder, path: str, at: Position) -> str:
    if not identify(folder.data(path, at), path, at, whole=True):
        raise fault(f"`{path}` is damaged, or not a picture", at, "Save it again as PNG, JPEG, WebP or SVG.")
    return picture_url(path)


def find_picture(folder: Folder, written: str, chapter: str) -> str | None:
    """Looks beside the chapter, from the top, and then by name alone, as sites and notes apps do."""
    written = re.sub(r"[?#].*", "", written.replace("\\", "/"))
    top = BASE * chapter.count(BASE)  # An entry of a supplement's base keeps that game's pictures.
    for path in (posixpath.join(posixpath.dirname(chapter), written), top + written.lstrip("/")):
        if not path.startswith("/") and folder.exists(posixpath.normpath(path)):
            return posixpath.normpath(path)
    name = posixpath.basename(written).casefold()
    alike = [path for path in folder.files(top or ".", PICTURES) if posixpath.basename(path).casefold() == name]
    return alike[0] if len(alike) == 1 else None
