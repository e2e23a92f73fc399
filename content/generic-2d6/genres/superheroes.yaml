title: Superheroes
description: Bright costumes, falling masonry and a shift that starts at nine.
theme: superhero

attributes:
  Strength:
    description: Lifting buses, bending girders
  Stamina:
    description: Holding on, pushing through
  Agility:
    description: Leaping, flying, taking aim
  Fighting:
    description: Landing and blocking blows
  Intelligence:
    description: Gadgets, science and deduction
  Awareness:
    description: Spotting trouble in time
  Presence:
    description: Inspiring crowds, cowing crooks
  Physical Health:
    description: What your body can take
    track: true
    min: 0
  Mental Health:
    description: What your spirit can take
    track: true
    min: 0

fields:
  Gear: {start: concept.gear}

collections:
  Foes:
    layout: statblock
    entries:
      The Conductor:
        Physical Health: 9
        Mental Health: 15
        Wants: The whole city to run on time, at any cost in passengers
        Weakness: Cannot bear to be interrupted, or to leave a piece unfinished
        Text: Anything with an engine obeys his baton.
      Hired Goons:
        Physical Health: 6
        Mental Health: 4
        Wants: To be home by six
        Weakness: Will not fight anyone who knows their names
        Text: Matching jackets, with the last villain's logo still showing under the new one.
      Eviction:
        Physical Health: 20
        Mental Health: 7
        Wants: Her old neighborhood back, brick for brick
        Weakness: Will not harm anything older than she is
        Text: Forty tons of demolished housing, walking uptown to see the developer.
      Doctor Hindsight:
        Physical Health: 8
        Mental Health: 16
        Wants: To hear somebody say that he was right
        Weakness: Never sees a really stupid plan coming
        Text: He can take back the last ten seconds, and has already heard your retort.

choices:
  Name:
    from:
      - Captain Meridian
      - The Night Bus
      - Halcyon
      - Doctor Tuesday
      - Kid Zenith
      - Jackdaw
      - The Marvelous Moxie
      - Overtime
      - Silver Lining
      - La Centella
      - Blue Streak
      - The Understudy
      - Paragon Jr.
      - Vesper
      - Major Upset
      - Red Kestrel
      - The Good Neighbor
      - Encore
      - Sentinel Nine
      - Firecracker
      - Last Resort
      - The Amazing Maybe
      - Nova Jones
      - Daybreak
  Concept:
    from:
      Paramedic who outruns the ambulance:
        gear: [Trauma kit, Spare sneakers]
      Alien exchange student who can fly:
        gear: [Phrase book, Beacon for home]
      Sidekick, all grown up:
        gear: [Grapple gun, Mentor's old cape]
      Living statue from the town square:
        gear: [Bronze shield, Resident pigeon]
      Reformed henchman in stolen armor:
        gear: [Power suit, Parole card]
      Librarian who walks through walls:
        gear: [City blueprints, Flashlight]
      Storm god on a work visa:
        gear: [Thunder drum, Umbrella]
      Inventor with a garage-built jetpack:
        gear: [Jetpack, Duct tape]
      Stretchy kindergarten teacher:
        gear: [Elastic costume, Gold stars]
      Detective who hears what buildings saw:
        gear: [Stethoscope, Trench coat]
      Time traveler, off by thirty years:
        gear: [Cracked chronometer, Tomorrow's paper]
      Wrestler whose mask is the real thing:
        gear: [Ancestral mask, Folding chair]
      Robot who won its freedom in court:
        gear: [Jumper cables, Framed verdict]
      Firefighter made of fire:
        gear: [Fireproof coat, Pry bar]
      Courier who teleports, roughly:
        gear: [Messenger bag, Crash helmet]
      Invisible ex-celebrity:
        gear: [Dark glasses, Signed photos]
      Gardener whom the ivy obeys:
        gear: [Seed bombs, Pruning shears]
      Single parent, in five places at once:
        gear: [Five phones, Snacks]
      Plumber who commands the tides:
        gear: [Pipe wrench, Sewer map]
      Golden-age legend, back from retirement:
        gear: [Tight old costume, Key to the city]
      Shrinking investigative reporter:
        gear: [Press pass, Tiny camera]
      Magnetic scrapyard owner:
        gear: [Ball bearings, Manhole cover]
      Gambler who borrows other people's luck:
        gear: [Two-headed coin, Throwing cards]
      Super-strong night-shift baker:
        gear: [Steel baking sheet, Day-old rolls]
  Catchphrase:
    from:
      - Not in my city.
      - Everybody goes home tonight.
      - This is your stop!
      - Look up.
      - I was in the neighborhood.
      - Justice doesn't take weekends.
      - Pick on someone my size.
      - I've got you!
      - Time to clock in.
      - You had your warning.
      - Cue the theme music.
      - Sorry about the wall.
      - Was that your best shot?
      - Hope is a habit.
      - Stand behind the cape.
      - Special delivery!
      - My mother is watching this.
      - Let's make the front page.
      - Save the speech for the judge.
      - One more miracle, coming up.
      - Physics can wait.
      - You dropped this.
      - And for my next trick…
      - Lights out!
