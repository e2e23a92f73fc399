name: The Bruiser
description: Paid to stand in a doorway, and hoping that someone will try it.
roll: no
values:
  might: 5
  agility: 2
  reason: 2
  presence: 2
  nature: Thug
  fighting: Trained
