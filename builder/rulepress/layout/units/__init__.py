"""In: orders for the units of a book. Out: each unit laid out once, here or by a worker."""
