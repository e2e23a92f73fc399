"""In: the boxes of a unit's text. Out: its pages, made up as a typesetter would.

Each block is laid out once, in a galley of endless height (`galley`). Where columns and pages end is then a matter of
sums (`columns`, `planner`), and the laid-out boxes are cut (`cutting`) and moved to their places (`flow`).
"""
