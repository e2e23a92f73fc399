title: Salt Road by Night
extends: standard
genres: [desert]
options: [magic]
with: [magic]
tags: [gm]
theme: horror
paper: 170mm x 240mm
constants: {motto_bonus: 3}
per_genre:
  desert:
    attributes:
      Thirst: {roll: 2d6}
per_option:
  magic:
    attributes:
      Magic: {label: Witchery}
