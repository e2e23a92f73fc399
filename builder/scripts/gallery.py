"""Makes the README's pictures: a cover, a spread and a sheet in each theme."""

import sys
from pathlib import Path

from PIL import Image, ImageFilter

from rulepress.diagnostics import Report, describe
from rulepress.game.game import load_game
from rulepress.outputs.kinds.rulebook import RulebookOutput
from rulepress.outputs.kinds.sheet import SheetOutput
from rulepress.outputs.orders import Order, Setup, fulfil
from rulepress.pdf.raster import page_picture
from rulepress.source.files import GAMES

PICTURES = Path(__file__).resolve().parents[2] / "docs" / "gallery"
PAGE_WIDTH, GAP = 440, 24
LEFT_PAGE = 4
GROUND, SHADOW = "#dfe1e3", "#8b8f94"


def made(order: Order) -> bytes:
    result = fulfil(order)
    return result.data or sys.exit(describe(result.problems))


def strip(book: Order, sheet: Order) -> Image.Image:
    data = made(book)
    pages = [page_picture(data, number - 1, 2 * PAGE_WIDTH) for number in (1, LEFT_PAGE, LEFT_PAGE + 1)]
    pages = [page.reduce(2) for page in (*pages, page_picture(made(sheet), 0, 2 * PAGE_WIDTH))]
    lefts = [GAP, 2 * GAP + PAGE_WIDTH, 2 * GAP + 2 * PAGE_WIDTH + 1, 3 * GAP + 3 * PAGE_WIDTH]
    picture = Image.new("RGB", (4 * (GAP + PAGE_WIDTH), pages[0].height + 2 * GAP), GROUND)
    for page, left in zip(pages, lefts, strict=True):
        picture.paste(SHADOW, (left, GAP + 3, left + page.width, GAP + page.height + 3))
    picture = picture.filter(ImageFilter.GaussianBlur(4))
    for page, left in zip(pages, lefts, strict=True):
        picture.paste(page, (left, GAP))
    return picture


def main() -> None:
    """Each theme is shown on the first bundled edition that wears it, and whose sheet does too."""
    shown: set[str] = set()
    PICTURES.mkdir(exist_ok=True)
    for name in sorted(folder.name for folder in GAMES.iterdir()):
        game = load_game(name, Report())
        for edition in map(game.edition, game.editions):
            if (theme := edition.book.theme) not in shown and len(edition.genres) < 2:
                shown.add(theme)
                setup = Setup(name, edition.id)
                sheet = SheetOutput(setup, genre=next(iter(edition.genres), None), pregens=1)
                strip(RulebookOutput(setup), sheet).save(PICTURES / f"{theme}.webp", quality=88)
                print(PICTURES / f"{theme}.webp")


if __name__ == "__main__":
    main()
