title: The Cutter
description: Makes doors, and carries what comes out of them.

constants:
  load_limit: 8                 # replaces the one in game.yaml, on this sheet and in this chapter

budgets:
  Actions:
    over:
      Cut: {given: 2}
      Haul: {given: 1}

collections:
  Kit:
    entries:
      Plasma torch: {load: 2, special: yes, text: Cuts any hull or bulkhead.}
      Shaped charge: {load: 1, special: yes, text: Removes one wall at once. Very loud.}

choices:
  Name: [Bruna Okoye, Dutch Tamura, Halle Voss, Big Ilya, Marta Quill, Osei Brandt]
  Suit:
    from: [Scorched, Ex-navy, Twice your age, Hand-painted]
  Moves:
    given: [New Door]
    from:
      New Door:
        text: >-
          When you **cut your own way into a compartment**, roll Cut. With any hits, nobody spends air to go in, and you
          see what is there before it sees you.
      Hold It Open:
        text: >-
          When you **put your back against something that is closing**, it stays open until the others are through. Then
          roll Haul to learn which side you are on.
      Get Behind Me:
        text: >-
          When **a crewmate within reach would take harm**, you may take it in their place, one level lighter. Tell them
          what they did wrong.
      Load-Bearing:
        text: >-
          When you **lay a glove on the hull and listen**, the GM tells you what will break next, and which one cut would
          make it break now.
      The Good Half:
        text: >-
          When you **trim a find down to the part that matters**, roll Cut. Each hit takes 1 off its load, to no less
          than 1. With no hits, it is scrap.
      Wrong End of the Torch:
        text: >-
          When you **turn your tools on a machine**, roll Cut in place of Fight. With any hits, fill one more segment of
          its clock.
