format: 1
name: The Ferrywoman
description: She has *never* been seen on dry land.
genre: coast
options: [magic]
values:
  grit: 15
  luck: ""
  riding: Expert
  haggling: Green
  pack: [Pole, Lantern]
