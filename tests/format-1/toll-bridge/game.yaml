format: 1
title: Toll Bridge
version: "1"
language: en
pregens: 0
constants: {Span: 40}
attributes:
  Grit: {roll: 2d4}
tables:
  Tolls:
    columns: [Traveller, Pence, Haggle]
    rows:
      Drover: [2, Never]
      Pedlar: [3, Always]
      Monk: [0, Never]
    fields:
      Haggle: {except: players}
    layout: "## {{ name }}\n\nPays {{ pence }} at the bar."
    line: "{{ name }} owes {{ pence }}"
  Sounds:
    rows: [Hooves, Bells, Wheels, Geese]
collections:
  Tools:
    entries:
      Pole: {price: 1, sort: Wood}
      Mallet: {price: 2, sort: Wood}
      Chain: {price: 3, sort: Iron}
      Hook: {price: 1, sort: Iron}
choices:
  Name: [Ansa, Birch, Corvin]
  Post: [Gate, Tower]
  Regulars:
    show: checklist
    from:
      The miller: {favours: 1}
      The reeve: {favours: 2}
      The smith: {favours: 1}
      The nun: {favours: 3}
    marks:
      Friend: {label: Trusted, where: entry.favours < 3, pick: 1, given: [The miller]}
      Debtor: {points: 2, cost: entry.favours}
budgets:
  Skills:
    points: 3
    max: 4
    over:
      Count:
        derived: {Double: score * 2}
      Swim: {given: 1}
      Signal: {where: post = "Tower"}
  Schooling:
    shares: skills
    points: 1
    where: entry.name = "Count"
fields:
  Level: {type: number, start: 1, max: 3}
  Purse: {type: number, start: 2}
  Repairs:
    row_names: no
    names: [Deck, Rail]
    columns:
      Work: {type: track, boxes: 2, ticks: 4}
      Tools: {collection: tools, points: 3, cost: entry.price, prefer: entry.price}
advancement:
  level:
    each:
      purse: {add: 1d4, text: A share of the tolls}
