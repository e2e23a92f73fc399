name: Dragonfly
genre: superheroes
values:
  concept: Winged window cleaner, four inches tall
  catchphrase: Sweat the small stuff!
  strength: 8
  stamina: 10
  agility: 15
  fighting: 11
  intelligence: 12
  awareness: 13
  presence: 9
  physical_health: 10
  mental_health: 12
  gear: [Goggles, Squeegee]
