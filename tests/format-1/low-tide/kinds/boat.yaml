title: Boat
book_sheets: no
attributes: {Hull: 1d4}
derived: {Hold: hull * 3}
fields:
  Leaks: {type: track, boxes: 4}
  Log: {lines: 2}
  Hands:
    type: rows
    rows: 2
    columns:
      Post: {from: [Helm, Lookout], description: Where they stand}
      Youth: {table: youths}
      Pay: {type: number}
sheet:
  artwork: art/boat-sheet.svg
  place:
    name: {at: [20, 20, 80, 8], size: 14, align: center, page: 1}
    hold: [45, 40, 16, 16]
    leaks: [20, 62, 40, 5]
    log: {at: [20, 75, 100, 14], lines: 2}
    hands: {at: [20, 100, 100, 14], widths: [3, 3, 1], columns: 3, gap: 1}
