title: Wreckers
kind: crew
fields:
  Cargo: {type: list, slots: 2, start: [Salt]}
