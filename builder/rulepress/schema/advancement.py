"""The keys under `advancement`."""

from typing import Annotated, ClassVar

from rulepress.schema.shapes import ById, Entries, Spec, Words, WordsOrList, about, entries


class GainSpec(Spec):
    SHORT = "add"
    RIVALS: ClassVar[tuple[str, ...]] = ("add", "pick", "points")

    add: WordsOrList = about("Added to the value, or to the list. Dice are rolled once, and the result is kept.")
    pick: Words = about("For a choice: how many more, by its own rules as things then stand.")
    points: Words = about("More to spend on a budget, on a choice with prices, or on `attributes`.")
    max: Words = about("The most that this may raise a value to, in place of its own `max`.")
    text: Words = about("How the class table prints this gain.")


class RewardSpec(GainSpec):
    RIVALS = (*GainSpec.RIVALS, "one_of")

    one_of: Entries[GainSpec] = entries("Several gains, of which the player takes one. Its key is only a name.")


class AdvancementSpec(Spec):
    CORE = ("each", "at", "while")

    each: Entries[RewardSpec] = entries("What every advance brings, by the value that it changes.")
    at: Annotated[dict[str, Entries[RewardSpec]], ById(ranges=True)] = entries(
        "What certain levels bring, under keys such as `3`, `4, 8` or `5-10`."
    )
    while_: Words = about("Makes this a life path: a new character advances for as long as this holds.", "while")
