name: The Conductor
genre: superheroes
description: >-
  Anything with an engine obeys his baton. Wants the whole city to run on time, at any cost in passengers. Cannot bear
  to be interrupted, or to leave a piece unfinished.
roll: no
values:
  physical_health: 9
  mental_health: 15
