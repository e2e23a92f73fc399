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
errata_bold: bold
errata_italic: italic
errata_struck: struck out
errata_plain: plain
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
read_me_pamphlet: Pamphlets. Print on both sides at actual size, turning on the short edge, and fold.
read_me_screen: Screens. One file is the whole sheet. Those with panels in their names have one panel to a page, for a home printer.
read_me_cards: Cards, with a folder for each deck. The letter and a4 files are for printing at home and cutting out. The pictures are for a virtual tabletop or a card printer.
read_me_sheets: "Sheets. Take the file for your paper: letter or a4. You can fill it in on a screen. Those that end in flat have no fields, and are for printing."
continued: continued
points: Points
other: Other
when: "When"
estimate: "Figures with ≈ are estimates from #1 rolls, to within ±#2."

# Formulas in words. #1 stands for the first part. What is in [ ] is left out where that part goes without saying.
formula_floor: "#1, rounded down"
formula_ceil: "#1, rounded up"
formula_round: "#1, rounded"
formula_mod: "the remainder of #1 ÷ #2"
formula_at_most: "#1, at most #2"
formula_at_least: "#1, at least #2"
formula_clamp: "#1, at least #2 and at most #3"
formula_max: "the highest[ of #1]"
formula_min: "the lowest[ of #1]"
formula_max_of_two: "the higher of #1"
formula_min_of_two: "the lower of #1"
formula_sum: "the total[ of #1]"
formula_count: "the number of #1"
formula_if: "#2 if #1, otherwise #3"
formula_and: "#1 and #2"
formula_or: "#1 or #2"
formula_not: "not #1"
formula_otherwise: "Otherwise"
formula_is: "#1 is #2"
formula_where: "#1, where #2"
formula_or_more: "#1 or more"
formula_or_less: "#1 or less"
formula_more_than: "more than #1"
formula_less_than: "less than #1"
formula_other_than: "not #1"
formula_no_less: "at least #1"
formula_no_more: "at most #1"
formula_and_count: "#1, and count those that show #2"
formula_and_take: "#1, and take #2"
formula_max_die: "the highest die[ of #1]"
formula_min_die: "the lowest die[ of #1]"
formula_highest: "the highest #2[ of #1]"
formula_lowest: "the lowest #2[ of #1]"
formula_successes: "the number of dice[ in #1] that show #2"
formula_items: "the number[ in #1] that are #2"
formula_dice_show: "#3 dice[ in #1] show #2"
formula_has_die: "a die[ in #1] shows #2"
formula_one_die: "just one die[ in #1] shows #2"
formula_no_die: "no die[ in #1] shows #2"
formula_has: "#1 includes #2"
formula_dice_match: "#2 dice[ in #1] match"
formula_alike: "#2 are alike[ in #1]"
formula_without: "#1 without #2"
formula_cancel: "#1, less one equal die for each of #2"
formula_reroll: "#1, rerolling each #2 once"
formula_again: "#1, with a further die for each #2"
formula_matches: "the size of the largest set[ in #1]"
formula_matched: "the face of the largest set[ in #1]"
formula_straight: "the length of the longest run[ in #1]"
formula_die: "#1 #2 die"
formula_dice: "#1 #2 dice"
formula_pick: "#1 drawn from #2"
formula_column: "#2[ on #1]"
formula_roll_again: "Roll again"
formula_roll_twice: "Roll twice[ on #2]"
formula_roll_times: "Roll #1 times[ on #2]"
