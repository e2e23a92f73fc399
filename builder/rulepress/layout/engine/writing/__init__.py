"""In: laid-out pages. Out: a unit's PDF, parted from its decorations and ready to be joined."""
