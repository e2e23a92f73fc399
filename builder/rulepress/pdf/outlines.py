"""Where a page that has no paper is opaque."""

from contextlib import closing

import pypdfium2

FAINTEST = 24
"""Of 255. What is more transparent than this counts as clear."""


def opaque_rows(data: bytes, count: int) -> list[tuple[float, float] | None]:
    """For each of so many rows of the first page: where its marks begin and end, as shares of the width."""
    with closing(pypdfium2.PdfDocument(data)) as pdf:
        alpha = pdf[0].render(fill_color=(0, 0, 0, 0)).to_pil().getchannel("A")
    marks = alpha.point([0 if level < FAINTEST else 255 for level in range(256)])
    width, height = marks.size
    boxes = [
        marks.crop((0, height * row // count, width, height * (row + 1) // count + 1)).getbbox() for row in range(count)
    ]
    return [(box[0] / width, box[2] / width) if box else None for box in boxes]
