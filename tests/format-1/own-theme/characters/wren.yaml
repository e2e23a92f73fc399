name: Wren
genre: harbour
values: {grit: 12, wits: 9, luck: 14, nerve: 7, coins: 31, alias: Sparrow}
