"""In: a collection's entries and a layout. Out: each entry as Markdown that knows its cells, and then as a tree."""
