# A character written by hand. Chapters cite her as {{ wren.brawn }} or print her with ::character wren.
name: Wren
values:                         # what is left out is rolled
  brawn: 13
  calling: Courier
