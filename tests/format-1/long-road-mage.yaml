name: Wren
playbook: mage
description: Owes the ferryman.
write_ins: [Sward]
values:
  level: 3
  kin: Elf
  past: Clerk
  brawn: 10
  speed: 10
  wits: 15
  charm: 12
  hit_points: 9
  hit_points_current: 4
  feats: [Dodge, Roll]
  spellbook: [Spark, Mend, Veil, Blast]
  prepared: [Spark, Mend, Blast]
  Skills: {Sneak: 2, Climb: 2, Lore: 2, Talk: 1}
  purse: 6
  gear: [Rope, Sward]
  pack: [Bread, Lute]
