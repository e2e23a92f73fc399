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
continued: continued
points: Points
other: Other
