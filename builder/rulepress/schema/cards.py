"""The keys of a deck of cards."""

from typing import Annotated

from rulepress.diagnostics import RulepressError, fault
from rulepress.formula.values import NO, YES
from rulepress.schema.lengths import size_of
from rulepress.schema.shapes import SCALAR, Shape, Spec, WordList, Words, about, text_of
from rulepress.source.yaml import Node, Text

INCH = 25.4
CARD_SIZES = {
    "poker": (2.5 * INCH, 3.5 * INCH),
    "bridge": (2.25 * INCH, 3.5 * INCH),
    "tarot": (2.75 * INCH, 4.75 * INCH),
    "mini": (1.75 * INCH, 2.5 * INCH),
    "index": (5 * INCH, 3 * INCH),
}
SMALLEST_CARD = 38
LARGEST_CARD = (197, 266)
"""In millimetres: what fits both on Letter and on A4, inside a home printer's margins."""


def _size(node: Node) -> tuple[float, float]:
    if size := CARD_SIZES.get(text_of(node).lower()):
        return size
    try:
        size = size_of(node)
    except RulepressError:
        hint = f"Write {', '.join(CARD_SIZES)}, or a width and height with a unit, such as 63mm x 88mm."
        raise fault(f"`{node}` is not a size of card", node.at, hint) from None
    if not SMALLEST_CARD <= min(size) <= LARGEST_CARD[0] or max(size) > LARGEST_CARD[1]:
        hint = f"A card may be from {SMALLEST_CARD} mm square to {LARGEST_CARD[0]} × {LARGEST_CARD[1]} mm."
        raise fault(f"a card of {size[0]:g} × {size[1]:g} mm cannot be laid out", node.at, hint)
    return size


def _back(node: Node) -> Text | bool:
    word = text_of(node).lower()
    return word in YES if word in (*YES, *NO) else text_of(node)


_SIZE_SCHEMA = {"anyOf": [{"enum": list(CARD_SIZES)}, {"type": "string"}]}


class DeckSpec(Spec):
    """A card for each entry of a collection."""

    SHORT = "collection"

    label: Words = about("The deck's name as printed; its key unless given.")
    collection: Words = about("The collection whose entries become cards; the one of the deck's name unless given.")
    where: Words = about("Only the entries that meet this condition, such as `level <= 1`.")
    base: Words = about("In a supplement, `yes` makes cards of the base's entries too, and not only of its own.")
    sort: WordList = about("The fields that put the cards in order.")
    size: Annotated[tuple[float, float] | None, Shape(_size, _SIZE_SCHEMA)] = about(
        "poker, bridge, tarot, mini, index, or a width and height such as 63mm x 88mm."
    )
    figures: WordList = about("The fields that stand in fixed places under the title.")
    badge: Words = about("A short field that stands beside the title, such as a level.")
    layout: Words = about("Markdown with formulas for the face of each card, or a file of it.")
    copies: Words = about("How many of each card: a number, or a formula of the entry's fields.")
    back: Annotated[Text | bool | None, Shape(_back, SCALAR)] = about(
        "A picture for the backs, or `yes` for the theme's."
    )
    genre: Words = about("The genre whose rules have the collection.")
    playbook: Words = about("The playbook whose rules have the collection, or add to it.")
    kind: Words = about("The kind whose rules have the collection, or add to it.")
    with_: WordList = about("The options whose rules add to the collection.", "with")
