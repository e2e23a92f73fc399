constants: {hit_die: 10}
every_attribute: {best_first: [Brawn]}
choices:
  Style: [Duelist, Guard]
derived:
  Knacks: '["Second Wind"]'
advancement:
  level:
    each:
      attack: {add: 1}
    at:
      2: {knacks: {add: [Surge]}}
      3: {style: {pick: 1}}
