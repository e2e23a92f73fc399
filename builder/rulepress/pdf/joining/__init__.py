"""In: small PDFs that do not know their place. Out: one book, with its page numbers, tags, outline and fonts."""
