format: 1
title: Twenty Sides
subtitle: A first-level adventurer
version: 1.0
credits: >-
  The mechanics come from the System Reference Document 5.2.1 by Wizards of the Coast LLC, licensed under
  [CC BY 4.0](https://creativecommons.org/licenses/by/4.0/). This game is unofficial, and its wording, classes,
  backgrounds, species and languages are new.

constants:
  highest_score: 20
  major_raise: 2
  minor_raise: 1
  extra_languages: 2

functions:
  modifier(score): floor((score - 10) / 2)
  proficiency(at_level): 1 + ceil(at_level / 4)
  if_proficient(list, item): proficiency_bonus * has(list, item)

every_attribute:
  roll: 4d6kh3
  swaps: any
  best_first: class.priority
  max: highest_score
  derived:
    Mod: modifier(score)
    Save: mod + if_proficient(class.saves, attribute)

attributes: [Strength, Dexterity, Constitution, Intelligence, Wisdom, Charisma]

choices:
  Name: [Aldith, Borro, Cyprian, Dagny, Emeric, Fenna, Gaspar, Hild]
  Class:
    from:
      Reaver:
        hit_die: 12
        priority: [Strength, Constitution, Dexterity]
        saves: [Strength, Constitution]
        skill_count: 2
        skills: [Athletics, Intimidation, Perception, Survival]
        gear: [Boarding axe, Bearskin]
      Lancer:
        hit_die: 10
        priority: [Strength, Dexterity, Constitution]
        saves: [Strength, Charisma]
        skill_count: 2
        skills: [Athletics, History, Insight, Perception, Persuasion]
        gear: [Ash lance, Pennant]
      Prowler:
        hit_die: 8
        priority: [Dexterity, Intelligence, Constitution]
        saves: [Dexterity, Intelligence]
        skill_count: 4
        skills: [Acrobatics, Deception, Insight, Investigation, Perception, Persuasion, Stealth]
        gear: [Boot knife, Ring of blank keys]
      Stargazer:
        hit_die: 6
        priority: [Intelligence, Wisdom, Constitution]
        saves: [Intelligence, Wisdom]
        skill_count: 2
        skills: [Arcana, History, Investigation, Medicine]
        gear: [Astrolabe, Almanac]
  Background:
    from:
      Bargehand:
        abilities: [Strength, Constitution, Wisdom]
        feat: Sure Footing
        skills: [Athletics, Nature]
        tool: Rigging kit
        gear: [Boat hook, 12 gold]
      Bell Founder:
        abilities: [Strength, Intelligence, Charisma]
        feat: True Ear
        skills: [Religion, Performance]
        tool: Casting molds
        gear: [Tuning hammer, 9 gold]
      Night Courier:
        abilities: [Dexterity, Constitution, Wisdom]
        feat: Short Cuts
        skills: [Perception, Animal Handling]
        tool: Sealing kit
        gear: [Shuttered lamp, 15 gold]
  Species:
    from:
      Lowlander: {size: Medium, speed: 30}
      Burrowkin: {size: Small, speed: 30}
      Longshank: {size: Medium, speed: 35}
  Spread:
    from:
      Focused: {majors: 1, minors: 1}
      Even: {majors: 0, minors: 3}
  Major Raises:
    from: &abilities [Strength, Dexterity, Constitution, Intelligence, Wisdom, Charisma]
    where: has(background.abilities, entry.name)
    prefer: has(class.priority, entry.name)
    pick: spread.majors
    raises: major_raise
  Minor Raises:
    from: *abilities
    where: has(background.abilities, entry.name)
    prefer: has(class.priority, entry.name)
    without: major_raises
    pick: spread.minors
    raises: minor_raise
  Other Languages:
    pick: extra_languages
    from: [Barge Cant, Burrow, High Fell, Old Tower, Reedspeech, Salt Sign]
  Order: [Lawful, Neutral, Chaotic]
  Morals: [Good, Neutral]

fields:
  Level: {type: number, start: 1, min: 1, max: 20}
  XP: {type: number, start: 0}

derived:
  Proficiency Bonus: {formula: proficiency(level), signed: yes}
  Hit Die: {formula: class.hit_die, type: die}
  Hit Points:
    formula: hit_die + constitution_mod + (level - 1) * max(1, floor(hit_die / 2) + 1 + constitution_mod)
    track: true
  Armor Class: 10 + dexterity_mod
  Initiative: {formula: dexterity_mod, signed: yes}
  Melee Attack: {formula: strength_mod + proficiency_bonus, signed: yes}
  Ranged Attack: {formula: dexterity_mod + proficiency_bonus, signed: yes}
  Skills:
    formula: background.skills + pick(class.skill_count, without(class.skills, background.skills))
    slots: 6
  Passive Perception: 10 + wisdom_mod + if_proficient(skills, "Perception")
  Feat: background.feat
  Tool: background.tool
  Size: species.size
  Speed: {formula: species.speed, unit: ft}
  Languages: {formula: '["Common"] + other_languages', slots: 3}
  Gear: {formula: class.gear + background.gear, slots: 6}

tables:
  modifiers:
    title: Modifiers
    over: {score: 3-20}
    columns:
      Modifier: signed(modifier(score))
  proficiencies:
    title: Proficiency by level
    over: {level: 1-20}
    columns:
      Bonus: signed(proficiency_bonus)

rolls:
  check(bonus): 1d20 + bonus
  advantage(bonus): 2d20kh1 + bonus
  disadvantage(bonus): 2d20kl1 + bonus

sheet:
  hide: [other_languages]
