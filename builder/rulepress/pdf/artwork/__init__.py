"""In: a designer's own drawing of a sheet. Out: its pages' sizes, and a PDF's drawing with nothing else of the file."""
