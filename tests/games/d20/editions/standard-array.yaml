subtitle: Scores from the standard array
every_attribute:
  array: [15, 14, 13, 12, 10, 8]
