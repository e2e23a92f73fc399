format: 1
title: Dice House
constants: {birth: 3d6}
attributes:
  Might: max(birth)
  Wit: min(birth)
tables:
  rune:
    columns: [d4, Hit, Edge]
    rows: [[0, 0], [1, 0], [1, 1], [0, 2]]
  finds:
    roll: d4
    rows: {1-2: Coins, 3: Gem, 4: {table: finds, times: 2}}
  omens:
    roll: d6
    rows: {1-3: Crow, 4-5: Toad, 6: Comet}
functions:
  spread(size):
    text: the spread of {{ size }}d6
    let: {dice: (size)d6}
    formula: max(dice) - min(dice)
rolls:
  action(rating):
    text: "{{ rating }}d6, and read the highest"
    let:
      dice: again(reroll((rating)d6, [1]), 6)
      sets: matches(dice)
    roll: highest(pool(dice, d4), 2)
    outcomes:
      Critical: {when: count(dice = 6) >= 2, label: Triumph, text: Two sixes, description: All goes well.}
      Success: roll >= 9
      Failure: yes
derived:
  First try: action(2).outcome
  Spread: spread(3)
  Runes: sum(3d(rune).hit)
  Find: finds()
  Signs: pick(2, omens)
  Hand: pick(2, playing_cards)
  Trump: pick(1, tarot)
  Third sign: default(item(signs, 3), "None")
