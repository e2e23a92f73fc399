title: Not in My City
subtitle: Superheroes with Generic 2d6
description: >-
  The bridge is out, the robot is loose and your lunch break ends at one. Put on the mask and say the line.
  A whole roleplaying game that your table can learn in ten minutes, with heroes and adventures ready to play.
genres: [superheroes]
theme: superhero
