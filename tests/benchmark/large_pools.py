"""Rolls whose dice can fall in far too many ways to be listed."""

GAME = """
tables:
  knack:
    columns: [d6, Hit, Edge]
    rows: [[0, 0], [0, 1], [1, 0], [1, 0], [1, 1], [0, 2]]
  mastery:
    columns: [d8, Hit, Edge, Crown]
    rows: [[0, 0, 0], [1, 0, 0], [1, 0, 0], [2, 0, 0], [1, 1, 0], [0, 1, 0], [0, 2, 0], [1, 0, 1]]
  hazard:
    columns: [d6, Miss, Snag]
    rows: [[0, 0], [0, 0], [1, 0], [0, 1], [0, 1], [1, 1]]
  peril:
    columns: [d8, Miss, Snag, Skull]
    rows: [[0, 0, 0], [1, 0, 0], [2, 0, 0], [1, 1, 0], [0, 1, 0], [0, 1, 0], [0, 2, 0], [1, 0, 1]]
rolls:
  sets_of_ten:
    let: {dice: 10d10}
    roll: 100 * matches(dice) + matched(dice)
  extra_dice:
    let: {dice: "again(15d10, 10)"}
    roll: count(dice >= 8)
    outcomes: {Exceptional: roll >= 5, Success: roll >= 1, Botch: count(dice = 1) > 0, Failure: yes}
  pushed:
    let:
      base: reroll(6d6, [2, 3, 4, 5])
      skill: reroll(5d6, [1, 2, 3, 4, 5])
      gear: reroll(3d6, [2, 3, 4, 5])
    roll: 100 * count(pool(base, skill, gear) = 6) + 10 * count(base = 1) + count(gear = 1)
  symbols:
    let:
      faces: pool(2d(knack), 2d(mastery), 2d(hazard), 2d(peril))
    outcomes:
      Crowned: sum(faces.hit) > sum(faces.miss) and has(faces.crown, 1)
      Edge: sum(faces.hit) > sum(faces.miss) and sum(faces.edge) > sum(faces.snag)
      Success: sum(faces.hit) > sum(faces.miss)
      Disaster: has(faces.skull, 1)
      Failure: yes
  pairs: sets(pick(5, playing_cards).rank)
  too_many:
    let: {dice: 30d20}
    roll: matches(without(dice, matched(dice)))
"""
EXACT = {
    "sets_of_ten": "Sets in 10d10",
    "extra_dice": "15d10 with extra dice and botches",
    "pushed": "A pushed pool of 6 + 5 + 3 dice",
    "symbols": "Eight symbol dice of four kinds",
    "pairs": "Pairs in five playing cards",
}
