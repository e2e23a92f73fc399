import random
from io import BytesIO

import pypdfium2
import pytest
from PIL import ExifTags, Image, ImageCms

from artwork import art_on, made
from books import build_book
from rulepress.layout.margins import PrintMargins
from rulepress.source.profiles import in_srgb

SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


def png(mode, color, **options):
    Image.new(mode, (300, 30), color).save(output := BytesIO(), "PNG", **options)
    return output.getvalue()


def test_pictures_of_every_depth_keep_their_tone(make_game):
    pictures = {
        "deep.png": png("I;16", 60 * 257),
        "keyed.png": png("I;16", 90 * 257, transparency=0),
        "clear.png": png("I;16", 120 * 257, transparency=120 * 257),
        "grey.png": png("L", 150),
        "alpha.png": png("LA", (180, 255)),
    }
    text = "# One\n\n" + "\n\n".join(f"![A]({name})" for name in pictures)
    *_, page = pypdfium2.PdfDocument(build_book(make_game({"one.md": text, **pictures}), "--strict"))
    counts = page.render().to_pil().convert("L").histogram()
    assert [level for level in range(255) if counts[level] > 3000] == [60, 90, 150, 180]


@pytest.mark.parametrize(("format", "mode", "width"), [("JPEG", "RGB", 90), ("PNG", "P", 90), ("PNG", "RGBA", 900)])
def test_a_picture_s_own_profile_decides_its_colours(make_game, format, mode, width):
    """This profile swaps red and green, so cyan stands for magenta. The camera's data makes the left half the top."""
    swapped = SRGB.replace(b"rXYZ", b"----").replace(b"gXYZ", b"rXYZ").replace(b"----", b"gXYZ")
    image = Image.frombytes("RGB", (width, width), random.Random(1).randbytes(3 * width**2)).point(lambda x: x // 2)
    image.paste("cyan", (0, 0, width // 2, width))
    camera = Image.Exif()
    camera[ExifTags.Base.Orientation] = 6
    image.convert(mode).save(file := BytesIO(), format, icc_profile=swapped, exif=camera)
    name = f"a.{format.lower()}"
    game = make_game({"game.yaml": "paper: a5", name: file.getvalue(), "chapters/1.md": f"# A\n\n![Photo]({name})"})
    for margins in (None, PrintMargins(clearance=1)):
        left, top, right, bottom = art_on(made(game, margins)[0], 2).getbbox()
        assert (right - left) / (bottom - top) == pytest.approx(2, rel=0.15)


@pytest.mark.parametrize(("mode", "profile"), [("RGB", SRGB), ("RGB", b"damaged"), ("CMYK", SRGB)], ids=range(3))
def test_a_profile_that_is_usual_or_useless_changes_nothing(mode, profile):
    Image.new(mode, (9, 9)).save(file := BytesIO(), "JPEG", icc_profile=profile)
    assert in_srgb(Image.open(file)) is None
