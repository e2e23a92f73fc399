"""What a shop's page shows of a book: its cover, a few spreads, and a sample."""

from io import BytesIO

from pikepdf import Rectangle
from PIL import Image, ImageOps, ImageStat

from rulepress.pdf.files import saved
from rulepress.pdf.printing.imposition import page_count, place, reprinting
from rulepress.pdf.raster import page_picture

COVER_SIZES = {"itch": (630, 500), "drivethrurpg": (736, 953)}
"""In pixels, as each shop asks for them."""
COVER_WIDTH, SPREAD_WIDTH = 1500, 1920
SPREADS = 3
SAMPLE_PAGES = 10
SAMPLE_SHARE = 1 / 3
"""A short book gives no more of itself away than this."""
NEARLY_THE_SHAPE = 0.02
GROUND_LIGHT = 0.3
"""Of the cover's average colour."""


def store_files(book: bytes, spreads: bytes, text_pages: range) -> dict[str, bytes]:
    """By the end of each file's name. `text_pages` are the numbers of those that hold the chapters."""
    cover = page_picture(book, 0, COVER_WIDTH)
    files = {"cover.jpg": _jpeg(cover)}
    files |= {f"cover-{shop}.jpg": _jpeg(_fitted(cover, size)) for shop, size in COVER_SIZES.items()}
    for number, index in enumerate(_chosen_spreads(text_pages, page_count(book)), 1):
        files[f"spread-{number}.jpg"] = _jpeg(page_picture(spreads, index, SPREAD_WIDTH))
    return files | {"sample.pdf": _sample(book, text_pages)}


def _fitted(cover: Image.Image, size: tuple[int, int]) -> Image.Image:
    """A cover of another shape stands whole on a dark ground, so that no word of its title is cut off."""
    if abs(cover.width / cover.height - size[0] / size[1]) < NEARLY_THE_SHAPE:
        return ImageOps.fit(cover, size, Image.Resampling.LANCZOS)
    ground = Image.new("RGB", size, tuple(round(level * GROUND_LIGHT) for level in ImageStat.Stat(cover).mean))
    whole = ImageOps.contain(cover, size, Image.Resampling.LANCZOS)
    ground.paste(whole, ((size[0] - whole.width) // 2, (size[1] - whole.height) // 2))
    return ground


def _chosen_spreads(text_pages: range, count: int) -> list[int]:
    """Spread n has the pages 2n and 2n + 1. They are taken evenly from the text, but not its end, which tells most."""
    whole = [index for index in range(1, (count + 1) // 2) if 2 * index in text_pages and 2 * index + 1 in text_pages]
    return list(dict.fromkeys(whole[len(whole) * step // (SPREADS + 1)] for step in range(SPREADS) if whole))


def _sample(book: bytes, text_pages: range) -> bytes:
    """Only the pages' drawing is copied. Their links and tags would bring the rest of the book with them."""
    of_the_text = max(1, int(len(text_pages) * SAMPLE_SHARE))
    last = min(max(SAMPLE_PAGES, text_pages.start + 1), text_pages.start - 1 + of_the_text)
    with reprinting(book) as (pages, pdf):
        for page in pages[:last]:
            size = Rectangle(page.mediabox)
            place(page, pdf.add_blank_page(page_size=(size.width, size.height)), pdf, size)
        return saved(pdf)


def _jpeg(picture: Image.Image) -> bytes:
    picture.save(output := BytesIO(), "JPEG", quality=90, subsampling=0)
    return output.getvalue()
