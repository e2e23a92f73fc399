"""Rows: the one type for a table, a choice's list and a collection, and the one reader of their cells."""
