name: Brickhouse
genre: superheroes
values:
  concept: Building inspector, partly building
  catchphrase: This is not up to code.
  strength: 17
  stamina: 14
  agility: 7
  fighting: 9
  intelligence: 10
  awareness: 11
  presence: 13
  physical_health: 13
  mental_health: 11
  gear: [Hard hat, Clipboard]
