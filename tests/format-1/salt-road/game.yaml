format: 1
title: Salt Road
subtitle: A game of long walks
authors: [Ada Reed, Tom Ashe]
version: 1.10
copyright: © 2026 Ada Reed
license: CC BY 4.0
credits: With thanks to the *salt*.
description: Cross the flats before the water runs out.
language: en-US
paper: a5
columns: 1
contents: 1
chapters: [chapters, genres, options]
reference: summary.md
genres: [desert, coast]
options: [magic]
tags: [player]
pregens: 2
book_sheets: no
theme: clean
colors: {accent: "#7a4a12", ink: "#201a14", tint: "#f4eee4", paper: "#ffffff", cover: "#4a3010"}
fonts: {text: Source Serif 4, display: Source Sans 3, sans: Source Sans 3}
cover: art/dunes.svg
logo: art/dunes.svg
labels: {notes: Journal}

constants:
  motto_bonus: 2
  damage: {formula: 1d6, label: Harm}
  coin: {text: silver mark}

functions:
  modifier(score): floor((score - 10) / 2)

every_attribute:
  roll: 3d6
  derived:
    Mod: {formula: modifier(score), signed: yes}

attributes:
  Grit: {description: Holding on, min: 4, max: 17}
  Quick Wits: {label: Wits}
  Luck: {roll: 4d6kh3, track: yes}
  Purse: {roll: 1d2, derived: no}

derived:
  Carry: {formula: grit * 2, unit: lb}
  Pace: {formula: carry / 8 + riding, fraction: yes}
  Stamina: {formula: carry + luck_mod, min: 10, max: 30, track: yes}
  Coins: 2d6 * 10
  Past: pasts()
  Keepsake: past.keepsake
  Find: {formula: roll(finds), lines: 2}
  Vigour: calling.vigour + tariff(purse, 1)
  Secret: calling.secret
  Errand: calling.errand
  Temper: sign.temper
  Gear: {formula: 'calling.gear + ["Waterskin"]', slots: 4}
  Strong: {formula: grit >= 12, type: tick}
  Weapon die: {formula: "step(hit_die, 1)", type: die}

require:
  - grit + quick_wits >= 18

tables:
  outcome:
    title: What the roll means
    description: Add a modifier.
    columns: [Total, Result, What happens]
    rows:
      6 or less: [Miss, The road wins]
      7-9: [Mixed, "You get through, at a price"]
      10+: [Hit, You get through]
  weapons:
    columns: [Weapon, Damage, Price]
    rows: {Staff: [1d4, 2], Sabre: [1d8, 15]}
  gems:
    rows: [Jet, Amber, Opal, Garnet]
  finds:
    roll: d%
    rows:
      01-40: 3d6 coins
      41-70: A pouch of {{ 1d4 + 1 }} teeth
      71-00: {table: gems}
  pasts:
    by: [grit, purse]
    columns: [Grit, Purse, Past, Keepsake]
    rows:
      4-10, 1: [Beggar, Bowl]
      4-10, 2: [Clerk, Quill]
      11-17, 1-2: [Drover, Whip]
  tariff:
    keys: 2
    rows: {"1, 1": 3, "2, 1": 5}
  signs:
    columns: [d2, Sign, Temper]
    rows: [[Heron, Patient], [Fox, Sly]]
  loads:
    over: {grit: 4-7}
    merge: no
    columns:
      Sacks: ceil(carry / 4)

choices:
  Name: [Ada, Bram, Cleo]
  Sign: {table: signs, menu: no}
  Motto: {from: [Onward, Never again], lines: 2}
  Tongues: {pick: purse, from: [Coast, Dune, Whistle], slots: 2}
  Calling:
    from:
      Guide:
        vigour: 8
        gear: [Rope, 2d6 coins]
        secret: {from: [Afraid of the dark, Cannot read a map]}
        errand: {table: gems}
      Trader, lately ruined:
        vigour: 6
        gear: [Scales]
        secret:
          roll: 1d6
          rows: {1-5: Owes money, 6: Owes blood}
        errand: Pay it back

fields:
  Player:
  History: {lines: 2}
  Level: {type: number, start: 1, min: 1, max: 9}
  Motto used: {type: tick}
  Pack: {type: list, slots: 3, start: '["Torch", "Bread"]'}
  Stress: {type: track, boxes: 6}
  Hit die: {type: die, start: 8}

budgets:
  Training:
    points: purse + 2
    over: [Riding, Haggling]
    steps: [Green, Fair, Expert]
    cost: score
  Favours:
    points: 3
    over: {Guild: {description: Who owes you}, Temple: }
    max: 2

rolls:
  check(bonus):
    label: Check
    roll: 2d6 + bonus
    outcomes: outcome

sheet:
  hide: [errand]
  sections:
    Body: [carry, pace, stamina]
    Motto:
      values: [motto, motto_used]
      text: Say it aloud for {{ signed(motto_bonus) }}.
    Rolling:
      tables: [outcome]
      width: column
