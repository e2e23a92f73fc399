format: 1
title: Barrowlight
subtitle: The dead keep their manners while the candle burns
version: 1.0
language: en-US
description: >-
  The old kings are waking under the downs, and somebody has to call on them. Take one candle, go in by the front door, and
  be out before it dies. A small old-school game with four classes, twenty spells, fifteen monsters and a barrow to start in.
credits: The rules, text and drawings were made for rulepress, as a game to play and to learn from.
theme: fantasy
cover_drawing: 3

chapters:
  - chapters/01-the-downs.md
  - chapters/02-heroes.md
  - playbooks                   # the four classes, each with a sheet of its own
  - chapters/03-market.md
  - chapters/04-ready-made.md
  - chapters/05-below.md
  - chapters/06-spells.md
  - chapters/07-running.md
  - chapters/08-monsters.md
  - chapters/09-adventure.md
playbooks: [warden, delver, witch, priest]
handouts: [handouts/gm-screen.md]
book_sheets: no
page_background: {left: art/page-left.svg, right: art/page-right.svg}
pregens: 4

# Change a number here, and the book, the cards and the sheets all follow.
constants:
  target: 12                    # what a test must reach
  edge: 2                       # for a good plan, or against a bad one
  candle_marks: 20
  reroll_cost: 1
  blood_price: 1d4              # hit points in place of one mark
  rest_healing: 1d6
  bare_armor: 10
  bare_damage: 1d2
  shield_armor: 1
  base_capacity: 10
  porter_wage: 5
  near_feet: 30
  hp_per_level: 4               # for monsters
  silver_per_xp: 10
  xp_per_level: 10              # for each level of a monster that is laid to rest

functions:
  test_die(): 1d20
  two_dice(): 2d6               # for welcomes and morale

collections:
  Spells:
    from: data/spells.csv
    derived:
      Emblem: if(count(classes) > 1, "moth", if(has(classes, "Witch"), "witch", "priest"))    # for its card
    layout: |
      ### {{ name }}
      *Circle {{ circle }} · {{ classes }} · {{ range }} · {{ lasts }}*

      {{ text }}
  Monsters:
    from: data/monsters.yaml
    layout: data/monster-layout.md
    derived:
      HP: level * hp_per_level
      Hit: signed(level)
      XP: level * xp_per_level
    require:
      - morale >= 2 and morale <= 12
  Weapons: data/weapons.csv
  Armors: {from: data/armors.csv, label: Armor}
  Gear:
    from: data/gear.csv
    fields:
      suits: {hide: yes}        # the skill whose owners buy it first
  Relics:
    from: data/relics.yaml
    fields:
      text: {label: What it does}

cards:
  Spells:
    back: yes
    sort: [circle, name]
    badge: circle
    figures: [range, lasts]
    layout: |
      # {{ name }}
      ![{{ classes }}](art/{{ emblem }}.svg){width=30mm}

      *{{ classes }}.* {{ text }}
  Relics: {back: yes, size: mini}

tables:
  modifiers:
    title: Modifiers
    columns: [Score, Modifier]
    rows: {3-5: -2, 6-8: -1, 9-12: 0, 13-15: +1, 16-18: +2}
  experience:
    columns: [Level, XP]
    rows: {1: 0, 2: 100, 3: 300, 4: 600, 5: 1000, 6: 1500}
  flame:
    title: The flame
    columns: [Marks left, Flame, Welcome, The dead]
    rows:
      13 or more: [Tall, +2, Greet you]
      6-12: [Steady, 0, Hear you out]
      1-5: [Guttering, -2, Follow you]
      0: [Out, -6, Strike first]
  welcomes:
    title: The welcome
    columns: [Total, Welcome, The host]
    rows:
      3 or less: [Wrathful, Takes anything as an insult]
      4-6: [Cold, Bars the way and names a price]
      7-9: [Wary, Asks your business]
      10-11: [Civil, Trades an answer for an answer]
      12 or more: [Glad, Tells you what it wants]
  wounds:
    title: At death's door
    columns: [d6, Fate, What it means]
    rows:
      1-2: [Dead, Your friends have a new barrow to tend]
      3: [Maimed, Lose a point of Might or Grace]
      4: [Haunted, Lose a point of Wits or Heart]
      5: [Scarred, The dead take you for one of their own]
      6: [Sent back, You bring a message for someone living]
  stirrings:
    title: Stirrings
    columns: [d6, As the mark burns]
    rows:
      1: A monster comes
      2: "A sign of one: tracks, a smell, a voice"
      3: A draft. Shield the flame or burn another mark
      4-6: Nothing but your own breath
  pasts:
    title: Pasts
    columns: [d8, Past, Skill, Keepsake]
    rows:
      1: [Shepherd, Climb, Bone whistle]
      2: [Gravedigger, Force, Spare coffin nail]
      3: [Poacher, Sneak, Snare wire]
      4: [Chandler, Tinker, Wick shears]
      5: [Tithe clerk, Search, List of debtors]
      6: [Ballad seller, Lore, Unfinished song]
      7: [Hired mourner, Parley, Black veil]
      8: [Midwife, Physic, Red thread]
  barrows:
    title: A barrow in three rolls
    columns: [d6, Here lies, Woken by, Who wants]
    rows:
      1: [A child king, A plow, A game finished]
      2: [A smith, A flood, A tool returned]
      3: [Twin queens, A thief, A quarrel judged]
      4: [A war band, A new bell, News of the battle]
      5: [A seer, A badger, To have been wrong]
      6: [A hostage, A wedding, To be carried home]

