from io import BytesIO

import pytest
from PIL import ExifTags, Image, ImageCms

from rulepress.source.metadata import without_metadata

PROFILE = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


@pytest.mark.parametrize(
    ("format", "options"), [("JPEG", {}), ("JPEG", {"progressive": True}), ("PNG", {}), ("WEBP", {})]
)
def test_a_picture_keeps_its_pixels_its_colours_and_its_turn(format, options):
    camera = Image.Exif()
    camera[ExifTags.Base.Orientation], camera[ExifTags.Base.Artist] = 6, "Ada"
    Image.radial_gradient("L").convert("RGB").save(
        file := BytesIO(), format, exif=camera, icc_profile=PROFILE, **options
    )
    cleaned = Image.open(BytesIO(without_metadata(file.getvalue())))
    assert cleaned.tobytes() == Image.open(file).tobytes()
    assert (dict(cleaned.getexif()), cleaned.info["icc_profile"]) == ({ExifTags.Base.Orientation: 6}, PROFILE)


def test_a_drawing_keeps_what_its_visible_layers_use():
    drawing = b"""<!DOCTYPE svg [<!ENTITY ns "http://www.w3.org/2000/svg">]><svg xmlns="&ns;">
        <defs><symbol id="trap"/></defs>
        <g display="none"><path id="door" d="M1"/><path d="M2"/><use href="#trap"/></g><use href="#door"/>
        <g visibility="hidden"><path visibility="visible" d="M3"/></g>
        <text>a<tspan display="none">b</tspan>c</text></svg>"""
    cleaned = without_metadata(drawing).decode()
    assert all(part in cleaned for part in ('<defs><path id="door"', "M3", "<text>ac</text>"))
    assert not any(part in cleaned for part in ("M2", "trap"))
