"""Colours for the press. One table serves pictures and flat colours alike, so that they meet without a seam."""

from array import array
from io import BytesIO
from itertools import chain, product

from pikepdf import Array, Name, Object
from PIL import Image, ImageCms, ImageFilter, ImageMath

MODES = {1: "L", 3: "RGB", 4: "CMYK"}
SPACES = {"L": Name.DeviceGray, "RGB": Name.DeviceRGB, "CMYK": Name.DeviceCMYK}
STEPS = 33
"""Along each side of the table."""
ROUNDING = 1
"""Per cent of ink that is left for rounding four channels to bytes."""
BLACK_BELOW, GREY_BLACK_BELOW = 0.25, 0.4
RICH_BLACK = (0.6, 0.4, 0.4)
# Cyan, magenta and yellow for the screen's red, green and blue, and for the colours opposite them. Over 1, an
# ink is solid before the colour is pure.
PRIMARY_INKS = ((0, 1.15, 1), (0.75, 0, 1.3), (1.15, 1, 0))
SECONDARY_INKS = ((0.58, 0, 0.14), (0.25, 1, 0), (0, 0, 1.1))


def channels_of(space: Object) -> int:
    """1, 3 or 4 for a colour space that is as good as grey, RGB or CMYK, and 0 for any other."""
    if isinstance(space, Array) and space[0] == Name.ICCBased:
        return int(space[1].N)
    name = str(space[0] if isinstance(space, Array) else space)
    return {"/DeviceGray": 1, "/CalGray": 1, "/DeviceRGB": 3, "/CalRGB": 3, "/DeviceCMYK": 4}.get(name, 0)


def lab_as_rgb(lightness: float, a: float, b: float) -> tuple[float, ...]:
    bands = [Image.new("L", (1, 1), max(0, min(255, round(value)))) for value in (lightness * 2.55, a + 128, b + 128)]
    return tuple(byte / 255 for byte in Image.merge("LAB", bands).convert("RGB").tobytes())


def as_pixels(colours: list[tuple[float, ...]]) -> Image.Image:
    values = array("f", chain.from_iterable(colours))
    levels = Image.frombytes("F", (len(values), 1), values.tobytes()).point(lambda value: value * 255 + 0.5)
    return Image.frombytes(MODES[len(colours[0])], (len(colours), 1), levels.convert("L").tobytes())


def most_ink(picture: Image.Image) -> float:
    bands = dict(zip("cmyk", picture.split(), strict=True))
    total = ImageMath.lambda_eval(lambda ink: ink["c"] + ink["m"] + ink["y"] + ink["k"], **bands)
    return float(total.getextrema()[1] / 2.55)


def limited(picture: Image.Image, limit: float) -> Image.Image:
    """Takes cyan, magenta and yellow away in proportion wherever all four come to more than the limit."""
    if most_ink(picture) <= limit:
        return picture
    *colours, black = picture.split()
    total = ImageMath.lambda_eval(lambda ink: ink["c"] + ink["m"] + ink["y"], **dict(zip("cmy", colours, strict=True)))
    room = ImageMath.lambda_eval(lambda ink: ink["min"](int(limit * 2.55) - ink["k"], ink["all"]), k=black, all=total)
    reduced = [
        ImageMath.lambda_eval(lambda ink: ink["one"] * ink["room"] / ink["all"], one=band, room=room, all=total)
        for band in colours
    ]
    return Image.merge("CMYK", [*(band.convert("L") for band in reduced), black])


class Inks:
    """Leaves colours as they are, for a printer who takes sRGB."""

    limit: float | None = None
    """In per cent."""

    def __init__(self) -> None:
        self._colours: dict[tuple[float, ...], tuple[float, ...]] = {}

    def keeps(self, mode: str) -> bool:
        return mode != "CMYK"

    def picture(self, picture: Image.Image, spare: float = 0) -> Image.Image:
        """`spare` is ink to leave unused below the limit."""
        return picture if self.keeps(picture.mode) else picture.convert("RGB")

    def colour(self, colour: tuple[float, ...]) -> tuple[float, ...]:
        if self.keeps(MODES[len(colour)]):
            return colour
        if colour not in self._colours:
            self._colours[colour] = tuple(byte / 255 for byte in self.picture(as_pixels([colour])).tobytes())
        return self._colours[colour]

    def fine_colour(self, colour: tuple[float, ...]) -> tuple[float, ...] | None:
        """What small text and thin rules get instead, if anything."""
        return None


