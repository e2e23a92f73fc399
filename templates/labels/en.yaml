quotes: “”‘’
contents: Contents
index: Index
articles: the, a, an
page: p.
notes: Notes
version: Version
reference: Rules reference
character_sheet: Character sheet
character_sheets: Character sheets
name: Name
description: Description
formula: Formula
starts_at: Starts at
note: Note
example: Example
ruling: Ruling
picture: Picture
map: Map
track: "Boxes to tick: #"
hexes: A grid of hexes
clock: "A blank clock with # segments"
missing_picture: Missing picture
result: Result
chance: Chance
at_least: At least
mean: Average
chart: Chart
yes: Yes
no: No
rule: Rule
before: Before
after: Now
added: New
removed: Removed
gains: Gains
or: or
scores: Scores
statistics: Statistics
details: Details
tables: Tables
full: Full
current: Now
max: Max
left: Left
seed: Seed
choose: "Choose #"
choose_more: "Choose # more"
errata: Errata
errata_key: Words that are gone are struck out, and new ones are in bold.
errata_none: Nothing that is printed has changed.
errata_rules: Rules
errata_book: The book
errata_now: now
errata_reprint: Print again
ready_made: Ready-made characters
read_me: Read me
read_me_base: "To play it, you also need #."
read_me_rulebook: The book, for reading on a screen. Start here.
read_me_spreads: The same book with facing pages side by side, for a wide screen.
read_me_booklet: The book as a booklet. Print it on both sides, turning on the short edge, then fold it and staple it.
read_me_ink_saver: The book with little ink, for printing at home.
read_me_web: The book as one web page, for a phone. It needs no connection.
read_me_reference: "The rules in brief, for the table. Take the file for your paper: letter or a4."
read_me_handouts: "Handouts. Where there is a choice, take the file for your paper: letter or a4."
read_me_cards: Cards, with a folder for each deck. The letter and a4 files are for printing at home and cutting out. The pictures are for a virtual tabletop or a card printer.
read_me_sheets: "Sheets. Take the file for your paper: letter or a4. You can fill it in on a screen. Those that end in flat have no fields, and are for printing."
continued: continued
points: Points
other: Other
