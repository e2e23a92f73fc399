"""In: the inline boxes of a paragraph. Out: its lines, broken so that they are even as a whole.

Each word is measured once (`words`), the breaks are a matter of sums (`breaks`), and the lines are then built as
WeasyPrint would build them (`lines`). What this does not suit is left to WeasyPrint.
"""
