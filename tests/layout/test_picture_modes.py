from io import BytesIO

import pypdfium2
from PIL import Image

from books import build_book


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
