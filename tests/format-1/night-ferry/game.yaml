title: Night Ferry
paper: 6x9
pregens: 0
rolls:
  test(dice): {roll: 1d6 + dice}
budgets:
  Actions: {points: 2, max: 2, boxes: 3, show: dots, over: {Steer: {given: 1}, Listen: , Haggle: }}
choices:
  Name: [Oda, Pell]
  Haste: {show: options, from: [Slow, Steady, Swift]}
  Cargo:
    show: checklist
    pick: 1
    size: entry.bulk
    from: {Lamp: {bulk: 1}, Coffin: {bulk: 3}, Oar: {bulk: 2}}
  Fares: {show: checklist, marks: [Owed, Feared], from: [The widow, The judge, The twins]}
  Landings:
    show: grid
    across: 3
    pick: 0
    given: [Home]
    from: {Mill: {text: Flour for a song}, Home: , Weir: , Chapel: , Marsh: {text: Nobody follows}}
    links: [[Mill, Home, Weir], [Home, Marsh]]
derived:
  Craft: (steer > 0) + (listen > 0) + (haggle > 0)
  Draught: cargo_used + count(landings) + floor(oath / 4)
  Pull: {formula: 'tide + if(haste = "Swift", 2, 0)', signed: yes}
  Watched: {formula: 'fares.feared = "The judge"'}
fields:
  Tide: {type: track, min: -3, max: 4, start: 1}
  Scars: {type: track, boxes: 2}
  Dread: {type: track, boxes: 12, max: 10 + scars}
  Oath: {type: track, boxes: 4, ticks: 4, start: 5}
  Hold: {type: list, slots: 2, start: [Rope]}
  Hurts:
    headings: no
    columns: {First: , Second: , Effect: {formula: '""'}}
    names:
      Grave: {First: {span: 2}, Effect: '"Cannot row"'}
      Sore: {Effect: '"Slowed"'}
      Slight: {Second: {absent: yes}}
sheet:
  paper: letter
  orientation: landscape
  density: dense
  sections:
    Craft: [craft, steer, listen, haggle]
    Nerves: [tide, scars, dread, oath]
