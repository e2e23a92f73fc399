"""In: formula text. Out: a tree with every name resolved, and its likely slips."""
