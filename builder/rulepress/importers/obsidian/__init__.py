"""In: an Obsidian vault. Out: a draft."""
