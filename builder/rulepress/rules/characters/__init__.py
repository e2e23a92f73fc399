"""In: rules, a seed and the values that are given. Out: characters."""
