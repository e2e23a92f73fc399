title: Magic
description: Spells made up on the spot and paid for out of the caster's own score.

constants:
  trivial_cost: 2
  basic_cost: 4
  major_cost: 6
  magic_recovery: 1d3

attributes:
  Magic:
    description: Power and fuel for spells
    track: true
    min: 0

tables:
  spells:
    title: What spells cost
    columns: [Spell, Cost, What it can do]
    rows:
      Trivial: ["{{ trivial_cost }}", "Make a moment's light, throw a voice, hide an object for a while"]
      Basic: ["{{ basic_cost }}", Whatever a skilled person could do with the right equipment]
      Major: ["{{ major_cost }}", "Bring down a wall, or something just as drastic"]

rolls:
  cast(magic, cost):
    label: Casting
    roll: check(modifier(magic - cost))     # pay first, then roll on what is left
    outcomes: outcome

sheet:
  sections:
    Spells:
      text: Trivial {{ trivial_cost }}, basic {{ basic_cost }}, major {{ major_cost }}. Pay first, then roll on what is left.
