format: 1
title: Salvage Rights
subtitle: Dead ships, short air and a loan to pay
version: 1.0
language: en-US
description: >-
  A ship with nobody alive aboard belongs to whoever gets there first. You have a borrowed tug, a cutting torch and a few
  hours of air. Please let nobody be alive aboard. A whole roleplaying game for three or four friends, with a first job
  ready to play.
credits: >-
  Playbooks and moves come from *Apocalypse World*, by D. Vincent Baker and Meguey Baker. Dotted actions, clocks, load and
  the crew sheet follow *Blades in the Dark*, by John Harper. This game has its own text, dice and setting, and is not
  endorsed by them.
theme: sci-fi
cover_drawing: 2
chapters: [chapters, playbooks, kinds, running.md, first-job.md, foes.md]
playbooks: [cutter, splicer, notary]
pregens: 3
handouts: [handouts/basic-moves.md]

# The text and the sheets quote these numbers, so each is changed here and nowhere else.
constants:
  base_dice: 2
  hit: 5                        # the lowest face that counts
  tank: 10                      # boxes of air
  push_cost: 1
  push_dice: 2
  action_points: 4
  starting_dots: 2              # the most in one action
  most_dots: 3
  load_limit: 6                 # the Cutter's is higher
  lessons_needed: 5
  waking_clock: 8
  hull_fee: 3
  rescue_fee: 2
  installment: 5
  refit_price: 4

tables:
  outcome:
    title: Reading the dice
    columns: [Hits, Result, What happens]
    rows:
      0: [Bad, "It goes wrong, and you pay a price."]
      1: [Costly, "You do it, but you pay a price."]
      2 or more: [Clean, You do it.]

rolls:
  attempt(dice):
    label: Roll
    roll: count((dice)d6 >= hit)
    outcomes: outcome

collections:
  Basic moves: data/basic-moves.yaml
  Kit:
    from: data/kit.yaml
    fields:
      text: {label: Use}
  Finds:
    from: data/finds.csv
    fields:
      text: {label: The catch}
  Foes:
    from: data/foes.yaml
    require:
      - harm <= 3

cards:
  Finds: {size: mini, figures: [load, worth]}

# From here on is what every salvager has. Each file in playbooks/ adds its own dots, moves and kit.
budgets:
  Actions:
    points: action_points
    max: starting_dots
    boxes: most_dots
    show: dots
    over:
      Cut: {description: "Open, sever"}
      Drift: {description: "Leap, dodge"}
      Fight: {description: "Strike, shoot"}
      Hack: {description: "Wake, override"}
      Haul: {description: "Lift, endure"}
      Patch: {description: "Mend, stitch"}
      Scan: {description: "Search, deduce"}
      Sneak: {description: "Hide, creep"}
      Talk: {description: "Bargain, lie"}

choices:
  Name:
  Suit: {show: options}
  Reason:
    label: Out here for
    show: options
    from: [Money, A lost ship, The quiet, A warrant, Family]
  Moves: {show: checklist, pick: 1}
  Gear:
    collection: kit
    show: checklist
    pick: 0                     # nobody chooses until the job is under way
    description: Tick an item at the moment you need it.

fields:
  Portrait: {type: picture}
  Air:
    type: track
    boxes: tank
    description: Tick a box for each air you spend.
  Harm:
    names:
      1 Shaken: {Effect: '"None yet"'}
      2 Hurt: {Effect: '"One die less"'}
      3 Down: {Effect: '"Cannot act"'}
    columns: [Injury, Effect]
  Salvage:
    type: rows
    rows: 3
    columns:
      Find: {collection: finds, pick: 0}
      Load: find.load
      Worth: find.worth
  Lessons:
    type: track
    boxes: lessons_needed
    show: clock
    description: Fill a segment for each Bad roll. A full clock buys a move or a dot.
  Advances: {type: number, start: 0}      # how many clocks of lessons have been filled

advancement:
  advances:
    each:
      Lesson:
        one_of:
          moves: {pick: 1}
          actions: {points: 1, max: most_dots}

derived:
  Load:
    formula: sum(gear.load) + sum(salvage.load)
    description: Gear and salvage. Over {{ load_limit }}, you are heavy.

sheet:
  orientation: landscape
  hide: [actions_left, notes]
  layout:
    - |
      identity identity identity identity moves  moves
      actions  portrait gear     gear     moves  moves
      body     body     salvage  salvage  tables tables
  sections:
    identity: [name, suit, reason]
    actions:
      text: Add {{ action_points }} dots, up to {{ starting_dots }} in each.
    Body: {label: Air and harm, values: [air, harm]}
    salvage: [salvage, load]
    moves: [moves, lessons, advances]
    tables:
      label: Rolling
      text: Roll {{ base_dice }} dice and one for each dot. Each {{ hit }} or more is a hit. Spend {{ push_cost }} air for {{ push_dice }} more dice.
