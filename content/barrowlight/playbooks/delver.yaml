title: Delver
description: Knows how barrows are built, and how they come apart.
constants:
  heaviest: 2
  class_skills: '["Climb", "Sneak", "Tinker", "Search"]'
every_attribute:
  best_first: [Grace]
tables:
  levels:
    title: The Delver's levels
    columns: [Level, HP, Attack, Training, Ambush]
    rows:
      1: [7, +1, +3, 1d6]
      2: [11, +1, +3, 1d6]
      3: [15, +2, +4, 2d6]
      4: [19, +3, +4, 2d6]
      5: [23, +3, +5, 3d6]
      6: [27, +4, +5, 3d6]
derived:
  Ambush: levels(level).ambush
choices:
  Gifts:
    given: [From the dark, Quick hands]
    from:
      From the dark: {text: "Add your Ambush dice to the damage when a foe has not seen you."}
      Quick hands: {text: "Once in each room, search or pick a lock without spending a turn."}
sheet:
  sections:
    Gifts: [gifts, ambush]
