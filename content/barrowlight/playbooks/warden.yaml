title: Warden
description: Stands between the candle and the dark.
constants:
  heaviest: 3                   # the greatest heft of weapon or armor
  class_skills: '["Climb", "Force"]'
every_attribute:
  best_first: [Might]
tables:
  levels:
    title: The Warden's levels
    columns: [Level, HP, Attack, Training, Blows]
    rows:
      1: [9, +2, +2, 1]
      2: [14, +3, +2, 1]
      3: [19, +4, +2, 1]
      4: [24, +5, +3, 2]
      5: [29, +6, +3, 2]
      6: [34, +7, +3, 2]
derived:
  Blows: levels(level).blows
choices:
  Gifts:
    given: [Bulwark, Challenge]
    from:
      Bulwark: {text: "Once a round, take a blow that was meant for a friend beside you."}
      Challenge: {text: "Name yourself to one of the dead. It fights only you, for as long as only you fight it."}
sheet:
  sections:
    Gifts: [gifts, blows]
