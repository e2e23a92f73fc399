# A playbook as full as they come: twelve actions, eight moves of fifty words, harm, a clock and gear with load.
title: The Wrecker
constants: {push_cost: 2}

budgets:
  Actions:
    points: 4
    max: 2
    boxes: 4
    show: dots
    over:
      Chart:
      Mend:
      Pry: {given: 2}
      Watch:
      Brawl: {given: 1}
      Climb:
      Dive:
      Skulk:
      Bargain:
      Charm:
      Order:
      Pray:

choices:
  Name: [Ansa Reed, Bettany Crake, Corm Teal, Dunlin Shaw, Essen Pike, Fulmar Grey]
  Look:
    show: options
    from: [Salt-stained, Broad, Limping, Tattooed, Soft-spoken, Overdressed]
  Moves:
    show: checklist
    pick: 1
    given: [Door Opener]
    from:
      Door Opener:
        text: >-
          When you **force a way in**, roll Pry. On a full success the way is open and nobody has heard a thing. On a
          partial success it is open, but choose one: it will never shut again, someone comes to look, or your best
          tool stays behind in the frame.
      False Lights:
        text: >-
          When you **hang a lantern where none should be**, name the vessel that you mean to fool and roll Chart. On a
          success it steers where you wish. On a full success its watch will later swear that the light stood somewhere
          else, and will be believed by the court.
      Strong Back:
        text: >-
          You may **carry two more load** than your crew agreed upon without seeming burdened. When you drop all of it at
          once to run, swim or catch a falling friend, take an extra die for that roll, and say which one thing you could
          not bear to let go of.
      Knows the Tide:
        text: >-
          When you **wait for the water to turn** before you act, ask the table two questions about what the ebb uncovers or
          the flood will hide. The answers are true. Anyone who follows your lead takes an extra die until the tide turns
          again or the plan falls to pieces.
      Not Drowned Yet:
        text: >-
          When you **would take severe harm from water, cold or a fall**, you may spend {{ push_cost }} stress to wash up
          somewhere else instead. You arrive in the next scene, soaked and short of one item. Say who pulled you out, and
          what they now think that you owe them.
      Salvage Rights:
        text: >-
          When you **pick over a wreck or a ruin** after the danger has passed, you always find one thing that somebody
          wants back. Choose whether it is valuable or harmless; it is never both. Selling it earns a coin, and returning
          it earns a favour from its rightful owner's family.
      Shore Family:
        text: >-
          Half of the coast is cousin to you. When you **knock at a poor door after dark**, you get a meal, a bed and a lie
          told on your behalf. If you bring trouble in with you, mark the house: it will not open to you again before next
          spring.
      One Good Blow:
        text: >-
          When you **put everything into a single swing**, spend {{ push_cost }} stress and do not roll. Whatever you hit
          breaks, be it a mast, a chain or a jaw. Then the table tells you what else was resting on it, and how long you
          have to get well clear of it.
  Gear:
    show: checklist
    pick: 3
    from:
      Crowbar: {load: 1}
      Boat hook: {load: 2}
      Dark lantern: {load: 1}
      Rope: {load: 1}
      Maul: {load: 2}
      Oilskins: {load: 1}
      Powder keg: {load: 3}
      Spyglass: {load: 0}

fields:
  Alias:
  Stress: {type: track, boxes: 9}
  Healing: {type: track, boxes: 6, show: clock, description: "When it is full, each harm drops one level."}
  Harm:
    names:
      Severe: {Effect: '"Need help"'}
      Serious: {Effect: '"One die less"'}
      Light: {Effect: '"Less effect"'}
    columns: [Injury, Effect]

derived:
  Load: {formula: sum(gear.load), description: "Up to 3 is light, 6 is heavy"}

sheet:
  orientation: landscape
  layout:
    - |
      identity identity moves
      actions  harm     moves
      gear     notes    moves
  sections:
    identity: [name, alias, look]
    actions:
    moves:
    harm: [harm, stress, healing]
    gear: [gear, load]
