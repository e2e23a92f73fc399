Adder Torc:
  worth: 300
  text: No venom can harm its wearer. It tightens a little whenever they tell a lie.
Amber Bee:
  worth: 150
  text: Warm it in your fist and it flies toward the nearest open air, at a walking pace.
Bottomless Ladle:
  worth: 120
  text: Once a day it fills a bowl with hot barley broth for everyone present. The dead can taste it.
Drowned Bell:
  worth: 200
  text: It has no clapper, and rings by itself a round before any monster comes.
Ferry Penny:
  worth: 100
  text: Whoever carries it may refuse one roll at death's door and roll again. Then it is gone.
Hearth Flint:
  worth: 400
  text: It relights a dead candle with 1d4 marks, once in each barrow.
Guest's Comb:
  worth: 180
  text: Comb your hair at the door, and your first welcome is one step warmer.
Heron Spear:
  worth: 350
  text: It strikes as a sword, and wounds what iron cannot. It will not strike first.
Weaver's Stone:
  worth: 90
  text: Look through its hole to see the footprints of whoever last left the room.
Widow's Needle:
  worth: 250
  text: Sew a sleeper's shadow to the floor, and they cannot leave until the thread is cut.
