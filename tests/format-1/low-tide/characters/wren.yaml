name: Wren
genre: summer
playbook: wader
values:
  grit: 15
  wits: 12
  charm: 9
  nerve: 2
  kin: Islander
  youth: At sea
  lore: [Cooking]
  known: [Slack Water]
  gear: [Lantern]
  moves: [Sure Foot, Long Breath]
  tide: 2
  dig: 2
  haul: 1
  portrait: art/shell.svg
  attacks:
    - {weapon: Gaff, skilled: yes}
  skills:
    - {name: Climb, trained: yes}
