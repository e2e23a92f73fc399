subtitle: Scores from the standard array
remove: [every_attribute.roll]
every_attribute:
  array: [15, 14, 13, 12, 10, 8]
  best_first: class.priority
