format: 1
title: Wanderers
subtitle: Who comes out of the trees
version: 1.0
paper: a5
credits: >-
  The mechanics come from [Cairn](https://cairnrpg.com), Second Edition, by Yochai Gal, whose text is licensed under
  CC BY-SA 4.0. This game is unofficial, and its wording and table entries are new.

constants:
  inventory_slots: 10

every_attribute:
  roll: 3d6
  swaps: 1
  best_first: background.relies_on
  track: true

attributes:
  STR: {description: Muscle and stamina}
  DEX: {description: Quickness and care}
  WIL: {description: Resolve and sway}

choices:
  Background:
    from:
      Charcoal Burner:
        relies_on: STR
        given_name: {from: [Sedge, Collow, Tindra, Brand]}
        gear: [Long rake (d6), Scorched apron, Sack of charcoal]
        armor: 1
        bond_count: 1
        past:
          roll: 1d6
          rows:
            1-2: The smoke spelled your name. Take a jar of it.
            3-4: You burned the wrong oak. Take its last acorn.
            5-6: You slept and the village caught. Take a blackened door key.
        keepsake:
          from: [A coal that never cools, A bark mask, A tame jay, A wet-weather flint, A turf spade, A tin of burn salve]
      Eel Catcher:
        relies_on: DEX
        given_name: {from: [Grig, Marla, Weir, Osier]}
        gear: [Barbed fork (d8), Wicker trap, 1d4 smoked eels]
        armor: 0
        bond_count: 1
        past:
          roll: 1d6
          rows:
            1-2: The river moved overnight. Take a map of where it was.
            3-4: Your catch begged for mercy. Take the ring it paid you.
            5-6: The bailiff cut your nets. Take his hat.
        keepsake:
          from: [Marsh stilts, A breathing reed, An eelskin purse, A lead sinker, A fog horn, A jar of leeches]
      Toll Keeper:
        relies_on: WIL
        given_name: {from: [Pell, Audrey, Stile, Corbin]}
        gear: [Gate bar (d8), Quilted coat, Lockbox]
        armor: 1
        bond_count: 2
        past:
          roll: 1d6
          rows:
            1-2: Nobody came for a year. Take the unused tickets.
            3-4: You charged a funeral. Take the coin that follows you.
            5-6: You let a fugitive through. Take her letter.
        keepsake:
          from: [A coin scale, A list of faces, A hand bell, A forged pass, A lame goose, A folding stool]
  Bonds: {table: bonds, pick: background.bond_count, weight: chance, slots: 2}

derived:
  Name: background.given_name
  HP: {formula: 1d6, track: true}
  Armor: background.armor
  Gold: 3d6
  Age: 2d20 + 10
  Past: background.past
  Keepsake: background.keepsake
  Inventory:
    formula: '["Rations", "Torch"] + background.gear + [keepsake]'
    slots: 10
    items: loads
    size: slots
  Physique: roll(physiques)
  Skin: roll(skins)
  Hair: roll(hairs)
  Face: roll(faces)
  Speech: roll(speeches)
  Clothing: roll(clothes)
  Virtue: roll(virtues)
  Vice: roll(vices)

fields:
  Omen: {lines: 2, description: For the youngest of the party only}
  Deprived: {type: tick}

tables:
  loads:
    title: Bulky and petty things
    columns: [Item, Slots]
    rows: {Sack of charcoal: 2, Wicker trap: 2, Lockbox: 2, Marsh stilts: 2, A lead sinker: 0, A forged pass: 0, A wet-weather flint: 0}
  physiques:
    title: Physique
    rows: [Barrel-chested, Bandy, Reedy, Stooped, Square, Long-armed, Compact, Rawboned, Plump, Lopsided]
  skins:
    title: Skin
    rows: [Freckled, Chapped, Sooty, Waxen, Nettle-stung, Dyed, Downy, Creased, Flushed, Peeling]
  hairs:
    title: Hair
    rows: [Cropped, Singed, Tonsured, Beaded, Streaked, Matted, Pinned, Patchy, Tarred, Windblown]
  faces:
    title: Face
    rows: [Owlish, Dimpled, Jowly, Pinched, Sleepy, Gap-toothed, Foxy, Solemn, Startled, Boyish]
  speeches:
    title: Speech
    rows: [Singsong, Clipped, Rambling, Hoarse, Proverbial, Breathless, Nasal, Halting, Sly, Lilting]
  clothes:
    title: Clothing
    rows: [Borrowed, Darned, Oilskin, Mourning, Outgrown, Motley, Homespun, Fur-lined, Mossy, Inside out]
  virtues:
    title: Virtue
    rows: [Thrifty, Patient, Hospitable, Punctual, Cheerful, Discreet, Tender, Dogged, Fair, Curious]
  vices:
    title: Vice
    rows: [Sulky, Boastful, Nosy, Fickle, Stingy, Jealous, Fussy, Gullible, Smug, Rash]
  bonds:
    title: Bonds
    roll: 1d20
    rows:
      1-4: Your sister left with a peddler, and sends back one button a year.
      5-8: You owe a miller {{ 2d6 * 10 }} gold, and he has stopped asking.
      9-12: A gray mare turns up wherever you winter.
      13-16: You promised to carry a stranger's ashes to the sea.
      17-20: There is a room kept ready for you in a town you have never seen.
  omens:
    title: Omens
    roll: 1d20
    rows:
      1-5: The wells taste of iron.
      6-10: Bees are building in the gallows.
      11-15: Every milestone shows the same number.
      16-20: The geese flew north for the winter.
