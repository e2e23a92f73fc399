genres: [desert]
options: []
remove: [every_attribute.roll]
every_attribute:
  array: [15, 12, 9]
  best_first: '["Thirst"]'
