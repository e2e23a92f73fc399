name: The Fixer
description: Knows what you need, and what you did last spring.
roll: no
values:
  might: 2
  agility: 3
  reason: 3
  presence: 5
  nature: Mercenary
  persuasion: Master
