# The rules. Write each one once, here: the book, its odds and the sheet all follow.
format: 1
title: My Game
subtitle: A short game of long odds
authors: [Your Name]
version: 0.1
paper: a5                       # or letter, a4, half-letter, 6x9
theme: clean                    # or fantasy, superhero, horror, sci-fi

# Numbers with names. A chapter prints this one as {{ help_bonus }}.
constants:
  help_bonus: 1

# How each attribute gets its score, and what follows from that score.
every_attribute:
  roll: 3d6
  derived:
    Bonus: floor((score - 9) / 3)

attributes:
  Brawn:
    description: Lifting, hitting and holding on
  Wits:
    description: Noticing, knowing and fixing
  Charm:
    description: Asking, bluffing and leading

# Worked out from other values, by the fillable sheet too.
derived:
  Stamina:
    formula: 6 + brawn_bonus
    track: true                 # spent in play, so the sheet shows full and current

# Lists that pre-rolled characters are dealt from.
choices:
  Name: [Ada Quill, Bram Tolley, Cleo Marsh, Dov Arkwright, Esme Lark, Finn Okoro]
  Calling: [Courier, Ferry pilot, Locksmith, Map seller, Rat catcher, Runaway heir]

# Room on the sheet to write in.
fields:
  Player:
  Gear: {type: list, slots: 6, start: '["Lantern", "Rope"]'}

tables:
  outcome:
    title: What the roll means
    columns: [Total, Result, What happens]
    rows:
      6 or less: [Miss, Things get worse]
      7-9: [Mixed, "You do it, at a price"]
      10+: [Hit, You do it]
  trouble:
    title: Trouble on the road
    roll: 1d6
    columns: [d6, Trouble]
    rows:
      1-2: The weather turns
      3-4: Someone wants a toll
      5: The map is wrong
      6: You are being followed

# A roll is a formula whose odds matter. Try: rulepress odds "test(1)" --game FOLDER
rolls:
  test(bonus):
    label: Test
    roll: 2d6 + bonus
    outcomes: outcome
