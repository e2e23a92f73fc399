"""In: merged keys. Out: one frozen set of rules, with every name resolved."""
