"""Formula text in; one tree out, which is evaluated, rolled, counted for exact odds, shown and compiled to JavaScript."""
