"""In: two sets of rules. Out: how they differ, in a designer's terms."""
