format: 1
title: Generic 2d6
subtitle: Two dice, one catchphrase, any story
version: 1.0
language: en-US
description: >-
  Roll up a hero, give them something to shout, and go looking for trouble. One roll settles everything, and even a miss
  tends to turn up something useful. A whole roleplaying game that your table can learn in ten minutes.
credits: >-
  Mechanics by Brent P. Newhall, from *A generic RPG system based on ability scores* (2014), inspired by core rules by
  Brian Takle. This is an unofficial presentation, with new text.
chapters: [chapters, genres, options, appendix/odds.md, appendix/credits.md]
genres: [heroic-fantasy, superheroes, horror, science-fiction]
options: [magic, healers]

constants:
  catchphrase_bonus: 2
  circumstance: 1               # the most that the GM adds to a roll or takes from it
  damage: 1d6
  daily_recovery: 1d3
  advancement_points: 2

functions:
  check_dice(): 2d6
  modifier(score): floor((score - 10) / 2)
  succeeds(total): has(["Regular success", "Spectacular success"], outcome(total))

# The scores themselves are listed in genres/ and options/.
every_attribute:
  roll: 3d6
  derived:
    Mod: modifier(score)

tables:
  outcome:
    title: Outcomes
    columns: [Total, Outcome, In short]
    rows:
      2 or less: [Disastrous failure, "No, and worse"]
      3-5: [Regular failure, "No"]
      6-8: [Failure with a benefit, "No, but…"]
      9-11: [Regular success, "Yes"]
      12 or more: [Spectacular success, "Yes, and more"]
  modifiers:
    title: Modifiers
    over: {score: 2-19}
    columns:
      Modifier: signed(modifier(score))

rolls:
  check(bonus):
    label: Check
    roll: check_dice() + bonus
    outcomes: outcome
  catchphrase_check(bonus):
    label: Check with a catchphrase
    roll: check(bonus) + catchphrase_bonus
    outcomes: outcome

# Each genre replaces these three lists. They serve a new genre until it has its own.
choices:
  Name:
    from: [Alex Marsh, Billie Okoro, Cass Navarro, Dev Lindqvist, Frankie Tan, Jo Haddad]
  Concept:
    from:
      - Veteran who swore never again
      - Expert whom nobody believed
      - Runaway heir, traveling light
      - Charming liar with one true story
      - Bodyguard between bodies
      - Local who knows a shortcut
  Catchphrase:
    from:
      - How hard can it be?
      - I have a plan. Most of one.
      - Not today.
      - Stand well back.
      - We've had worse.
      - Leave this to me.

fields:
  Player:
  Catchphrase used: {type: tick}
  Gear: {type: list, slots: 4}
  Stories: {type: number, start: 0}

advancement:
  stories:
    each:
      attributes: {points: advancement_points}

sheet:
  sections:
    identity: [name, concept, player, stories]
    Catchphrase:
      values: [catchphrase, catchphrase_used]
      text: Once a session, say it for {{ signed(catchphrase_bonus) }} on one roll.
    tables:
      label: Outcomes
      text: Roll {{ check_dice }} and add a Mod.
