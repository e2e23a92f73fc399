"""Makes the manual's pictures: the README's from the bundled games, and each how-to's from the files that it shows."""

import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageFilter

from rulepress.pdf.printing.imposition import page_count
from rulepress.pdf.raster import page_picture

DOCS = Path(__file__).resolve().parents[2] / "docs"
HEIGHT, GAP = 570, 24
GROUND, SHADOW = "#dfe1e3", "#8b8f94"
NAMED_BLOCK = re.compile(r"^```\w+ (\S+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^rulepress (.*)$", re.MULTILINE)

Pages = Sequence[tuple[str, Sequence[int]]]
"""Each a pattern for a PDF, with one page or two that face each other. A negative number counts from the end."""

THEME_STRIP: Pages = [("rulebook.pdf", [1]), ("rulebook.pdf", [4, 5]), ("*pregens.pdf", [1])]
GALLERY: dict[str, tuple[str, Pages]] = {
    "clean": ("five-attributes", THEME_STRIP),
    "fantasy": ("barrowlight", [("rulebook.pdf", [1]), ("rulebook.pdf", [14, 15]), ("spells.pdf", [1])]),
    "superhero": ("generic-2d6 -e superheroes", THEME_STRIP),
    "horror": ("generic-2d6 -e horror", THEME_STRIP),
    "sci-fi": ("salvage-rights", [("rulebook.pdf", [1]), ("rulebook.pdf", [4, 5]), ("pregens.pdf", [1])]),
    "utility": ("drowned-barrow", [("rulebook.pdf", [1]), ("rulebook.pdf", [4, 5]), ("rulebook.pdf", [6, 7])]),
}
HOW_TO: dict[str, Pages] = {
    "bestiary": [("rulebook.pdf", [1]), ("rulebook.pdf", [2])],
    "spell-cards": [("spells.pdf", [1]), ("spells.pdf", [2])],
    "playbook": [("breaker.pdf", [1])],
    "class-levels": [("rulebook.pdf", [-2]), ("pregens.pdf", [1])],
    "life-path": [("rulebook.pdf", [-3]), ("rulebook.pdf", [-2])],
    "own-artwork": [("blank.pdf", [1]), ("party.pdf", [1])],
    "chapter-opener": [("rulebook.pdf", [-1])],
    "adventure-spread": [("rulebook.pdf", [2, 3])],
    "pamphlet": [("salt-stair.pdf", [1]), ("salt-stair.pdf", [2])],
    "supplement": [("rulebook.pdf", [1]), ("rulebook.pdf", [2])],
    "corrected-printing": [("errata.pdf", [1]), ("rulebook.pdf", [-1])],
    "homebrewery": [("rulebook.pdf", [1]), ("rulebook.pdf", [-1])],
    "selling-in-print": [("*-lulu-cover.pdf", [1])],
}


def rulepress(command: str, folder: Path) -> None:
    words = [*command.split(), *(["--seed", "1"] if command.startswith("sheet") else [])]
    subprocess.run([sys.executable, "-m", "rulepress", *words], cwd=folder, check=True, stdout=subprocess.DEVNULL)


def spread(data: bytes, numbers: Sequence[int]) -> Image.Image:
    pages = [page_picture(data, number - 1 if number > 0 else page_count(data) + number, 1600) for number in numbers]
    pages = [
        page.resize((round(page.width * HEIGHT / page.height), HEIGHT), Image.Resampling.LANCZOS) for page in pages
    ]
    picture = Image.new("RGB", (sum(page.width + 1 for page in pages) - 1, HEIGHT), SHADOW)
    for index, page in enumerate(pages):
        picture.paste(page, (index * (pages[0].width + 1), 0))
    return picture


def save_strip(folder: Path, pages: Pages, path: Path) -> None:
    spreads = [spread(min(folder.rglob(pattern)).read_bytes(), numbers) for pattern, numbers in pages]
    lefts = [GAP + sum(one.width + GAP for one in spreads[:index]) for index in range(len(spreads) + 1)]
    picture = Image.new("RGB", (lefts[-1], HEIGHT + 2 * GAP), GROUND)
    for one, left in zip(spreads, lefts, strict=False):
        picture.paste(SHADOW, (left, GAP + 3, left + one.width, GAP + HEIGHT + 3))
    picture = picture.filter(ImageFilter.GaussianBlur(4))
    for one, left in zip(spreads, lefts, strict=False):
        picture.paste(one, (left, GAP))
    picture.save(path, quality=88)
    print(path)


def how_to(name: str, folder: Path) -> None:
    """Writes the page's files and runs its commands in order, as a reader would."""
    page = DOCS / "how-to" / f"{name}.md"
    text = page.read_text(encoding="utf-8")
    shutil.copytree(page.with_name("art"), folder / "art")
    for step in sorted([*NAMED_BLOCK.finditer(text), *COMMAND.finditer(text)], key=re.Match.start):
        if step.re is COMMAND:
            rulepress(step[1], folder)
        else:
            (folder / step[1]).parent.mkdir(parents=True, exist_ok=True)
            (folder / step[1]).write_text(step[2], encoding="utf-8")
    save_strip(folder, HOW_TO[name], page.with_suffix(".webp"))


def main(names: Sequence[str]) -> None:
    for name in names or [*GALLERY, *HOW_TO]:
        with TemporaryDirectory() as scratch:
            if name in HOW_TO:
                how_to(name, Path(scratch))
            else:
                game, pages = GALLERY[name]
                rulepress(f"build {game} --strict", Path(scratch))
                save_strip(Path(scratch), pages, DOCS / "gallery" / f"{name}.webp")


if __name__ == "__main__":
    main(sys.argv[1:])
