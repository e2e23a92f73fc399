title: Healers
description: A daily roll that gets a friend back on their feet.

constants:
  healing_divisor: 4
  least_healing: 1

attributes:
  Healing:
    description: Patching people up

functions:
  healing_dice(): 2d6
  restored(total): max(least_healing, floor(total / healing_divisor))

tables:
  healing_amounts:
    title: What a healer restores
    over: {total: 0-19}
    columns:
      Health regained: restored(total)

rolls:
  heal(bonus):
    label: Health restored
    roll: restored(healing_dice() + bonus)
