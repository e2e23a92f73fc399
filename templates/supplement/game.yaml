# A supplement has the rules, collections and look of the game that it is based on. Write here only what is new.
format: 1
title: My Game
based_on: my-base
authors: [Your Name]
version: 0.1

# To add entries to one of that game's collections, name it and take the # signs away.
# collections:
#   Monsters:
#     entries:
#       Mill Eel: {text: It turns the wheel.}

tables:
  signs:
    title: Signs of trouble
    roll: 1d4
    rows:
      1: A door that was shut is open
      2: Wet footprints, going in
      3: The birds have stopped
      4: Someone is humming
