"""The keys for print on demand: `print`, `isbn`, `margins`, and a printer's own file."""

import math
import re
from typing import Annotated, ClassVar

from rulepress.diagnostics import fault
from rulepress.schema.lengths import Length, Size, length_of, size_of
from rulepress.schema.shapes import (
    SCALAR,
    SCALARS,
    Entries,
    Flag,
    Shape,
    Spec,
    WordList,
    Words,
    about,
    entries,
    one_of,
    text_of,
    texts_of,
    whole,
)
from rulepress.source.yaml import Map, Node

Pages = Annotated[int | None, whole(1, 10_000)]
ANY_SIZE = (math.inf, math.inf)


def isbn_digits(isbn: str) -> str:
    return re.sub(r"[^0-9]", "", isbn)


def _check_digit(twelve: str) -> str:
    return str(-sum(int(digit) * (3 if place % 2 else 1) for place, digit in enumerate(twelve)) % 10)


def _isbn(node: Node) -> str:
    typed = re.sub(r"(?i)^isbn(-13)?:? *", "", text_of(node))
    typed = re.sub(r"[-‐‑‒–— \xa0]+", "-", typed)
    if not re.fullmatch(r"97[89][0-9]{10}", typed.replace("-", "")):
        hint = "Give the one with 13 digits, which starts with 978 or 979."
        raise fault(f"`{node}` is not an ISBN", node.at, hint)
    digits = isbn_digits(typed)
    if digits[-1] != _check_digit(digits[:-1]):
        hint = f"Compare it with the one you were given. These first twelve digits end in {_check_digit(digits[:-1])}."
        raise fault(f"a digit of the ISBN `{node}` is wrong", node.at, hint)
    return typed


def _gutters(node: Node) -> tuple[tuple[int, float], ...]:
    if not isinstance(node, Map):
        return ((1, length_of(node)),)
    for pages in node:
        if not re.fullmatch(r"[0-9]{1,5}", pages):
            hint = "Write the page count from which each margin holds: `151: 1in`."
            raise fault(f"`{pages}` is not a number of pages", pages.at, hint)
    return tuple(sorted((int(pages), length_of(margin)) for pages, margin in node.items()))


def _multiples(node: Node) -> tuple[tuple[tuple[float, float], int], ...]:
    def count(typed: Node) -> int:
        if not re.fullmatch(r"[1-9][0-9]?", text_of(typed)):
            raise fault(f"`{typed}` is not a whole number from 1 to 99", typed.at, "Write it like `multiple: 4`.")
        return int(text_of(typed))

    if not isinstance(node, Map):
        return ((ANY_SIZE, count(node)),)
    return tuple(sorted((ANY_SIZE if size == "larger" else size_of(size), count(one)) for size, one in node.items()))


def _interior(node: Node) -> str:
    spellings = {"color": "color", "colour": "color", "grey": "grey", "gray": "grey"}
    if text_of(node).lower() not in spellings:
        raise fault(f"`interior` cannot be `{node}`", node.at, "Write `color`, or `grey` for black and white.")
    return spellings[text_of(node).lower()]


Isbn = Annotated[str | None, Shape(_isbn, SCALAR)]


class MarginsSpec(Spec):
    SHORT: ClassVar[str] = "all"

    all: Length = about("Every margin that is not given by itself.")
    inner: Length = about("Beside the spine.")
    outer: Length = about("Opposite the spine.")
    top: Length = about("Above the text. The running head stands in it.")
    bottom: Length = about("Below the text. The page number stands in it.")


class PrintRunSpec(Spec):
    """What may differ from one printer to the next."""

    interior: Annotated[str | None, Shape(_interior, {"enum": ["color", "colour", "grey", "gray"]})] = about(
        "`color`, or `grey` for a black-and-white book."
    )
    profile: Words = about("The printer's CMYK colour profile, an .icc file.")
    cover: Words = about("Your whole cover in one picture or PDF: back, spine and front, with bleed.")
    spine: Length = about("The width of the spine, as the printer's template gives it.")
    cover_size: Size = about("The width and height of the whole cover with its bleed, as the template gives them.")
    binding: Words = about("One of the printer's bindings, such as paperback or hardcover.")


class PrintSpec(PrintRunSpec):
    SHORT: ClassVar[str] = "for"

    for_: WordList = about("The printers: lulu, drivethrurpg, drivethrucards, or a file in printers/.", "for")
    per_printer: Entries[PrintRunSpec] = entries("Keys for one printer alone.")


class BindingSpec(Spec):
    least_pages: Pages = about("The thinnest book.")
    most_pages: Pages = about("The thickest book.")
    multiple: Annotated[
        tuple[tuple[tuple[float, float], int], ...] | None, Shape(_multiples, {"type": ["object", "integer"]})
    ] = about("Blank pages are added up to a multiple of this: one number, or one up to each size and for `larger`.")
    pages_per_inch: Pages = about("How many pages make an inch of spine. Without it there is no spine.")
    spine_extra: Length = about("What the cover itself adds to the spine.")
    hard: Flag = about("`yes` for a hardcover, whose spine and size only the printer's template gives.")


class PrinterFile(Spec):
    """printers/<id>.yaml: what one printer asks for."""

    name: Words = about("The printer's name, for the report.")
    sources: WordList = about("Where these figures come from.")
    makes: Annotated[str | None, one_of("books", "cards")] = about("`books` or `cards`.")
    color: Annotated[str | None, one_of("rgb", "cmyk")] = about("`rgb` for sRGB files, `cmyk` for PDF/X-1a.")
    condition: Words = about("The press's name in the ICC's registry, such as FOGRA39.")
    ink_limit: Annotated[int | None, whole(100, 400)] = about("The most ink on any spot, in per cent.")
    sizes: Annotated[
        tuple[tuple[float, float], ...] | None, Shape(lambda node: tuple(map(size_of, texts_of(node))), SCALARS)
    ] = about("The sizes that it cuts to. Without them, any.")
    bleed: Length = about("How far pages reach beyond the cut.")
    bleed_at_spine: Flag = about("`no` if pages bleed only on their three outer edges.")
    safe: Length = about("How far text keeps from the cut.")
    cover_safe: Length = about("The same for the cover.")
    gutter: Annotated[tuple[tuple[int, float], ...] | None, Shape(_gutters, {"type": ["object", "string"]})] = about(
        "How far text keeps from the spine: a length, or one for each page count from which it holds."
    )
    least_ppi: Annotated[int | None, whole(1, 2400)] = about("Coarser pictures are reported.")
    most_ppi: Annotated[int | None, whole(150, 2400)] = about("Finer pictures are scaled down.")
    last_page_blank: Flag = about("`yes` if the printer needs the last page for itself.")
    needs_template: Flag = about("`yes` if the spine must come from the printer's template.")
    spine_text_from: Pages = about("A thinner book has no text on its spine.")
    spine_safe: Length = about("How far the spine's text keeps from each fold.")
    barcode: Size = about("The room that is kept free on the back, beside the foot of the spine.")
    bindings: Entries[BindingSpec] = entries("Its bindings. A book gets the first that can hold it.")