rolls:
  test(bonus):
    roll: test_die() + bonus
  welcome(bonus):
    roll: two_dice() + bonus
    outcomes: welcomes

every_attribute:
  roll: 3d6
  swaps: 1                      # each class says which score it wants, under best_first
  derived:
    Mod: modifiers(score)
attributes:
  Might: {description: "Heaving, hewing and enduring"}
  Grace: {description: "Dodging, aiming and creeping"}
  Wits: {description: Noticing and remembering}
  Heart: {description: Courage and courtesy}
require:
  - might_mod + grace_mod + wits_mod + heart_mod > 0

# Each class brings its own `levels` table, `class_skills` and `heaviest`.
derived:
  Hit Points: {formula: levels(level).hp + might_mod, min: 1, track: yes}
  Armor: bare_armor + grace_mod + worn.bonus + if(has(pack, "Shield"), shield_armor, 0)
  Attack: {formula: levels(level).attack, signed: yes}
  Training: {formula: levels(level).training, signed: yes}
  Capacity: base_capacity + might_mod
  Load: sum(attacks.slots) + worn.slots + pack_used
  Stake: 3d6 * 5 + 20           # starting silver

# A pre-rolled hero goes shopping in this order, with what is left of the stake. `where` is a rule, and `weight` only thrift.
choices:
  Name:
    from: [Aldith Crake, Bran Teasel, Cuddy Marl, Edda Sloe, Garrod Flint, Hawise Tarn, Ivo Yarrow, Joan Pipit, Maud Fallow,
      Osric Dunn, Sib Harebell, Wat Lapwing]
  Past: {table: pasts}
  Gifts: {show: checklist, pick: 0}
  Hand weapon:
    collection: weapons
    where: reach = "Hand" and heft <= heaviest
    weight: price <= stake / 3
    prefer: price
  Missile weapon:
    collection: weapons
    where: reach != "Hand" and heft <= heaviest
    weight: price <= stake / 5
    prefer: price
  Worn:
    collection: armors
    where: heft <= heaviest
    weight: price <= stake - hand_weapon.price - missile_weapon.price - 8
    prefer: bonus
  Pack:
    collection: gear
    points: stake - hand_weapon.price - missile_weapon.price - worn.price
    cost: price
    where: entry.name != "Shield" or heaviest > 1
    weight: entry.name != "Shield" or hand_weapon.slots = 1
    prefer: has(class_skills, suits)
    pick: capacity - hand_weapon.slots - missile_weapon.slots - worn.slots
    size: slots
    slots: 9

fields:
  Level: {type: number, start: 1, min: 1, max: 6}
  XP: {type: number, start: experience(level)}
  Silver:
    type: number
    start: stake - hand_weapon.price - missile_weapon.price - worn.price - sum(pack.price)
  Candle: {type: track, boxes: candle_marks, show: dots}
  Attacks:
    type: rows
    rows: 3
    columns:
      Weapon: {collection: weapons, start: "[hand_weapon, missile_weapon]"}
      Hit: {formula: 'attack + if(weapon.uses = "Might", might_mod, grace_mod)', signed: yes}
      Damage: weapon.damage
      Reach: weapon.reach
      Slots: weapon.slots
  Skills:
    type: rows
    names:
      Climb: {Base: might_mod}
      Force: {Base: might_mod}
      Sneak: {Base: grace_mod}
      Tinker: {Base: grace_mod}
      Lore: {Base: wits_mod}
      Search: {Base: wits_mod}
      Parley: {Base: heart_mod}
      Physic: {Base: heart_mod}
    columns:
      Base: {hide: yes}
      Trained: {type: tick, start: "has(class_skills, row) or past.skill = row"}
      Bonus: {formula: "base + if(trained, training, 0)", signed: yes}

# All that a level brings is in the classes' `levels` tables. As their Spells column rises, a caster learns more.
advancement:
  level:

sheet:
  hide: [stake, hand_weapon, missile_weapon, tables]
  sections:
    Gifts: [gifts]
    identity: [name, past, level, xp]
    Fighting: [hit_points, armor, attack, worn, attacks]
    Skills:
      values: [training, skills]
      text: Roll {{ test_die }} and add the bonus. {{ target }} or more succeeds.
    Pack: [pack, load, capacity, silver]
    Candle:
      values: [candle]
      tables: [flame]
      text: Fill one for each turn, {{ reroll_cost }} for a reroll, and one for each circle of a spell.
  layout:
    - |
      identity identity
      scores   scores
      fighting pack
      skills   candle
      gifts    notes
