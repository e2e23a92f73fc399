format: 1
title: The Wader
description: Goes in up to the neck.
constants: {toughness: 6}
every_attribute: {best_first: [Grit]}
choices:
  Moves:
    given: [Sure Foot]
    slots: 1
    from:
      Sure Foot: {text: "When you **cross soft ground**, roll {{ check_dice }}."}
      Long Breath: {text: You may stay under for a scene.}
      Strong Back: {text: You may carry two more load.}
collections:
  Knots:
    entries:
      Bowline: {text: It holds a swimmer.}
