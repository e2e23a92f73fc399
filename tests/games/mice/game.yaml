format: 1
title: Under the Floorboards
subtitle: Making a mouse
version: 1.0
paper: a5
credits: >-
  This work is based on [Mausritter](https://mausritter.com), a product of Losing Games and Isaac Williams, and is licensed
  for use under the [Creative Commons Attribution 4.0 International (CC BY 4.0)](https://creativecommons.org/licenses/by/4.0/)
  licence. It is unofficial, and borrows only the mechanics: the wording and the table entries are new.

constants:
  one_extra_at: 9
  both_extras_at: 7

functions:
  extras(best): (best <= one_extra_at) + (best <= both_extras_at)

every_attribute:
  roll: 3d6kh2
  swaps: 1
  best_first: weapon.needs
  track: true

attributes:
  STR: {description: "Pushing, biting and bearing up"}
  DEX: {description: Scurrying and balancing}
  WIL: {description: Nerve and charm}

derived:
  HP: {formula: 1d6, track: true}
  Pips: 1d6
  Background: backgrounds()
  Gear:
    formula: >-
      ["Torches", "Rations", background.items, weapon]
      + pick(extras(max(str, dex, wil)), backgrounds(1d6, 1d6).items)
    slots: 10
    items: weapons
    size: paws
  Disposition: birthsign.disposition
  Damage: weapon.damage
  Coat: text(roll(colors), ", ", roll(patterns))
  Detail: roll(details)

choices:
  Name: [Barleycorn, Crumpet, Dimity, Fennick, Muslin, Nib, Quince, Tuppence]
  Birthsign: {table: birthsigns}
  Weapon: {table: weapons}

tables:
  weapons:
    columns: [Weapon, Damage, Paws, Needs]
    rows:
      Hatpin: [d6, 1, DEX]
      Razor shard: [d8, 1, STR]
      Roofing nail: [d10, 2, STR]
      Rubber band: [d6, 1, DEX]
  backgrounds:
    title: Backgrounds
    by: [hp, pips]
    columns: [HP, Pips, Background, Items]
    rows:
      1, 1: [Crumb sweeper, [Bristle broom, Paper sack]]
      1, 2: [Moth shearer, [Tiny clippers, Bale of fuzz]]
      1, 3: [Candle scraper, [Wax lump, Match head]]
      1, 4: [Clock winder, [Brass key, Oil dropper]]
      1, 5: [Stamp peeler, [Steam kettle, Rare stamp]]
      1, 6: [Sugar taster, [Sugar cube, Silver scoop]]
      2, 1: [Drain diver, [Cork float, Bent pin]]
      2, 2: [Snail drover, [Lettuce lure, Salt pouch]]
      2, 3: [Lint spinner, [Drop spindle, Gray yarn]]
      2, 4: [Seed counter, [Tally cord, Poppy seeds]]
      2, 5: [Button turner, [Horn button, Hand drill]]
      2, 6: [Teacup innkeeper, [Guest book, Tea leaf]]
      3, 1: [Owl spotter, [Warning rattle, Leaf cloak]]
      3, 2: [Gutter pilot, [Walnut boat, Paddle]]
      3, 3: [Root cutter, [Flint saw, Radish slice]]
      3, 4: [Cricket tuner, [Rosin, Tuning wire]]
      3, 5: [Thimble cooper, [Thimble, Mallet]]
      3, 6: [Pantry surveyor, [Knotted line, Shelf plan]]
      4, 1: [Ash sifter, [Sieve, Live ember]]
      4, 2: [Thatch patcher, [Straw bundle, Pitch pot]]
      4, 3: [Dew carrier, [Yoke, Acorn pails]]
      4, 4: [Web cutter, [Hooked blade, Sticky rope]]
      4, 5: [Piano lodger, [Felt blanket, Steel string]]
      4, 6: [Jam smuggler, [Hollow crust, Plum stone]]
      5, 1: [Compost turner, [Fork tine, Eggshell helm]]
      5, 2: [Ivy climber, [Thorn grapple, Chalk]]
      5, 3: [Ant herald, [Scent vial, Small flag]]
      5, 4: [Keyhole guard, [Bottle cap shield, Peephole lens]]
      5, 5: [Chestnut roaster, [Tongs, Hot chestnut]]
      5, 6: [Foil gilder, [Foil sheet, Burnisher]]
      6, 1: [Mole's porter, [Back frame, Glowing moss]]
      6, 2: [Burr wrestler, [Padded vest, Prize belt]]
      6, 3: [Cat beller, [Bell, Ribbon]]
      6, 4: [Chimney scout, [Soot hood, Bellows]]
      6, 5: [Toy train driver, [Peaked cap, Spring]]
      6, 6: [Dollhouse heir, [Tin crown, Painted deed]]
  birthsigns:
    title: Birthsigns
    columns: [d6, Sign, Disposition]
    rows:
      - [Kettle, Warm but noisy]
      - [Latch, Careful but closed]
      - [Spoon, Helpful but nosy]
      - [Candle, Bright but soon tired]
      - [Boot, Steady but blunt]
      - [Feather, Merry but forgetful]
  colors:
    title: Coat colors
    rows: [Oatmeal, Soot, Ginger, Pewter, Honey, Russet]
  patterns:
    title: Coat patterns
    rows: [bibbed, hooded, saddled, dappled, frosted, ringed]
  details:
    title: Details
    roll: d66
    columns: [d66, Detail]
    rows:
      11-13: Singed whiskers
      14-16: A whistling tooth
      21-23: Ink on both paws
      24-26: One sock
      31-33: A sneeze like a hinge
      34-36: Smells of cloves
      41-43: A bead for an earring
      44-46: Walks on tiptoe
      51-53: A knot in the tail
      54-56: Flour in the ears
      61-65: Hums when afraid
      66: Casts a rat's shadow
