constants: {hit_die: 4}
every_attribute: {best_first: [Wits]}
choices:
  Spellbook: {collection: spells, where: circle >= 1 and circle <= top_circle, pick: 2}
  Prepared: {from: spellbook, pick: "max(1, wits_mod + floor(level / 3))"}
  Circles:
    from: {First: {at: 1}, Second: {at: 3}, Third: {at: 5}}
    where: level >= at
    pick: all
derived:
  Top circle: ceil(level / 2)
advancement:
  level:
    each:
      spellbook: {pick: 1}