def _lightness(colour: tuple[float, ...]) -> float:
    return 0.299 * colour[0] + 0.587 * colour[1] + 0.114 * colour[2]


def _grey_tone(level: int) -> int:
    """A tinted page would print as specks, so it turns white, and the pale tints of boxes darken to stay in sight."""
    ink = 255 - level
    if ink <= 6:
        return 255
    return 255 - min((ink - 6) * 5 // 2, max(ink, 16 + ink * 3 // 4))


class GreyInks(Inks):
    def keeps(self, mode: str) -> bool:
        return False

    def picture(self, picture: Image.Image, spare: float = 0) -> Image.Image:
        return picture.convert("L").point(_grey_tone)

    def fine_colour(self, colour: tuple[float, ...]) -> tuple[float, ...] | None:
        return (0,) if self.colour(colour)[0] < GREY_BLACK_BELOW else None


def _plain_cmyk(*colour: float) -> tuple[float, ...]:
    """Black for the darkness, and for the hue a mix of the two pure colours on either side of it."""
    weakest, middle, strongest = sorted(range(3), key=colour.__getitem__)
    dark, depth = 1 - colour[strongest], 1 / max(colour[strongest], 0.1)
    primary, secondary = colour[strongest] - colour[middle], colour[middle] - colour[weakest]
    inks = zip(PRIMARY_INKS[strongest], SECONDARY_INKS[weakest], RICH_BLACK, strict=True)
    return *((one * primary + other * secondary) * depth + rich * dark**2 for one, other, rich in inks), dark**1.35


class ProcessInks(Inks):
    """CMYK, by an ICC profile or else by a plain formula."""

    limit: float

    def __init__(self, limit: float, profile: bytes | None = None) -> None:
        super().__init__()
        self.limit = limit
        levels = [step / (STEPS - 1) for step in range(STEPS)]
        corners = [(red, green, blue) for blue, green, red in product(levels, repeat=3)]
        if profile:
            transform = ImageCms.buildTransform(
                ImageCms.createProfile("sRGB"),
                ImageCms.ImageCmsProfile(BytesIO(profile)),
                "RGB",
                "CMYK",
                ImageCms.Intent.RELATIVE_COLORIMETRIC,
                ImageCms.Flags.BLACKPOINTCOMPENSATION,
            )
            self._corners = transform.apply(as_pixels(list(corners)))
        else:
            self._corners = as_pixels([_plain_cmyk(*corner) for corner in corners])
        self._tables: dict[float, ImageFilter.Color3DLUT] = {}

    def keeps(self, mode: str) -> bool:
        return mode == "L"

    def picture(self, picture: Image.Image, spare: float = 0) -> Image.Image:
        if picture.mode != "RGB":
            return picture if self.keeps(picture.mode) else limited(picture, self.limit - spare - ROUNDING)
        if spare not in self._tables:
            # What lies between corners that keep the limit keeps it too.
            table = [byte / 255 for byte in limited(self._corners, self.limit - spare - ROUNDING).tobytes()]
            self._tables[spare] = ImageFilter.Color3DLUT(STEPS, table, channels=4, target_mode="CMYK")
        return picture.filter(self._tables[spare])

    def fine_colour(self, colour: tuple[float, ...]) -> tuple[float, ...] | None:
        """Black ink alone for what is nearly neutral, since four inks never fall exactly on one another."""
        if len(colour) == 4:
            return (0, 0, 0, 1) if colour[3] > 0.9 else None
        rgb = colour if len(colour) == 3 else colour * 3
        lightness, hue = _lightness(rgb), max(rgb) - min(rgb)
        if hue > (0.13 if lightness < 0.6 else 0.04):
            return None
        return 0, 0, 0, 1 if lightness < BLACK_BELOW else round(min(1, (1 - lightness) * 1.15), 3)
