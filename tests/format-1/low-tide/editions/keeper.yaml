tags: [gm]
playbooks: [wader, wreckers]
kinds: [crew, foe]
margins: 18mm
page_background: art/ripples.svg
chapter_start: run-on
cards:
  Wares: {copies: 0}
remove: [collections.weapons.dart]
collections:
  weapons:
    entries:
      Gaff: {label: Long gaff, damage: 1d8}
per_playbook:
  wader:
    constants: {toughness: 8}
per_kind:
  crew:
    fields:
      Heat: {boxes: 6}
print:
  for: corner-shop
  binding: cased
  spine: 6mm
  cover_size: 350 x 260mm
  cover: art/wrap.svg
  profile: printers/corner-shop.icc
book_sheets: no
