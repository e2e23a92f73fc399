title: Heroic Fantasy
description: Old roads, deep cellars and dragons with long memories.
theme: fantasy

attributes:
  Strength:
    description: Lifting, shoving, swinging steel
  Dexterity:
    description: Aiming, dodging, picking locks
  Constitution:
    description: Outlasting poison, cold and miles
  Intelligence:
    description: Runes, riddles and history
  Wisdom:
    description: Reading tracks and faces
  Charisma:
    description: Rallying, charming, haggling
  Health:
    description: The harm you can take
    track: true
    min: 0

fields:
  Gear: {start: concept.gear}

collections:
  Foes:
    layout: statblock
    entries:
      Grulch the Ogre:
        Health: 16
        Wants: Large metal things to cook in
        Weakness: Would give up banditry for one sincere compliment on his soup
        Text: Hits with a ladle the size of an oar.
      Goblin Toll Collectors:
        Health: 6
        Wants: A penny a leg, horses included
        Weakness: Cannot resist an official-looking receipt
        Text: Five of them, with one helmet and a bridge that they carry from river to river.
      The Barrow King:
        Health: 14
        Wants: News of his kingdom, all of it good
        Weakness: Must honor a guest who has eaten at his table
        Text: His sword is rust, and cuts like January. Nobody has dared to tell him about the sheep.
      Young Dragon:
        Health: 22
        Wants: A hoard, and to be taken seriously
        Weakness: Terrified that someone will tell her mother
        Text: The size of a hay barn. So far she has eleven spoons and a bishop.

choices:
  Name:
    from:
      - Brannoch Vey
      - Isolde Thatch
      - Pip Underbough
      - Kessa Ninefingers
      - Old Marrow
      - Tamsin Rook
      - Odo the Unready
      - Yevane of the Fens
      - Garrick Ashdown
      - Sunniva Holt
      - Idris al-Marun
      - Wren Tallow
      - Hob Kettleby
      - Zafira Dunewalker
      - Torvald Halfbeard
      - Maud Ironside
      - Lio Quickwater
      - Nkechi of the Tower
      - Fennick Crowe
      - Bryony Stagg
      - Jun Silverthread
      - Dagna Flint
      - Corvin the Younger
      - Esk
  Concept:
    from:
      Knight of a kingdom now underwater:
        gear: [Rusty longsword, Key to the palace]
      Burglar who only robs tombs:
        gear: [Lockpicks, Very thin rope]
      Dragon's former accountant:
        gear: [Gold scales, Scorched ledger]
      Goatherd named in the wrong prophecy:
        gear: [Sling, Loyal goat]
      Dwarf mason, here to inspect the ruins:
        gear: [Sledgehammer, Plumb line]
      Elf who is a century late for a wedding:
        gear: [Longbow, Wrapped gift]
      Minstrel banned in three duchies:
        gear: [Lute, False beard]
      Retired villain making amends:
        gear: [Spiked mace, List of apologies]
      Temple cook on a holy errand:
        gear: [Iron skillet, Blessed salt]
      Heir to the throne, hiding from it:
        gear: [Plain sword, Signet ring in a sock]
      Mapmaker who fills in the blanks:
        gear: [Ink and vellum, Iron-shod staff]
      Troll raised by toll collectors:
        gear: [Bridge plank, Coin box]
      Squire who did all the real work:
        gear: [Borrowed lance, Armor polish]
      Poacher turned royal guide:
        gear: [Short bow, Snare wire]
      Giant, small for the family:
        gear: [Fence-post club, Enormous hand-me-downs]
      Duelist sworn never to draw first:
        gear: [Rapier, Spare glove]
      Gravedigger who keeps promises to the dead:
        gear: [Spade, Bundle of last letters]
      Pirate stranded far inland:
        gear: [Cutlass, Grappling hook]
      Former frog, still adjusting:
        gear: [Fishing spear, Tiny crown]
      Blacksmith hunting one bad sword:
        gear: [Forge hammer, Tongs]
      Scholar of monsters, mostly from books:
        gear: [Bestiary, Weighted net]
      Innkeeper collecting a hero's tab:
        gear: [Cudgel, Very long bill]
      Last rider of the griffin post:
        gear: [Javelins, One undelivered parcel]
      Grandparent who slew the last one:
        gear: [Notched axe, Bag of toffees]
  Catchphrase:
    from:
      - By my grandmother's axe!
      - They'll sing about this.
      - I was told there would be treasure.
      - Hold my lantern.
      - No door is locked forever.
      - For the old king!
      - I've eaten bigger.
      - You shall have to go through me.
      - The prophecy was vague on this point.
      - Steel first, supper after.
      - Mind the beard.
      - An oath is an oath.
      - Fortune owes me a favor.
      - Up, and at the gates!
      - I know a shortcut.
      - Not while I draw breath.
      - That's going on the map.
      - Yield, and we'll say no more.
      - Dawn always comes.
      - My horse has faced worse.
      - Just like the ballad!
      - I did ask nicely.
      - One more for the road.
      - Tell them who sent you.
