title: Coast
attributes:
  Boat: {roll: die(6), type: die, derived: no}
remove: [derived.coins]
