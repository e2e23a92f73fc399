name: Bosun Adair
genre: science-fiction
values:
  concept: Old spacer, barred from all the best ports
  catchphrase: I know a guy here.
  body_strength: 14
  body_agility: 10
  knowledge_technical: 8
  knowledge_galaxy: 16
  awareness: 11
  charisma: 9
  physical_health: 13
  mental_health: 11
  gear: [Pressure suit, Unpaid fines]
