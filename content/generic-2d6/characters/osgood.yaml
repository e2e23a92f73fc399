name: Doctor Osgood
genre: horror
values:
  concept: Local historian with a gap in his childhood
  catchphrase: It's all in the archives.
  strength: 10
  awareness: 11
  lore: 16
  physical_constitution: 10
  mental_constitution: 9
  physical_health: 11
  mental_health: 13
  gear: [Old yearbook, Matches]
