subtitle: Scores by point buy
functions:
  price(score): score - 8 + max(0, score - 13)
every_attribute:
  points: 27
  min: 8
  max: 15
  cost: price(score)
tables:
  prices:
    title: The price of a score
    over: {score: 8-15}
    columns:
      Points: price(score)
