"""In: a game that is being edited. Out: its real pages in a browser, renewed on each save."""
