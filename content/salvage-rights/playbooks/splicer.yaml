title: The Splicer
description: Wakes dead machines, a little at a time.

budgets:
  Actions:
    over:
      Hack: {given: 2}
      Patch: {given: 1}

collections:
  Kit:
    entries:
      Splicing deck: {load: 1, special: yes, text: Lets you Hack from any cable.}
      Crawler drone: {load: 2, special: yes, text: "A cat-sized pair of eyes, with one claw."}

choices:
  Name: [Pim Adeyemi, Juno Park, Tick Moreau, Sable Nakai, Wen Castellan, Little Ro]
  Suit:
    from: [Home-made, All pockets, Stolen, Trailing wires]
  Moves:
    given: [Just One Circuit]
    from:
      Just One Circuit:
        text: >-
          When you **wake part of the ship**, fill a segment of the Waking and roll Hack. For each hit, you command one of
          these for a scene: doors, lights, cameras, gravity.
      Lullaby:
        text: >-
          When you **tell the ship that all is well**, roll Hack. Empty a segment of the Waking for each hit, or fill two if
          you have none. It only believes you once a job.
      Stale but Breathable:
        text: >-
          When you **tap the wreck's own tanks**, once a job, roll Patch. Everyone with you regains 1 air for each hit.
          Say what it smells of.
      Stray:
        text: >-
          When you **spare a beaten machine**, name it. It follows you for the rest of the job, and will take one order
          that it does not like.
      It Was a Kettle:
        text: >-
          When you **strip a find for parts**, rub it out and tick any item of gear. That item adds nothing to your load,
          and falls apart after the job.
      Nobody Here:
        text: >-
          When you **shut off your suit and hang still**, no machine can sense you. You can bear the cold for a minute.
          Each minute after that is 1 harm.
