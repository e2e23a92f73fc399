"""In: the keys of a deck, and its collection. Out: the cards as data."""
