"""In: an edition now, and a record of what it printed before. Out: what has changed, in a reader's terms."""
