"""In: the book as data. Out: the HTML edition."""
