# A kind has a sheet of its own, and none of a salvager's values.
title: The Crew
description: One tug, and what is owed on her.
pregens: 1

constants:
  loan: 40
  tug_points: 3

budgets:
  Tug:
    points: tug_points
    max: starting_dots
    boxes: most_dots
    show: dots
    over:
      Engines: {description: Get there first}
      Sensors: {description: Know what is waiting}
      Winch: {description: Pull someone out}

choices:
  Name: [Second Opinion, Finders Keepers, Aunt Agony, Low Offer, Nearly Ours, Mind the Paint]
  Lender:
    show: options
    from: [Meridian Mutual, The dockers' union, A patient gangster, Somebody's mother]
  Quirk:
    show: options
    from: [Pulls to the left, Smells of oranges, Was a wreck herself, Hums at night]
  Refits:
    show: checklist
    pick: 1
    description: Start with one. Each further refit costs {{ refit_price }} scrip.
    from:
      Sick Bay: {text: "When you **rest between jobs**, all your harm heals for free."}
      Long Hose: {text: "When you **enter the first two compartments** of a wreck, you spend no air."}
      Cargo Mule: {text: "When you **send the mule home**, once a job, it takes one find safely to the tug."}
      Quiet Clamps: {text: "When you **dock**, the first loud thing that you do fills no segment of the Waking."}
      Friend at the Registry: {text: "When you **report a rescue**, the fee is doubled."}
      Galley Table: {text: "When you **eat together after a job**, each of you says what scared you, and fills a segment of Lessons."}

fields:
  Survivors: {label: People who owe us their lives, lines: 4}
  Scrip: {type: number, given: 0, description: Cash in the tin}
  Waking: {label: The Waking, type: track, boxes: waking_clock, show: clock, description: "For the wreck you are on. At half, she notices you."}
  Repossession: {type: track, boxes: 4, show: clock, description: "Fill a segment for each short installment. When it is full, they come for the tug."}
  Inquiry: {type: track, boxes: 6, show: clock, description: "Lies fill it. When it is full, an inspector joins your next job."}
  Jobs:
    type: rows
    rows: 12
    columns:
      Wreck:
      Saved: number
      Earned: number
      Repaid: number

derived:
  Debt:
    formula: loan - sum(jobs.repaid)
    description: "{{ loan }}, less all you have repaid"

sheet:
  orientation: landscape
  hide: [tug_left, notes]
  layout:
    - |
      identity identity refits
      tug      jobs     refits
      trouble  jobs     survivors
      money    jobs     tables
  sections:
    identity: [name, lender, quirk]
    tug:
      text: Spend {{ tug_points }} dots. Nothing starts above {{ starting_dots }}.
    Trouble: [waking, repossession, inquiry]
    Money: [scrip, debt]
