title: Horror
description: Ordinary people, a failing flashlight and something on the stairs.
theme: horror

attributes:
  Strength:
    description: Forcing doors, holding them shut
  Awareness:
    description: Noticing what is wrong
  Lore:
    description: Knowing what should stay buried
  Physical Constitution:
    description: Running, enduring, staying awake
  Mental Constitution:
    description: Keeping your nerve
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
      The Substitute:
        Physical Health: 17
        Mental Health: 9
        Wants: A permanent position
        Weakness: Has no answer to a question about its childhood
        Text: Wears the face of someone who called in sick, and does their job a little too well.
      The Congregation:
        Physical Health: 10
        Mental Health: 8
        Wants: One more voice for the hymn
        Weakness: Cannot move while anyone sings another tune
        Text: People you know, standing in the field at dusk. Each night they are one furrow closer.
      The Damp:
        Physical Health: 18
        Mental Health: 12
        Wants: To be let into the upstairs rooms
        Weakness: Cannot cross a line of salt
        Text: A stain on the cellar wall, about the height of a man. Yesterday it was sitting down.
      Mother's Voice:
        Physical Health: 5
        Mental Health: 15
        Wants: You to come and help her with something
        Weakness: Can only repeat what she really said
        Text: It calls from whichever room you have just left, and it is getting better at the laugh.

choices:
  Name:
    from:
      - Edith Marlowe
      - Tobias Finch
      - Marisol Quiroga
      - Walter Okafor
      - June Halloran
      - Anselm Pike
      - Priya Raman
      - Dot Kowalski
      - Ezra Whitlock
      - Noor Haddad
      - Cal Thibodeaux
      - Ingrid Voss
      - Henry Sato
      - Odessa Bell
      - Lucian Petrescu
      - Mags Doyle
      - Samuel Achterberg
      - Ruth Abara
      - Teddy Lindgren
      - Mei-Lin Ward
      - Amos Greer
      - Constance Ito
      - Felix Duarte
      - Winnie Ashby
  Concept:
    from:
      Night nurse who counts the patients twice:
        gear: [Penlight, Ward keys]
      Fake medium who just got an answer:
        gear: [Spirit board, Fishing line]
      Priest with more questions than faith:
        gear: [Holy water, Hip flask]
      Coroner with one file still open:
        gear: [Scalpel, Tape recorder]
      Late-night radio host:
        gear: [Field microphone, Log of odd callers]
      Locksmith who regrets one door:
        gear: [Lockpicks, Heavy padlock]
      Sole survivor of the summer camp:
        gear: [Hatchet, Group photograph]
      Dealer in books best left shut:
        gear: [Cotton gloves, Uncataloged diary]
      Sheriff two weeks from retirement:
        gear: [Revolver, Road flares]
      Twin who still gets letters:
        gear: [Bundle of letters, Half a locket]
      Insurance assessor who has seen it all:
        gear: [Camera, Tape measure]
      Heir to a house nobody will buy:
        gear: [Ring of keys, Inaccurate floor plan]
      Lighthouse keeper, recently relieved:
        gear: [Storm lantern, Logbook]
      Folklorist missing the last verse:
        gear: [Notebook, Iron nail]
      Exterminator who knows it isn't rats:
        gear: [Crowbar, Respirator]
      Former child star of a cursed film:
        gear: [Unreleased reel, Dark glasses]
      Trucker who took the old road once:
        gear: [Tire iron, Thermos]
      Sleep researcher afraid to nap:
        gear: [Caffeine pills, Pulse monitor]
      Cave diver who came up different:
        gear: [Dive light, Guide line]
      Babysitter who checks the closets:
        gear: [Baseball bat, Baby monitor]
      Ex-cultist who kept the robes:
        gear: [The robes, Members' directory]
      Photographer with extras in every shot:
        gear: [Flash camera, Envelope of prints]
      Undertaker who takes it personally:
        gear: [Shovel, Coffin nails]
      Professional debunker, undefeated so far:
        gear: [Thermometer, Unclaimed prize check]
  Catchphrase:
    from:
      - There's a rational explanation.
      - Nobody splits up.
      - I've read about this.
      - It's only the pipes.
      - Stay in the light.
      - I am not dying in this town.
      - Don't look. Just walk.
      - I buried you once.
      - Count to three and run.
      - You weren't invited.
      - Mother always said I'd end up here.
      - Give me the flashlight.
      - It's almost morning.
      - I don't scare. I startle.
      - Not the children.
      - Somebody has to go down there.
      - I know your name.
      - We can scream later.
      - I've worked worse nights.
      - Lock it behind me.
      - Dead is supposed to mean dead.
      - For the record, I objected.
      - Still here.
      - That's quite enough of that.
