title: The Notary
description: Counts the dead, and swears to the total.

budgets:
  Actions:
    over:
      Scan: {given: 1}
      Talk: {given: 2}

collections:
  Kit:
    entries:
      Seal of office: {load: 0, special: yes, text: Most doors and some people respect it.}
      Pulse finder: {load: 2, special: yes, text: Points to the nearest heartbeat not your crew's.}

choices:
  Name: [Agnes Oyelaran, Cosmo Reyes, Edda Lund, Mr. Fenwick, Ines Batra, Tomas Achebe]
  Suit:
    from: [Spotless, Rented, Funeral black, Too large]
  Moves:
    given: [Last Words]
    from:
      Last Words:
        text: >-
          When you **enter one of the dead in your register**, ask the GM what they were trying to do. Whoever sets out to
          finish it adds one die to each roll for that purpose.
      By the Power Vested:
        text: >-
          When you **quote regulations at a machine**, roll Talk. With any hits, it stops to look them up. If the roll is
          Clean, it finds that you outrank it.
      I Read the Manifest:
        text: >-
          When you **consult your papers**, once a job, name an ordinary thing that such a ship would carry. It is in the
          next compartment.
      Provenance:
        text: >-
          When you **tell the story of a find** at the dock, and it is mostly true, add 2 to its worth. The buyers will sit
          through one story a job.
      Count with Me:
        text: >-
          When you **talk a crewmate through it** over the radio, you Lend a Hand from anywhere, and the price does not
          fall on you.
      As Previously Agreed:
        text: >-
          When you **meet someone who means you harm**, once a job, you may spend 2 air to explain the deal that you made
          with their boss last week. The GM says what you promised.
