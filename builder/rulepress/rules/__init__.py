"""In: merged keys. Out: one frozen set of rules, its characters, its odds and its faults."""
