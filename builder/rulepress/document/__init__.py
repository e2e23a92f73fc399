"""In: Markdown and a compiled game. Out: the book and the sheet as data, with every reference resolved."""
