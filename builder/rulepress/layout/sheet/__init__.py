"""In: rules and characters. Out: their sheets, as pages with a form, or as a PDF."""
