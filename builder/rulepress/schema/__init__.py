"""In: YAML with positions. Out: the format's keys, validated, with overlays merged."""
