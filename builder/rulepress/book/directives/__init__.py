"""In: a `::directive` line. Out: the data that a template prints in its place."""
