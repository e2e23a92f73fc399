title: Most of a Map
subtitle: Heroic fantasy with Generic 2d6
description: >-
  The road runs out a mile past the last inn. Take a sword, some friends and a battle cry, and keep walking.
  A whole roleplaying game that your table can learn in ten minutes, with heroes and adventures ready to play.
genres: [heroic-fantasy]
theme: fantasy
