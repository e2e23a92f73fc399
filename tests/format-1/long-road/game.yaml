format: 1
title: Long Road
party: {level: 4}
pregens: 2
units: {gp: 1, sp: 1/10}
every_attribute:
  array: [15, 13, 10, 8]
  max: 18
  derived:
    Mod: floor((score - 10) / 2)
attributes: [Brawn, Speed, Wits, Charm]
collections:
  Spells:
    entries:
      Spark: {circle: 1}
      Mend: {circle: 1}
      Veil: {circle: 1}
      Hush: {circle: 1}
      Ward: {circle: 1}
      Blast: {circle: 2}
      Leap: {circle: 2}
      Bind: {circle: 2}
      Storm: {circle: 3}
      Gate: {circle: 3}
      Ruin: {circle: 4}
      Wish: {circle: 5}
      Rally: {circle: 0}
choices:
  Name: [Ada, Bram, Cleo, Dov]
  Kin:
    raises: yes
    from:
      Dwarf: {brawn: 2, hit_points: 3, pack: [Hammer]}
      Elf: {speed: 2, charm: -1}
  Past:
    from:
      Thief: {skills: {Sneak: 2, Climb: 1}}
      Clerk: {skills: {Lore: 1}}
  Feats:
    where: character.brawn >= least_brawn and character.level >= entry.level
    needs: after
    raises: yes
    pick: 1
    from:
      Dodge: {level: 1, least_brawn: 0}
      Roll: {level: 1, least_brawn: 0, after: Dodge}
      Whirl: {level: 6, least_brawn: 0, after: "Dodge, Roll"}
      Cleave: {level: 1, least_brawn: 16}
      Tough: {level: 3, least_brawn: 0, brawn: 1}
      Alert: {level: 1, least_brawn: 0}
      Rich: {level: 8, least_brawn: 0, pack: [Gem]}
  Gear:
    from:
      Sword: {price: 10 gp}
      Torch: {price: 5 sp, most: 3}
      Rope: {price: 1 gp}
    points: purse
    cost: price
    repeats: most
budgets:
  Skills:
    points: 4 + wits_mod
    max: 3
    cost: score * (score + 1) / 2
    over: [Sneak, Climb, Lore, Talk]
    derived:
      Target: 10 - score
fields:
  Level: {type: number, start: 1, max: 10}
  Pack: {type: list, start: [Bread]}
derived:
  Purse: 1d6 * 3
  Hit Points: {formula: hit_die + level * brawn_mod, min: 1, track: yes}
  Attack: {formula: brawn_mod, signed: yes}
advancement:
  level:
    each:
      hit_points: {add: 1d(hit_die)}
      skills: {points: 2, max: 5}
    at:
      3, 6, 9: {feats: {pick: 1}}
      4, 8:
        Boon:
          one_of:
            attributes: {points: 2}
            feats: {pick: 1}
