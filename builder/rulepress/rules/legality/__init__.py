"""Whether a character keeps the rules by which characters are made and advance."""
