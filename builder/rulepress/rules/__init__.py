"""In: YAML with positions. Out: a validated, frozen game, its characters and the faults in its rules."""
