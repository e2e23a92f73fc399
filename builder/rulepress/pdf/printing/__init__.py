"""In: a finished book. Out: its pages imposed, or made ready for a printer and checked."""
