genres: [desert]
options: []
remove: [every_attribute.roll]
every_attribute:
  points: 12
  min: 8
  max: 15
  cost: score - 8 + max(0, score - 13)
attributes:
  Purse: {min: 1}
