"""What a shop's page shows of a book: its cover, a few spreads, and a sample."""

import math
from collections.abc import Mapping
from io import BytesIO
from statistics import median

from pikepdf import Rectangle
from PIL import Image, ImageOps, ImageStat

from rulepress.pdf.files import saved
from rulepress.pdf.printing.imposition import place, reprinting
from rulepress.pdf.raster import page_picture

COVER_SIZES = {"itch": (630, 500), "drivethrurpg": (736, 953)}
"""In pixels, as each shop asks for them."""
COVER_WIDTH, SPREAD_WIDTH = 1500, 1920
SPREADS = 3
SHOWN_SHARE = 2 / 3
NEARLY_EMPTY = 0.25
"""Of a usual page."""
SAMPLE_PAGES = 10
SAMPLE_SHARE = 1 / 3
"""A short book gives no more of itself away than this."""
NEARLY_THE_SHAPE = 0.02
GROUND_LIGHT = 0.3
"""Of the cover's average colour."""


def store_files(book: bytes, spreads: bytes, page_words: Mapping[int, int]) -> dict[str, bytes]:
    """By the end of each file's name. `page_words` says how full each page of the chapters is."""
    usual = median(page_words.values() or [0])
    pages = {number: words for number, words in sorted(page_words.items()) if words >= usual * NEARLY_EMPTY}
    cover = page_picture(book, 0, COVER_WIDTH)
    files = {"cover.jpg": _jpeg(cover)}
    files |= {f"cover-{shop}.jpg": _jpeg(_fitted(cover, size)) for shop, size in COVER_SIZES.items()}
    for number, index in enumerate(_chosen_spreads(pages), 1):
        files[f"spread-{number}.jpg"] = _jpeg(page_picture(spreads, index, SPREAD_WIDTH))
    return files | {"sample.pdf": _sample(book, list(pages) or [1])}


def _fitted(cover: Image.Image, size: tuple[int, int]) -> Image.Image:
    """A cover of another shape stands whole on a dark ground, so that no word of its title is cut off."""
    if abs(cover.width / cover.height - size[0] / size[1]) < NEARLY_THE_SHAPE:
        return ImageOps.fit(cover, size, Image.Resampling.LANCZOS)
    ground = Image.new("RGB", size, tuple(round(level * GROUND_LIGHT) for level in ImageStat.Stat(cover).mean))
    whole = ImageOps.contain(cover, size, Image.Resampling.LANCZOS)
    ground.paste(whole, ((size[0] - whole.width) // 2, (size[1] - whole.height) // 2))
    return ground


def _chosen_spreads(pages: Mapping[int, int]) -> list[int]:
    """The fullest of each part of the text, but not of its end, which tells most. Spread n has the page 2n."""
    whole = [number // 2 for number in pages if number % 2 == 0 and number + 1 in pages]
    early = whole[: math.ceil(len(whole) * SHOWN_SHARE)]
    parts = (early[len(early) * step // SPREADS : len(early) * (step + 1) // SPREADS] for step in range(SPREADS))
    return [max(part, key=lambda index: min(pages[2 * index], pages[2 * index + 1])) for part in parts if part]


def _sample(book: bytes, pages: list[int]) -> bytes:
    """Only the pages' drawing is copied. Their links and tags would bring the rest of the book with them."""
    shared = pages[: int(len(pages) * SAMPLE_SHARE)]
    last = max((number for number in shared if number <= SAMPLE_PAGES), default=pages[0])
    with reprinting(book) as (originals, pdf):
        for page in originals[:last]:
            size = Rectangle(page.mediabox)
            place(page, pdf.add_blank_page(page_size=(size.width, size.height)), pdf, size)
        return saved(pdf)


def _jpeg(picture: Image.Image) -> bytes:
    picture.save(output := BytesIO(), "JPEG", quality=90, subsampling=0)
    return output.getvalue()
