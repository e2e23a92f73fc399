"""Turns a photograph as its camera data says, and makes a small copy of a large picture for screens."""

from io import BytesIO

from PIL import ExifTags, Image, ImageOps

from rulepress.source.cache import recall, remember
from rulepress.source.files import digest
from rulepress.source.profiles import in_srgb

MOST_BYTES = 400_000
"""Of one picture on a screen."""
STEPS = ((2400, 80), (2000, 72), (1600, 65), (1300, 55), (1000, 50), (700, 40))
"""The longer side in pixels and the quality, tried in turn until the copy is small enough."""


def is_turned(image: Image.Image) -> bool:
    return image.getexif().get(ExifTags.Base.Orientation, 1) in range(2, 9)


def is_turned_webp(data: bytes) -> bool:
    """Browsers heed the camera's data in other formats, but not in this."""
    with Image.open(BytesIO(data)) as image:
        return image.format == "WEBP" and is_turned(image)


def upright(jpeg: bytes) -> bytes:
    """With every pixel kept, and compressed with the camera's own tables."""
    with Image.open(BytesIO(jpeg)) as image:
        tables = getattr(image, "quantization", None)
        ImageOps.exif_transpose(image).save(output := BytesIO(), "JPEG", qtables=tables, subsampling=0)
    return output.getvalue()


def small_copy(data: bytes) -> bytes:
    """Upright, and without the camera's data: a JPEG, or a WebP if any of it is transparent."""
    key = f"small copy:{MOST_BYTES}:{STEPS}:{digest(data)}"
    copy: bytes | None = recall(key)
    if copy is None:
        copy = _reduced(data)
        remember(key, copy)
    return copy


def _reduced(data: bytes) -> bytes:
    with Image.open(BytesIO(data)) as original:
        # A small copy keeps an RGB profile, which is quicker to apply there. It cannot keep a CMYK one.
        if original.mode == "CMYK" and (converted := in_srgb(original)):
            return _reduced(converted)
        # A JPEG can be read at a fraction of its size, which is much faster.
        scale = min(1, STEPS[1][0] / max(original.size))
        original.draft(None, (max(1, round(original.width * scale)), max(1, round(original.height * scale))))
        image = ImageOps.exif_transpose(original)
        profile = original.info.get("icc_profile") if original.mode in ("RGB", "RGBA") else None
    if image.has_transparency_data:
        image = image.convert("RGBA")
    is_clear = image.mode == "RGBA" and image.getchannel("A").getextrema() != (255, 255)
    if not is_clear:
        image = image.convert("L" if image.mode in ("1", "L") else "RGB")
    for side, quality in STEPS:
        image.thumbnail((side, side))
        output = BytesIO()
        image.save(output, "WEBP" if is_clear else "JPEG", quality=quality, icc_profile=profile, method=2)
        if output.tell() <= MOST_BYTES:
            break
    return output.getvalue()
