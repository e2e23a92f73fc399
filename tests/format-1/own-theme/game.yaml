# Its theme/ folder uses every file name, block, variable, filter, macro and selector that format 1 documents.
format: 1
title: Tin Lantern
subtitle: A game in its own clothes
authors: [Ada Reed]
version: "3.1"
credits: Thanks to the *lamplighters*.
description: Keep the lamp lit.
paper: a5
chapters: [rules.md]
reference: summary.md
genres: [harbour]
options: [omens]
with: [omens]
pregens: 0
book_sheets: no
theme: clean
colors: {accent: "#1f4e79", ink: "#101820", tint: "#eef2f6", paper: "#fffffe", cover: "#203040"}
fonts: {text: EB Garamond, display: Lantern Marks, sans: Barlow}
logo: art/lamp.svg
labels: {notes: Journal}

every_attribute:
  roll: 3d6
  derived: {Mod: floor((score - 10) / 2)}
attributes:
  Grit: {description: Holding on}
  Wits:
  Luck: {track: yes}
  Nerve: {description: Staying calm}
derived:
  Carry: {formula: grit * 2, unit: lb}
choices:
  Name: [Ada, Bram]
fields:
  Alias:
  Coins: {type: number}
  Fate: {type: number}
  Sworn: {type: tick}
  Stress: {type: track, boxes: 3}
  Pack: {type: list, slots: 2}
budgets:
  Training: {points: 2, over: [Riding], steps: [Green, Fair], cost: score}
tables:
  outcome:
    columns: [Total, Result]
    rows: {6 or less: Miss, 7+: Hit}
rolls:
  check: {roll: 2d6, outcomes: outcome}
sheet:
  sections:
    Calm: {values: [nerve], width: full}
    Purse: {values: [coins, alias], text: Count it twice.}
    Fortune: [fate]
