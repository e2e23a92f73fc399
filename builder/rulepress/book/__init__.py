"""In: an edition and its Markdown. Out: the book as data, with every reference resolved."""
