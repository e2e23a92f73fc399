title: Witch
description: Borrows from the flame, and means to pay it back.
constants:
  heaviest: 1
  class_skills: '["Lore", "Search"]'
every_attribute:
  best_first: [Wits]
tables:
  levels:
    title: The Witch's levels
    columns: [Level, HP, Attack, Training, Spells, Circle]
    rows:
      1: [5, 0, +2, 3, 1]
      2: [8, 0, +2, 4, 1]
      3: [11, +1, +3, 5, 2]
      4: [14, +1, +3, 6, 2]
      5: [17, +2, +4, 7, 3]
      6: [20, +2, +4, 8, 3]
choices:
  Gifts:
    given: [Familiar, Second sight]
    from:
      Familiar: {text: "A toad, crow or hare scouts for you, and the dead ignore it."}
      Second sight: {text: "Look through the flame to see what is cursed or enchanted."}
  Known spells:
    collection: spells
    where: has(classes, "Witch") and circle <= levels(level).circle
    pick: levels(level).spells
    slots: 8
sheet:
  sections:
    Gifts: [gifts, known_spells]
