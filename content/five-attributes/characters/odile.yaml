name: Odile Marsh
description: A harbor ambulance driver who has never once waited for the police.
values:
  might: 3
  agility: 3
  intellect: 4
  reason: 4
  presence: 5
  nature: Guardian
  setting: Noir
  athletics: Trained
  fighting: Trained
  medicine: Journeyman
  persuasion: Journeyman
