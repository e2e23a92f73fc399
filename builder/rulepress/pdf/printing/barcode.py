"""An ISBN as the bars of an EAN-13 code."""

import re

from rulepress.schema.printing import isbn_digits

ODD = ("0001101", "0011001", "0010011", "0111101", "0100011", "0110001", "0101111", "0111011", "0110111", "0001011")
PARITIES_OF_NINE = "OEEOEO"
"""The first digit has no bars of its own, and shows in the pattern of the next six. An ISBN's is always 9."""


def bars(isbn: str) -> list[tuple[int, int]]:
    """Where each bar starts and how wide it is, of 95 parts."""
    odd = [ODD[int(digit)] for digit in isbn_digits(isbn)[1:]]
    right = [code.translate(str.maketrans("01", "10")) for code in odd]
    left = [odd[place] if parity == "O" else right[place][::-1] for place, parity in enumerate(PARITIES_OF_NINE)]
    stripes = "".join(["101", *left, "01010", *right[6:], "101"])
    return [(bar.start(), len(bar[0])) for bar in re.finditer("1+", stripes)]
