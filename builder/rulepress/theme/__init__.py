"""In: an edition's look and data to print. Out: HTML, CSS and fonts."""
