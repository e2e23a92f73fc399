title: Science Fiction
description: A secondhand starship, a first-rate crew and a payment due.
theme: sci-fi

attributes:
  Body (Strength):
    description: Hauling, brawling, bearing high gravity
  Body (Agility):
    description: Piloting, shooting, floating gracefully
  Knowledge (Technical):
    description: Engines, computers and repairs
  Knowledge (Galaxy):
    description: Worlds, species and customs
  Awareness:
    description: Reading sensors and rooms
  Charisma:
    description: Bargaining, bluffing, taking command
  Physical Health:
    description: What your body can take
    track: true
    min: 0
  Mental Health:
    description: What your mind can take
    track: true
    min: 0

fields:
  Gear: {start: concept.gear}

collections:
  Foes:
    layout: statblock
    entries:
      Warden Unit 12:
        Physical Health: 14
        Mental Health: 6
        Wants: The ship that it has followed across four systems
        Weakness: Must stop and read any form it is handed
        Text: A parking robot with a shock prod and no upper limit on its jurisdiction.
      Repo Marines:
        Physical Health: 12
        Mental Health: 8
        Wants: Your ship, undamaged
        Weakness: Will not fire toward anything on the inventory
        Text: They come through the hull with a court order, and put a sticker on the cat.
      Void Whale Calf:
        Physical Health: 24
        Mental Health: 6
        Wants: Its mother, who sounds like your engine
        Weakness: Follows any louder engine
        Text: Three hundred meters long and very affectionate. Nuzzles.
      The Consensus:
        Physical Health: 9
        Mental Health: 18
        Wants: Everybody to agree, permanently
        Weakness: Stops to vote on any question put to it
        Text: Nine hundred colonists with one smile. They think that you would be happier, and have figures.

choices:
  Name:
    from:
      - Juno Adeyemi
      - Kit Vantongeren
      - Rho Castellan
      - Imre Solano
      - Teal Nakamura
      - Osei Brandt
      - Seven-of-Spades
      - Zadie Quill
      - Anouk Tereshkova
      - Bao Halloway
      - Dex Marangwe
      - Ixxi of the Ninth Hive
      - Lark Petrosyan
      - Mirembe Cho
      - Tycho Bell
      - Sol Ferreira
      - Unit Marigold
      - Vashti Okonkwo
      - Pax Lindgren
      - Rafi Starling
      - Nyx Oyelaran
      - Cosmo Reyes
      - Ondine Park
      - Thrum
  Concept:
    from:
      Pilot who has walked away from nine crashes:
        gear: [Flight jacket, Lucky bolt]
      Engineer who talks to the reactor:
        gear: [Plasma torch, Sealant tape]
      Ship's computer, trying out a body:
        gear: [Rented chassis, Backup drive]
      Smuggler with a strict moral code:
        gear: [Holdout blaster, False-bottomed case]
      Ambassador of a misplaced planet:
        gear: [Sash of office, Old star chart]
      Colonist who overslept by two centuries:
        gear: [Seed vault, Expired land deed]
      Clone looking for the original:
        gear: [Gene scanner, Someone else's passport]
      War robot turned botanist:
        gear: [Arm cannon, Potted fern]
      Asteroid miner, rich for one afternoon:
        gear: [Rock drill, Magnetic boots]
      Linguist who once started a war:
        gear: [Translator, Book of apologies]
      Bounty hunter who keeps adopting targets:
        gear: [Stun pistol, Spare bunk key]
      Admiral, demoted all the way:
        gear: [Dress saber, Outdated access codes]
      Last member of a hive mind:
        gear: [Signal booster, Far too many mugs]
      Archaeologist of the future's ruins:
        gear: [Survey drone, Humming artifact]
      Galley cook who can feed any species:
        gear: [Cleaver, Toxin tester]
      Repossession agent for starships:
        gear: [Master keycard, Tow cable]
      Alien tourist, thrilled by everything:
        gear: [Holocamera, Unreliable guidebook]
      Hacker wanted under six names:
        gear: [Intrusion deck, Seventh ID]
      Navigator who dreams in hyperspace:
        gear: [Brass sextant, Sleeping pills]
      Octopus with a doctorate:
        gear: [Walking tank, Eight screwdrivers]
      Customs officer gone over to the fun side:
        gear: [Cargo scanner, Official stamp]
      Marine who has never seen a planet:
        gear: [Pulse rifle, Postcard of a beach]
      Salvager who returns what can be returned:
        gear: [Cutting laser, Box of dog tags]
      Child emperor, now forty and free:
        gear: [Personal shield, Pawn ticket for a crown]
  Catchphrase:
    from:
      - She'll hold together.
      - Never read me the warning label.
      - Reverse the polarity!
      - I've seen this in a simulation.
      - Strap in.
      - We come in peace, mostly.
      - That light is always on.
      - Recalculating.
      - Space is big. I'm stubborn.
      - Put it on my tab.
      - Technically, it's still a landing.
      - Full burn!
      - On my world, this is a greeting.
      - Give me ninety seconds.
      - Nobody gets left in the dark.
      - Fascinating. Duck.
      - I voided that warranty years ago.
      - Gravity is a suggestion.
      - Trust the math.
      - See you on the far side.
      - This is why we carry spares.
      - All hands, hold something.
      - The stars can wait.
      - Manual override!
