"""A picture that a collection's field names."""

import pypdfium2
import pytest

from books import build_book, picture


def test_an_entrys_picture_takes_at_most_a_quarter_of_the_page(make_game):
    game = make_game("paper: a5\ncollections: {Relics: {entries: {Bell: {picture: bell.png, text: It rings.}}}}")
    (game / "bell.png").write_bytes(picture((900, 900)))
    (game / "relics.md").write_text("# Relics\n\n::entries relics\n")
    with pypdfium2.PdfDocument(build_book(game)) as pdf:
        images = [one for page in pdf for one in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])]
        ((left, bottom, right, top),) = (image.get_bounds() for image in images)
        assert pdf[0].get_height() / 8 < top - bottom < pdf[0].get_height() / 4
        assert right - left == pytest.approx(top - bottom, abs=1)
