name: Grulch the Ogre
genre: heroic-fantasy
description: >-
  Steals large metal things and cooks in them. Hits with a ladle the size of an oar. Would give up banditry tomorrow
  for one sincere compliment on his soup.
roll: no
values:
  health: 16
