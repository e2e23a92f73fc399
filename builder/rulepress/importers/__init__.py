"""In: a document of the Homebrewery, GM Binder, Obsidian or Word. Out: the files of a game in our own Markdown."""
