"""In: a finished file, and a printer's figures. Out: what that printer would object to.

Nothing here imports the code that makes the files, so that a fault in that code cannot hide itself.
"""
