format: 1
title: Low Tide
authors: [Ada Reed]
version: 2.0
description: Walk the sea bed, and be back before the water is.
language: en-US
paper: 6x9
margins: {inner: 20mm, outer: 15mm, top: 18mm, bottom: 20mm}
text_size: 10pt
chapter_start: page
cover_drawing: 2
page_background: {left: art/ripples.svg, right: art/ripples.svg}
back_cover: art/flats.svg
isbn: 978-0-306-40615-7
chapters: [chapters, playbooks, kinds]
playbooks: [wader, pilot, wreckers]
kinds: [crew, boat, foe]
handouts: [handouts]
pregens: 2
print:
  for: [corner-shop, drivethrucards]
  interior: color
  binding: stapled
  per_printer:
    corner-shop: {interior: grey, spine: 1mm}

constants: {check_dice: 2d6}
every_attribute:
  roll: 4d6r1kh3
  swaps: 1
  max: 18
  derived:
    Mod: floor((score - 10) / 2)
attributes:
  Grit:
  Wits:
  Charm: {plus: 1}
  Nerve: {roll: 1d3, max: 4, boxes: 5, show: dots, derived: no}
tables:
  youths:
    columns: [d2, Youth, Wits]
    rows: [[At sea, 0], [At school, 1]]
  goods:
    columns: [Item, Slots]
    rows: {Tent: 2, Chalk: 0}
collections:
  Spells:
    label: Shanties
    description: What is sung to the water
    from: data/spells.csv
    fields:
      range: {label: Reach, unit: paces, type: number}
      source: {hide: yes}
    derived:
      Cost: {formula: level * 2, label: Breath, unit: beats, type: number, hide: no}
    require:
      - level <= 3
    layout: data/spell-layout.md
  Wares: data/stores.xlsx#Wares
  Weapons: data/weapons.ods
  Relics: data/relics
  Monsters:
    from: [data/monsters.yaml, data/monsters.json]
    layout: statblock
    entries:
      Bell Wight: {hp: 30, armour: 3, speed: 20, only: gm, text: It rings once for each of the drowned.}
choices:
  Name: [Ada, Bram, Cleo, Dov]
  Kin:
    raises: yes
    weight: share
    from:
      Shore folk: {share: 7, grit: 1, knows: [Rowing]}
      Islander: {share: 3, wits: 1, knows: [Rowing, Stars]}
  Lore:
    from: [Rowing, Stars, Haggling, Cooking]
    without: kin.knows
    pick: 1
    show: options
  Known:
    collection: spells
    where: entry.level <= character.level
    prefer: entry.level
    pick: 1
  Gear:
    collection: wares
    points: coin
    cost: price
    size: slots
    slots: 4
  Moves: {pick: 1, show: checklist}
derived:
  Youth: {formula: roll(youths), raises: yes}
  Health: toughness + grit_mod
  Breath: sum(known.cost)
  Load: {formula: sum(attacks.weight) + pack_used, fraction: yes}
  Finds: {formula: '["Tent"]', items: goods, size: slots, slots: 2, show: grid}
fields:
  Level: {type: number, start: 1}
  Coin: {type: number, given: 6}
  Pack: {type: list, slots: 4, show: grid, given: [Rope], start: [Tent, Chalk], items: goods, size: slots}
  Tide: {type: track, boxes: 6, show: clock}
  Portrait: {type: picture, lines: 3}
  Attacks:
    type: rows
    rows: 2
    columns:
      Weapon: {collection: weapons, pick: 1, menu: yes, where: entry.weight < 3, weight: 1, prefer: 0}
      Skilled: {type: tick, start: row = 1, label: Skilled?}
      Hit: {formula: "grit_mod + if(skilled, 2, 0)", signed: yes, min: -2, max: 6}
      Weight: {formula: weapon.weight, fraction: yes, unit: lb}
      Wear: {type: track, boxes: 2, show: dots, given: 0}
  Skills:
    type: rows
    names:
      Climb: {Base: grit_mod}
      Sound: {Base: wits_mod}
    columns:
      Base: {hide: yes}
      Trained: tick
      Bonus: {formula: "base + if(trained, 2, 0)", signed: yes}
budgets:
  Actions:
    points: 2
    max: 2
    boxes: 3
    show: dots
    over:
      Dig: {given: 1, label: Dig deep, description: Getting it out of the mud}
      Haul:
sheet:
  orientation: portrait
  hide: [finds]
  sections:
    Harm: [tide, health]
  layout:
    - |
      identity identity
      scores   scores
      harm     portrait
    - |
      attacks
      skills
      moves
cards:
  Shanties:
    collection: spells
    label: Shanty
    where: level <= 2
    sort: [level, name]
    size: poker
    back: yes
    badge: level
    figures: [range, cost]
  Wares:
    size: 63mm x 88mm
    copies: slots + 1
    back: art/flats.svg
    layout: |
      # {{ name }}
      Sells for {{ price }} shillings.
  Storms: {genre: winter, with: [weather], back: yes}
  Knots: {playbook: wader, size: mini, back: yes}
  Jobs: {kind: crew, size: index, back: yes}
