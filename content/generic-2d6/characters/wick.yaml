name: Wick
genre: science-fiction
values:
  concept: Stowaway promoted to chief engineer
  catchphrase: Everything opens eventually.
  body_strength: 8
  body_agility: 12
  knowledge_technical: 15
  knowledge_galaxy: 9
  awareness: 13
  charisma: 10
  physical_health: 10
  mental_health: 12
  gear: [Data cable, Multitool]
