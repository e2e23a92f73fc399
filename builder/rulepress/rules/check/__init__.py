"""In: compiled rules. Out: their gaps, overlaps and likely mistakes."""
