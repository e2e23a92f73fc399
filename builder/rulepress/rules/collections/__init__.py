"""In: a collection's merged keys. Out: its entries, for formulas, choices, lists and proofreading."""
