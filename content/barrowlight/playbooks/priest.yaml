title: Priest
description: Has buried a great many people, and keeps in touch.
constants:
  heaviest: 2
  class_skills: '["Parley", "Physic"]'
every_attribute:
  best_first: [Heart]
tables:
  levels:
    title: The Priest's levels
    columns: [Level, HP, Attack, Training, Spells, Circle]
    rows:
      1: [7, +1, +2, 2, 1]
      2: [11, +1, +2, 3, 1]
      3: [15, +2, +3, 4, 2]
      4: [19, +2, +3, 5, 2]
      5: [23, +3, +3, 6, 2]
      6: [27, +3, +4, 7, 3]
choices:
  Gifts:
    given: [Old courtesies, Rebuke]
    from:
      Old courtesies: {text: "When you speak first, roll the welcome twice and keep the better."}
      Rebuke: {text: "Once a fight, make the dead of your level or lower check morale."}
  Known spells:
    collection: spells
    where: has(classes, "Priest") and circle <= levels(level).circle
    pick: levels(level).spells
    slots: 8
sheet:
  sections:
    Gifts: [gifts, known_spells]
