# Printed in the rules and on the handout.
Take a Risk:
  text: >-
    When you **do something that could go badly**, say how, and roll the action that fits. Before you roll, the GM tells
    you what price you are risking.
Breathe Hard:
  text: >-
    When you **give it everything**, spend {{ push_cost }} air before you roll, and add {{ push_dice }} dice. You may do
    this once for each roll.
Lend a Hand:
  text: >-
    When you **help a crewmate**, say how, and give them one die. Any price falls on you both. Only one helper can get
    close enough.
Go Deeper:
  text: >-
    When you **enter a compartment for the first time**, spend 1 air, or 2 if you are heavy. The GM says what your lamp
    shows, and what is worth taking.
Read the Wreck:
  text: >-
    When you **stop to work out what happened here**, roll Scan, and ask one question for each hit. What is about to
    fail? What is worth most? Who was here last? Where is there another way through? With no hits, ask one anyway, and
    find out the hard way.
Take It on the Suit:
  text: >-
    When you **would take harm**, you may spend air to lessen it, one level for each air. Say what cracks, and what you
    tape over it.
Share a Line:
  text: >-
    When you **plug your tank into a crewmate's**, spend as much air as you like, and they regain that much. Ask them a
    question. With your helmets touching, they have to tell the truth.
Run for the Lock:
  text: >-
    When you **turn back for the tug**, spend 1 air and roll Drift, with one die less if you are heavy. *Clean:* you are
    aboard. *Costly:* you are aboard if you drop your best find or take 2 harm. *Bad:* you are cut off, and someone will
    have to come back for you.
