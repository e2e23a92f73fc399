# Has the names that the manual's short examples use.
title: Manual
subtitle: A sample
version: "1.0"
pregens: 2
constants: {motto_bonus: 2, damage: 1d6}
functions:
  modifier(score): floor((score - 10) / 2)
rolls:
  check(bonus): 2d6 + bonus
  cast(magic, cost): 2d6 + floor(magic / 4) - cost
every_attribute: {roll: 3d6}
attributes: [Grit, Wits, Luck]
derived: {Carry: grit * 2}
tables:
  Weather:
    rows: [Rain, Sun]
