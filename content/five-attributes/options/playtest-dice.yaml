title: Playtest Dice
description: A roll to play with, since the draft stops before it gives one.

constants:
  pool_size: 3
  base_die: 8
  ladder: "[die(4), die(6), die(8), die(10), die(12)]"
  # The grades of training, by name.
  untrained: 0
  trained: 1
  journeyman: 2
  master: 3

functions:
  raised_dice(training): if(training >= journeyman, journeyman_dice, 0) + if(training >= master, master_dice, 0)
  plain_dice(training): pool_size - raised_dice(training)
  needed(training): usual_successes * if(training = untrained, untrained_multiplier, 1)
  some_dice(number, size): if(number = 0, [], [text(number, die(size))])
  pool(training): some_dice(raised_dice(training), step(base_die, die_steps)) + some_dice(plain_dice(training), base_die)

rolls:
  successes(training, target):
    label: Successes
    roll: count([(raised_dice(training))d(step(base_die, die_steps)), (plain_dice(training))d(base_die)] >= target)
  succeeds(training, target):
    label: Succeeds
    roll: successes(training, target) >= needed(training)

tables:
  pools:
    title: Dice by training
    columns: [Grade, Dice, Successes needed]
    rows:
      Untrained: ["{{ pool(untrained) }}", "{{ needed(untrained) }}"]
      Trained: ["{{ pool(trained) }}", "{{ needed(trained) }}"]
      Journeyman: ["{{ pool(journeyman) }}", "{{ needed(journeyman) }}"]
      Master: ["{{ pool(master) }}", "{{ needed(master) }}"]
  chances:
    title: Chance of an ordinary task, before bonus points
    over: {target: 2-10}
    merge: no
    columns:
      Untrained: percent(chance(succeeds(untrained, target)))
      Trained: percent(chance(succeeds(trained, target)))
      Journeyman: percent(chance(succeeds(journeyman, target)))
      Master: percent(chance(succeeds(master, target)))

sheet:
  sections:
    Playtest dice:
      tables: [pools]
      text: A die succeeds if it reaches a Defense or beats a Willpower.
