name: The Stalker
description: A wolf, a drone or something from the cellar. It waits until you are alone.
roll: no
values:
  might: 3
  agility: 4
  reason: 3
  fighting: Trained
  stealth: Journeyman
