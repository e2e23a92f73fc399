book: Book
menu: Menu
skip: Skip to the text
messages: Rolls and messages
close: Close
clear: Clear
search: Search
search_hint: Type a word of a rule, a name or a heading.
found: "Found: {count}"
nothing_found: Nothing found.
show_more: Show more
whole_book: Whole book
filter: Filter
any: Any
dice: Dice
roll: Roll
roll_die: "Roll {die}"
roll_again: Roll again
roll_failed: The rules give no result for this roll.
rolls: Rolls
log: Log
modifier: Modifier
tap_dice: Tap some dice
die_dropped: dropped
die_rerolled: rolled again
die_extra: extra
characters: Characters
character: Character
build_character: Make a character
random_character: Random character
blank_sheet: Blank sheet
load_file: Open a file
load_link: Paste a character’s link
open: Open
save_file: Save to a file
save_all: Save all to a file
save_link: Copy a link
link_copied: The link is copied. It holds the whole character, as it is now.
link_shown: Copy this link. It holds the whole character, as it is now.
print: Print
delete: Delete
deleted: "{name} is deleted."
undo: Undo
redo: Redo
more: More
back: Back
next: Next
advance: Advance
advanced: "{name} has advanced."
by_chance: Leave it to chance
rest_by_chance: Leave the rest to chance
so_far: So far
finished: Ready to play
open_sheet: Open the sheet
what_to_make: What will you make?
storage_note: Characters are kept in this browser, which may forget them. Save each to a file or a link.
not_stored: This browser’s storage is full or switched off. Your character is only on this page until you save it to a file.
unsaved: Not stored
changed_elsewhere: "{name} was changed in another tab, and is shown as it is there."
deleted_elsewhere: "{name} was deleted in another tab. Any change here keeps it."
both_kept: "{name} was also changed in another tab. Both versions are in your list."
damaged_file: That is no character, or it is damaged. Nothing was changed.
damaged: Damaged. You can still save it to a file.
no_sheet: It is from another game or edition. It is kept as it is.
other_version: "This character was last changed with version {version} of the game. Its numbers now follow this version."
unknown_values: This version of the game has no place for these values. They are kept, and saved with the character.
closed_where: "Needs: {words}"
closed_where_unsaid: Not open to this character.
closed_needs: "Take first: {words}"
closed_among: "Not among: {words}"
closed_had: You have it already.
closed_unsold: Not for sale.
closed_cost: "Costs {words}, which is more than you have left."
closed_room: There is no room for it.
closed_top: It can go no higher.
closed_unfit: That does not fit this step.
closed_unfit_swaps: "Too many swaps. Allowed: {words}"
closed_options: "Not open to you ({count})"
costs: "Costs {words}"
to_spend: "Left to spend: {words}"
assign_scores: Put each score where you want it.
may_swap: "Swaps that you may make: {words}"
not_allowed: The rules do not allow this character
start_again: Start again
only_to_read: This copy is for reading. Start a sheet of your own to write on.
only_json: "This page opens only JSON: its own files, and what rulepress prints with --json."
fill_in: "Fill in {name} first."
