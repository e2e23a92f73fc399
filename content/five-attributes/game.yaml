format: 1
title: Five Attributes
cover_drawing: 2
subtitle: One set of rules for any world
version: 1.0
language: en-US
description: >-
  A knight, a starship mechanic and a tired detective can all be told in five numbers. Choose the levels, see what follows
  from them, and find out what it takes to talk your hero into something they will regret.
credits: >-
  The mechanics come from Sean Ropp's draft *Making Your Own Game System From Scratch, Part 1* (2015), whose author
  reserves his rights. This is an unofficial presentation of an unfinished design. The wording, the skills, the sample
  characters, the playtest dice and everything marked as a ruling belong to this edition, and are not his.

constants:
  lowest_level: 1
  benchmark_level: 5
  highest_printed_level: 10
  traits_per_level: 1
  effort_cost: 1                # Stamina, for most strenuous actions
  overload_weight: 10           # lb past a heavy lift, for each success
  overload_stamina: 1
  overload_endurance: 1
  untrained_multiplier: 2
  journeyman_dice: 1
  master_dice: 2                # on top of the Journeyman's
  die_steps: 1
  base_training: 2
  training_per_level: 1
  # This edition's rulings.
  step_cost: 1
  point_value: 1
  usual_successes: 1
  levels_per_advance: 1

functions:
  half(number): floor(number / 2)

every_attribute:
  roll: 1d4 + 1
  min: lowest_level

attributes:
  Might:
    description: Force and toughness
  Agility:
    description: Precision, coordination and fluid movement
  Intellect:
    description: Knowledge, problem solving and learning
  Reason:
    description: Perception and will
  Presence:
    description: Personality, and dealing with others

derived:
  Lift:
    formula: might + 2
    unit: lb
    description: Weight carried without effort
  lift_light:
    label: Light Lift
    formula: lift * 2
    unit: lb
    description: A slight strain
  lift_average:
    label: Average Lift
    formula: lift * 4
    unit: lb
    description: A real strain
  lift_heavy:
    label: Heavy Lift
    formula: lift * 8
    unit: lb
    description: The most you can lift without a roll
  Melee Damage Bonus:
    formula: might
    description: Added to unarmed and melee attacks
  Resilience:
    formula: half(might)
    description: Physical harm ignored when hit
  Endurance:
    formula: might * 10
    track: true
    description: Non-lethal harm taken before you fall unconscious
  Stamina:
    formula: might * 5
    track: true
    description: Spent on strenuous actions
  Recovery:
    formula: might
    description: Stamina regained per restful turn, and Endurance per minute after combat
  Health:
    formula: might * 2
    description: Injuries that leave you unconscious
  Death At:
    formula: health * 2
    description: Injuries that kill you
  Active Defense:
    formula: agility * 2
    description: What an attacker's die must reach
  Passive Defense:
    formula: half(active_defense)
    description: The same, when you are off guard or not defending
  Actions:
    formula: 1 + half(agility)
    description: What you can do in a turn
  Agility Skill Bonus:
    formula: agility
    description: Points that raise dice in Agility skills
  Intellect Skill Bonus:
    formula: intellect
    description: Points that raise dice in Intellect skills
  Training Levels:
    formula: intellect + base_training
    description: Spent on skills of any attribute
  Reason Skill Bonus:
    formula: reason
    description: Points that raise dice in Reason skills
  Willpower:
    formula: reason * 2
    description: What a die must beat to influence you
  Presence Skill Bonus:
    formula: presence
    description: Points that raise dice in Presence skills
  Willpower Against Nature:
    formula: willpower + half(presence)
    description: When pushed to act against your nature
  Willpower Within Nature:
    formula: willpower - half(presence)
    description: When pushed to act in line with your nature

budgets:
  Training:
    points: training_levels
    steps: [Untrained, Trained, Journeyman, Master]
    cost: score * step_cost
    show: dots
    over:
      Athletics: {description: "Might: climbing, swimming, hauling"}
      Fighting: {description: "Might: fists, blades and furniture"}
      Shooting: {description: "Agility: anything thrown or fired"}
      Stealth: {description: "Agility: quiet feet and light fingers"}
      Medicine: {description: "Intellect: wounds, fevers, poisons"}
      Tinkering: {description: "Intellect: locks, engines, circuits"}
      Awareness: {description: "Reason: the detail that is out of place"}
      Insight: {description: "Reason: what someone is not saying"}
      Persuasion: {description: "Presence: bargains, pleas and orders"}
      Deception: {description: "Presence: lies, bluffs and disguises"}

