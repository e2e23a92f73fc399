"""The places in a book, and what leads to them: links, the contents and the index."""
