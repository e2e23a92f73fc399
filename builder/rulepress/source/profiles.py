"""Applies a picture's own colour profile, which WeasyPrint drops, so that Adobe RGB or Display P3 keeps its colours."""

from functools import lru_cache
from io import BytesIO
from itertools import product

from PIL import ExifTags, Image, ImageChops, ImageCms, JpegImagePlugin

UNNOTICED = 3
"""Levels of 255. A profile that moves no colour further is sRGB by another name."""
PROBE = bytes(level for colour in product((0, 64, 128, 192, 255), repeat=3) for level in colour)


@lru_cache(maxsize=8)
def _to_srgb(profile: bytes, mode: str) -> ImageCms.ImageCmsTransform | None:
    """None if it would change nothing, or the profile is damaged or for another kind of picture."""
    try:
        transform = ImageCms.buildTransform(
            BytesIO(profile),
            ImageCms.createProfile("sRGB"),
            mode,
            "RGB",
            ImageCms.Intent.RELATIVE_COLORIMETRIC,
            ImageCms.Flags.BLACKPOINTCOMPENSATION,
        )
    except ImageCms.PyCMSError:
        return None
    if mode == "RGB":
        probe = Image.frombytes("RGB", (len(PROBE) // 3, 1), PROBE)
        if max(ImageChops.difference(probe, transform.apply(probe)).tobytes()) <= UNNOTICED:
            return None
    return transform


def in_srgb(image: Image.Image) -> bytes | None:
    """A JPEG for a JPEG, and otherwise a PNG. None if the picture needs no change."""
    profile, mode = image.info.get("icc_profile"), "CMYK" if image.mode == "CMYK" else "RGB"
    if not profile or not (transform := _to_srgb(profile, mode)):
        return None
    whole = image.convert("RGBA") if image.has_transparency_data else image
    converted, output = transform.apply(whole.convert(mode)), BytesIO()
    converted.info = {}
    if whole.mode == "RGBA":
        converted.putalpha(whole.getchannel("A"))
    camera = Image.Exif()
    if (turn := image.getexif().get(ExifTags.Base.Orientation, 1)) in range(2, 9):
        camera[ExifTags.Base.Orientation] = int(turn)
    if isinstance(image, JpegImagePlugin.JpegImageFile):
        sampling = JpegImagePlugin.get_sampling(image)
        converted.save(output, "JPEG", qtables=image.quantization, subsampling=sampling, exif=camera)
    else:
        converted.save(output, "PNG", exif=camera)
    return output.getvalue()
