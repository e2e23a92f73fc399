"""In: laid-out pages. Out: what lies on them, and what is lost or astray."""
