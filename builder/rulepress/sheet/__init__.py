"""In: compiled rules. Out: a character sheet as sections of fields, and how they are packed onto pages."""
