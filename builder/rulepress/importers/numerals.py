"""Numbers as lists and variables spell them."""

ROMAN = (
    *((1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l"), (40, "xl")),
    *((10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")),
)
LARGEST_ROMAN = 3999


def roman(number: int) -> str:
    """In small letters, or in figures if there is no such numeral."""
    if not 0 < number <= LARGEST_ROMAN:
        return str(number)
    text = ""
    for worth, letters in ROMAN:
        count, number = divmod(number, worth)
        text += letters * count
    return text
