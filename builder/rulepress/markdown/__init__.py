"""In: Markdown text. Out: a tree of safe HTML. It knows no rules."""
