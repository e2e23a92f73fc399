"""In: a `::directive` line. Out: the data that templates print in its place, or the sheets to lay out there."""
