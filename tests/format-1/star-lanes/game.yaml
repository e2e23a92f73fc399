format: 1
title: Star Lanes
every_attribute: {roll: 2d6, min: 1, max: 15}
attributes: [Body, Mind, Rank]
tables:
  happenings:
    roll: 1d6 + floor(terms / 3)
    rows:
      1: {Event: Wounded, Body: -1}
      2-3: {Event: Drilled, Skills: {Guns: 1}}
      4: {Event: Studied, Mind: 1, Skills: {Engines: 1}}
      5: {Event: Flew, Skills: {Pilot: 1}, Gear: [Flight jacket]}
      6+: {Event: Promoted, Rank: 1, Cash: 1d6 * 100}
choices:
  Career:
    where: mind >= least_mind
    from:
      Navy: {least_mind: 7, survival: 5}
      Drifter: {least_mind: 0, survival: 4}
  Events: {table: happenings, raises: yes, repeats: yes}
  Perks: {from: [Ship share, Pension, Blade, Contact], pick: floor(terms / 2)}
budgets:
  Skills: {points: 1, max: 4, over: [Guns, Engines, Pilot], where: 'entry.name != "Pilot" or career = "Navy"'}
fields:
  Terms: {type: number, start: 0}
  Age: {type: number, start: 18}
  Cash: {type: number}
  Gear: {type: list}
derived:
  Savings: (terms)d6
advancement:
  terms:
    while: terms < 7 and 2d6 >= career.survival
    each:
      age: {add: 4}
      events: {pick: 1}
    at:
      4+: {body: {add: "-(1d6 >= 4)"}}
