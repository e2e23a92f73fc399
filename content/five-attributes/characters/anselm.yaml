name: Brother Anselm
description: Once a siege engineer's strongest laborer, now a keeper of bees.
values:
  might: 5
  agility: 2
  intellect: 3
  reason: 5
  presence: 2
  nature: Zen
  setting: Fantasy
  athletics: Journeyman
  insight: Journeyman
  fighting: Trained
