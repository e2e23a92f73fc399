title: Crew
description: Those who walk out together.
pregens: 1
theme: clean
genres: [summer]
every_attribute:
  array:
    - [2, 1]
    - [3, 0]
  boxes: 3
  show: dots
attributes: [Fame, Means]
choices:
  Name: [The Lamplighters, The Eels]
fields:
  Heat: {type: track, boxes: 9}
sheet: {orientation: landscape}
collections:
  Jobs:
    entries:
      Night salvage: {pay: 12, text: Bring up the bell.}
