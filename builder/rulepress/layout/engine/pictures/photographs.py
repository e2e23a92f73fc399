"""Takes the place of WeasyPrint's class of pictures, which compresses anew any JPEG that has camera data."""

from io import BytesIO
from typing import Any

import pydyf
from PIL import Image
from weasyprint.images import RasterImage

from rulepress.source.photographs import MOST_BYTES, is_turned, small_copy, upright
from rulepress.source.pictures import upright_size
from rulepress.source.profiles import in_srgb

PIXELS_A_BYTE = 2
"""A PDF holds a WebP unpacked. With more pixels than this for each byte allowed, it would be too large."""


class Photograph(RasterImage):  # type: ignore[misc]
    """A small copy keeps the size of its original, so the two are laid out alike."""

    def __init__(
        self, for_screen: bool, image: Any, id: str, data: bytes, path: Any, cache: Any, turn: Any, options: Any
    ) -> None:
        is_large = len(data) > MOST_BYTES or (
            image.format == "WEBP" and image.width * image.height > PIXELS_A_BYTE * MOST_BYTES
        )
        self.is_reduced, self._whole_size = False, None
        if turn == "from-image" and for_screen and is_large:
            self.is_reduced, self._whole_size = True, upright_size(image)
            image = Image.open(BytesIO(data := small_copy(data)))
        # A CMYK picture that stays whole keeps its inks for the printer.
        if image.mode != "CMYK" and (converted := in_srgb(image)):
            image = Image.open(BytesIO(data := converted))
        if turn == "from-image" and image.format in ("JPEG", "MPO"):
            if is_turned(image):
                image = Image.open(BytesIO(data := upright(data)))
            turn = "none"
        super().__init__(image, id, data, None, cache, turn, options)

    def get_intrinsic_size(self, resolution: float, font_size: float) -> Any:
        if not self._whole_size:
            return super().get_intrinsic_size(resolution, font_size)
        width, height = self._whole_size
        return width / resolution, height / resolution, width / height

    def get_x_object(self, interpolate: bool, dpi_ratio: float) -> Any:
        stream = super().get_x_object(interpolate, dpi_ratio)
        if not (self.is_reduced and self.mode == "RGBA"):
            return stream
        # Only the mask has to stay exact.
        with Image.open(BytesIO(self.image_data.data)) as image:
            image.convert("RGB").save(colours := BytesIO(), "JPEG", quality=65)
        del stream.extra["DecodeParms"]
        stream.extra["Filter"] = "/DCTDecode"
        return pydyf.Stream([colours.getvalue()], stream.extra)
