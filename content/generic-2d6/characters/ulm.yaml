name: Brother Ulm
genre: heroic-fantasy
values:
  concept: Monk on a break from his vow of silence
  catchphrase: I have been meaning to say this.
  strength: 14
  dexterity: 7
  constitution: 13
  intelligence: 10
  wisdom: 16
  charisma: 9
  health: 13
  gear: [Quarterstaff, Wheel of cheese]
