# A supplement: it has Barrowlight's rules, monsters and spells, and holds only what is new.
format: 1
title: The Drowned Barrow
subtitle: An adventure for Barrowlight, for heroes of level 3
based_on: barrowlight
version: 1.0
description: >-
  The mill pond has run dry, and sixty years of the parish's dead are standing in line across the bottom of it. Find out what
  they are waiting for, before the rain comes. One day on the mud and one night below.
credits: The text and maps were made for rulepress, as an adventure to play and to learn from. You need Barrowlight to run it.
theme: utility
paper: a5
cover: art/cover.svg
contents: 1
party: {level: 3}
book_sheets: no

constants:
  daylight: 8                   # hours, and each hex takes one
  flood_steps: 6
  mill_debt: 500
  borrowed: '["Bone Servant", "Grave Hound", "Lintel Troll", "Peat Bride", "Tomb Robber", "Urn Child"]'

collections:
  Monsters:
    from: data/monsters.yaml
    line: "HP {{ hp }}, Armor {{ armor }}, Hit {{ hit }}"
  Relics:
    entries:
      Ferry Whistle:
        worth: 300
        text: >-
          Blow it at any water's edge, and within a turn a boat comes. It has one seat more than you need, and somebody is
          sitting in it.

cards:
  Relics: {back: yes, size: mini}

tables:
  rumors:
    title: Heard at the alehouse
    columns: [d6, Rumor]
    rows:
      1: We used to bury everyone with a penny. We still do, come to think of it.
      2: Mr. Quill hired two men and a cart on Monday, and asked for no receipt.
      3: The pike in the last pool has a plank in her mouth and won't let go.
      4: Old Lathe's priest left in a hurry. He didn't even take the burial book.
      5: There was a spring under that hill, until something was put in it.
      6: Tabb's grandmother built the dam. She keeps letting people go ahead of her.
  mud:
    title: On the mud
    columns: [d6, In a hex with no name]
    rows:
      1: Soft ground. Test Climb, or lose an hour and a boot
      2: "1d3 [[Wick Leech|wick leeches]] smell the candle"
      3: "An [[Old Neighbor]] who stepped out of line, and dares not go back"
      4: A milestone. It says FERRY, and points at the barrow
      5: A drowned cart, with 3d6 silver and a sound rope
      6: Thunder, a little nearer
  flood:
    title: The water
    columns: [Boxes, Depth, What it means]
    rows:
      0-1: [Ankle, Nothing yet]
      2-3: [Knee, Nobody can sneak or run]
      4-5: [Chest, "In the low rooms, the bearer tests Grace each turn or loses a mark"]
      6: [Roof, The low rooms are full. The others fill in three turns]
  faces:
    title: Who is that in the line?
    columns: [d6, It is, And they ask]
    rows:
      1: [Your grandmother, Whether you are eating properly]
      2: [The one who taught you your trade, What became of their tools]
      3: [Somebody you owed money, About that]
      4: [A friend who went below before you, Whether it was quick]
      5: [Your old dog, Nothing. It has kept your place]
      6: [Someone you thought was alive, Not to tell their mother yet]
sheet: {paper: letter}
