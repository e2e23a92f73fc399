name: Tamsin Roe
description: A ship's mechanic who tests her repairs from the outside of the hull.
values:
  might: 2
  agility: 5
  intellect: 5
  reason: 2
  presence: 3
  nature: Thrill Seeker
  setting: Science fiction
  tinkering: Master
  stealth: Journeyman
  shooting: Trained
  athletics: Trained
