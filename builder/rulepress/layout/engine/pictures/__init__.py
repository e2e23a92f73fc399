"""In: pictures on pages. Out: art drawn to the edges, lines along an outline, and copies for a screen."""
