name: Nell Garrity
genre: horror
values:
  concept: School bus driver who is one child short
  catchphrase: Nobody misses my bus.
  strength: 8
  awareness: 15
  lore: 9
  physical_constitution: 12
  mental_constitution: 13
  physical_health: 10
  mental_health: 12
  gear: [Flashlight, Passenger list]
