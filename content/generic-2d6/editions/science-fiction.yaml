title: She'll Hold Together
subtitle: Science fiction with Generic 2d6
description: >-
  One old ship, one odd crew and a galaxy full of things that nobody should have touched. Strap in.
  A whole roleplaying game that your table can learn in ten minutes, with heroes and adventures ready to play.
genres: [science-fiction]
theme: sci-fi