choices:
  Name:
    - Amara Voss
    - Benedek Oru
    - Cass Tolliver
    - Dov Marchetti
    - Esi Lindqvist
    - Farid Quill
    - Greta Okonkwo
    - Hollis Yun
    - Isaura Penn
    - Jun Halloran
    - Kit Abernathy
    - Leocadia Strand
  Nature:
    menu: yes
    from:
      Zen: {description: Avoids needless violence}
      Guardian: {description: Protects others}
      Lawful: {description: "Keeps the law, or a code"}
      Thrill Seeker: {description: Chases excitement}
      Mercenary: {description: Wants something in return}
      Royalty: {description: Feels above other people}
      Scientist: {description: Asks questions and invents answers}
      Judge: {description: Punishes wrongs}
      Thug: {description: "Turns to violence, with or without cause"}
  Setting:
    menu: yes
    from: [Fantasy, Science fiction, Modern, Horror, Superhero, Noir, Action and adventure, Anime]

fields:
  Player:
  Character Level: {type: number}
  Advances: {type: number, start: 0}
  Ranged Precision Bonus:
    type: number
    description: For ranged attacks able to make a called shot; ask your GM
  Might Traits: {lines: 2}
  Agility Traits: {lines: 2}
  Intellect Traits: {lines: 2}
  Reason Traits: {lines: 2}
  Presence Traits: {lines: 2}
  Injuries:
    type: list
    slots: 6
    description: Record each injury separately

# A ruling. Training Levels follow from Intellect, so a new level of it brings training by itself.
advancement:
  advances:
    each:
      attributes: {points: levels_per_advance, max: highest_printed_level}

tables:
  lifting:
    title: Lifting by Might, in pounds
    over: {might: 1-10}
    columns:
      Lift: lift
      Light: lift_light
      Average: lift_average
      Heavy: lift_heavy
  might_levels:
    title: Force and staying power by Might
    over: {might: 1-10}
    columns:
      Melee Bonus: melee_damage_bonus
      Endurance: endurance
      Stamina: stamina
      Recovery: recovery
  toughness:
    title: Toughness by Might
    over: {might: 1-10}
    columns:
      Resilience: resilience
      Health: health
      Death At: death_at
  agility_levels:
    title: Agility by level
    over: {agility: 1-10}
    columns:
      Active Defense: active_defense
      Passive Defense: passive_defense
      Actions: actions
      Skill Bonus: agility_skill_bonus
  intellect_levels:
    title: Intellect by level
    over: {intellect: 1-10}
    columns:
      Training Levels: training_levels
      Skill Bonus: intellect_skill_bonus
  reason_levels:
    title: Reason by level
    over: {reason: 1-10}
    columns:
      Willpower: willpower
      Skill Bonus: reason_skill_bonus
  presence_levels:
    title: Presence by level, and what it does to Willpower
    over: {presence: 1-10}
    columns:
      Against Nature: signed(half(presence))
      Within Nature: signed(-half(presence))
      Skill Bonus: presence_skill_bonus
  grades:
    title: Grades of training
    columns: [Grade, Effect]
    rows:
      Untrained: Successes needed × {{ untrained_multiplier }}
      Trained: No penalty
      Journeyman: Raise {{ journeyman_dice }} die by {{ die_steps }} step
      Master: Raise {{ master_dice }} more dice by {{ die_steps }} step

sheet:
  hide: [notes]
  sections:
    identity: [name, player, character_level, advances, nature, setting]
    Might:
      - might
      - lift
      - lift_light
      - lift_average
      - lift_heavy
      - melee_damage_bonus
      - resilience
      - endurance
      - stamina
      - recovery
      - might_traits
    Agility: [agility, active_defense, passive_defense, actions, agility_skill_bonus, ranged_precision_bonus, agility_traits]
    Intellect: [intellect, intellect_skill_bonus, training_levels, intellect_traits]
    Reason: [reason, reason_skill_bonus, willpower, reason_traits]
    Presence: [presence, presence_skill_bonus, willpower_against_nature, willpower_within_nature, presence_traits]
    training:
      label: Skills and training
    Health and injuries: [health, death_at, injuries]
