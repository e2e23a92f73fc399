title: Fen Market
language: de
units: {K: 1, S: 12 K}
tables:
  wares:
    from: wares.csv
    fields: {Bonus: {signed: yes}, Haken: {only: gm}}
    derived: {Paar: preis * 2}
    require: [preis > 0]
collections:
  Foes:
    fields: {wounds: track}
    line: "{{ name }} ({{ hp }} HP, {{ armour }} Armour)"
    entries:
      Eel: {hp: 3, wounds: 2}
      Pike: {hp: 5, armour: 1, only: gm}
choices:
  Kit: {table: wares, points: 30, cost: preis}
derived:
  Spent: sum(kit.preis)
  Stock: sum(wares.paar)
  Life: sum(foes.hp)
