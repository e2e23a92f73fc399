"""Rulebooks, fillable character sheets and exact odds from one Markdown and YAML source."""
