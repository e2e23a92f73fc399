title: Omens
