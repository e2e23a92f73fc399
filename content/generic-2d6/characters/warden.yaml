name: Warden Unit 12
genre: science-fiction
description: >-
  A parking robot with a shock prod and no upper limit on its jurisdiction. Has followed one ship across four systems.
  Must stop and read any form it is handed.
roll: no
values:
  physical_health: 14
