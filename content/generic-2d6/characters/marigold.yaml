name: Marigold Fenn
genre: heroic-fantasy
values:
  concept: Chimney sweep with ambitions
  catchphrase: Everything is lighter than it looks.
  strength: 8
  dexterity: 15
  constitution: 10
  intelligence: 12
  wisdom: 9
  charisma: 13
  health: 10
  gear: [Thin knife, Rope and hook]
