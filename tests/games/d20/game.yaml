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
  even_raise(ability): minor_raise * has(background.abilities, ability)
  focused_raise(ability): if(has(major_ability, ability), major_raise, minor_raise * has(raised_abilities, ability))
  raise(ability): if(spread = "Even", even_raise(ability), focused_raise(ability))
  if_proficient(list, item): proficiency_bonus * has(list, item)

# The attributes are the scores before the background raises them.
every_attribute:
  roll: 4d6kh3

attributes: [Base Strength, Base Dexterity, Base Constitution, Base Intelligence, Base Wisdom, Base Charisma]

choices:
  Name: [Aldith, Borro, Cyprian, Dagny, Emeric, Fenna, Gaspar, Hild]
  Class:
    from:
      Reaver:
        hit_die: 12
        priority: [Base Strength, Base Constitution, Base Dexterity]
        saves: [Strength, Constitution]
        skill_count: 2
        skills: [Athletics, Intimidation, Perception, Survival]
        gear: [Boarding axe, Bearskin]
      Lancer:
        hit_die: 10
        priority: [Base Strength, Base Dexterity, Base Constitution]
        saves: [Strength, Charisma]
        skill_count: 2
        skills: [Athletics, History, Insight, Perception, Persuasion]
        gear: [Ash lance, Pennant]
      Prowler:
        hit_die: 8
        priority: [Base Dexterity, Base Intelligence, Base Constitution]
        saves: [Dexterity, Intelligence]
        skill_count: 4
        skills: [Acrobatics, Deception, Insight, Investigation, Perception, Persuasion, Stealth]
        gear: [Boot knife, Ring of blank keys]
      Stargazer:
        hit_die: 6
        priority: [Base Intelligence, Base Wisdom, Base Constitution]
        saves: [Intelligence, Wisdom]
        skill_count: 2
        skills: [Arcana, History, Investigation, Medicine]
        gear: [Astrolabe, Almanac]
  Background:
    from:
      Bargehand:
        abilities: [Strength, Constitution, Wisdom]
        feat: Sure Footing
        first_skill: Athletics
        second_skill: Nature
        tool: Rigging kit
        gear: [Boat hook, 12 gold]
      Bell Founder:
        abilities: [Strength, Intelligence, Charisma]
        feat: True Ear
        first_skill: Religion
        second_skill: Performance
        tool: Casting molds
        gear: [Tuning hammer, 9 gold]
      Night Courier:
        abilities: [Dexterity, Constitution, Wisdom]
        feat: Short Cuts
        first_skill: Perception
        second_skill: Animal Handling
        tool: Sealing kit
        gear: [Shuttered lamp, 15 gold]
  Species:
    from:
      Lowlander: {size: Medium, speed: 30}
      Burrowkin: {size: Small, speed: 30}
      Longshank: {size: Medium, speed: 35}
  Spread: [Focused, Even]
  Other Languages:
    pick: extra_languages
    from: [Barge Cant, Burrow, High Fell, Old Tower, Reedspeech, Salt Sign]
  Order: [Lawful, Neutral, Chaotic]
  Morals: [Good, Neutral]

fields:
  Level: {type: number, start: 1, min: 1, max: 20}
  XP: {type: number, start: 0}

derived:
  Raised Abilities: pick(2, background.abilities)
  Major Ability: pick(1, raised_abilities)
  Strength: {formula: 'base_strength + raise("Strength")', max: highest_score}
  Strength Mod: {formula: modifier(strength), signed: yes}
  Strength Save: {formula: 'strength_mod + if_proficient(class.saves, "Strength")', signed: yes}
  Dexterity: {formula: 'base_dexterity + raise("Dexterity")', max: highest_score}
  Dexterity Mod: {formula: modifier(dexterity), signed: yes}
  Dexterity Save: {formula: 'dexterity_mod + if_proficient(class.saves, "Dexterity")', signed: yes}
  Constitution: {formula: 'base_constitution + raise("Constitution")', max: highest_score}
  Constitution Mod: {formula: modifier(constitution), signed: yes}
  Constitution Save: {formula: 'constitution_mod + if_proficient(class.saves, "Constitution")', signed: yes}
  Intelligence: {formula: 'base_intelligence + raise("Intelligence")', max: highest_score}
  Intelligence Mod: {formula: modifier(intelligence), signed: yes}
  Intelligence Save: {formula: 'intelligence_mod + if_proficient(class.saves, "Intelligence")', signed: yes}
  Wisdom: {formula: 'base_wisdom + raise("Wisdom")', max: highest_score}
  Wisdom Mod: {formula: modifier(wisdom), signed: yes}
  Wisdom Save: {formula: 'wisdom_mod + if_proficient(class.saves, "Wisdom")', signed: yes}
  Charisma: {formula: 'base_charisma + raise("Charisma")', max: highest_score}
  Charisma Mod: {formula: modifier(charisma), signed: yes}
  Charisma Save: {formula: 'charisma_mod + if_proficient(class.saves, "Charisma")', signed: yes}
  Proficiency Bonus: {formula: proficiency(level), signed: yes}
  Hit Die: {formula: class.hit_die, type: die}
  Hit Points:
    formula: hit_die + constitution_mod + (level - 1) * max(1, floor(hit_die / 2) + 1 + constitution_mod)
    track: true
  Armor Class: 10 + dexterity_mod
  Initiative: {formula: dexterity_mod, signed: yes}
  Melee Attack: {formula: strength_mod + proficiency_bonus, signed: yes}
  Ranged Attack: {formula: dexterity_mod + proficiency_bonus, signed: yes}
  Class Skills: pick(class.skill_count, class.skills)
  Skills: {formula: "class_skills + [background.first_skill, background.second_skill]", slots: 6}
  Passive Perception: 10 + wisdom_mod + if_proficient(skills, "Perception")
  Feat: background.feat
  Tool: background.tool
  Size: species.size
  Speed: {formula: species.speed, unit: ft}
  Languages: {formula: '["Common"] + other_languages', slots: 3}
  Gear: {formula: class.gear + background.gear, slots: 6}

require:
  - not has(class_skills, background.first_skill) and not has(class_skills, background.second_skill)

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
  hide: [raised_abilities, major_ability, class_skills, other_languages]
