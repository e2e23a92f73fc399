"""In: laid-out pages. Out: a unit's PDF, parted from its furniture and ready to be joined."""
