"""Files in; text and YAML values that know their positions out."""
