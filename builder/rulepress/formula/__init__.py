"""In: formula text. Out: a tree, and from it a value, a roll, exact odds, JavaScript or text for the page."""
