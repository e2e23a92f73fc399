title: Almost Morning
subtitle: Horror with Generic 2d6
description: >-
  Something is wrong with the house, and someone you love is inside. You have a flashlight and a few brave words.
  A whole roleplaying game that your table can learn in ten minutes, with heroes and adventures ready to play.
genres: [horror]
theme: horror
