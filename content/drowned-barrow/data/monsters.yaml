# These join Barrowlight's own. Their hit points and their stat block come from that game.
Old Neighbor:
  kind: Dead
  level: 1
  armor: 10
  morale: 7
  number: 3d6
  attack: Elbow, 1d3. Three together pass you to the back of the line.
  wants: To get across, and to know who has married whom.
  text: Somebody from the parish, in their good clothes. They have been very patient.

Wick Leech:
  kind: Beast
  level: 2
  armor: 12
  morale: 6
  number: 1d3
  attack: Rasp, 1d6. On the bearer it clings, and eats a mark each round.
  wants: Wax, tallow or butter.
  text: Long as an arm and clear as jelly. You can see the last candle inside it.

Tallyman:
  kind: Dead
  level: 3
  armor: 14
  morale: 10
  number: 1
  attack: Notched stick, 1d8. Test Wits or forget what you came for, for a turn.
  wants: For the count to come out right.
  text: A small dry clerk who has never lost a passenger. He is one short, and it is eating him.

Mother Pike:
  kind: Beast
  level: 5
  armor: 15
  morale: 9
  number: 1
  attack: Bite, 2d6. Test Might or be dragged under.
  wants: Deep water.
  text: Twelve feet long, in a pool of fourteen. She hatched the year of the dam.

Ferrywoman:
  kind: Dead
  level: 6
  armor: 15
  morale: 11
  number: 1
  attack: Boathook, 1d12, and you are put wherever she likes.
  wants: A river, an oar and the fare.
  text: Her name is Maren. She has forearms like a smith's, and has not had a day's work in sixty years.
