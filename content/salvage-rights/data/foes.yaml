# Three numbers in a row make each entry a stat block.
Steward:
  kind: Housekeeping machine
  clock: 6
  harm: 2
  worth: 3
  wants: Everything back in its place
  weakness: Obeys anyone in an officer's cap
  text: Six padded arms on a ceiling rail. It has been alone for years, and has had to make some decisions.
Hull Lice:
  kind: Swarm of repair drones
  clock: 4
  harm: 1
  worth: 1
  wants: To seal every opening, valves included
  weakness: Chases the hottest thing in sight
  text: You hear them through your boots first, like rain on a roof.
Walking Suit:
  kind: Powered armor, occupied
  clock: 4
  harm: 2
  worth: 2
  wants: To get its wearer to a doctor
  weakness: Stops when someone pronounces the death
  text: The wearer died long ago. The suit takes your wrist, and does not know its own strength.
Claim Jumpers:
  kind: Three people much like you
  clock: 6
  harm: 2
  worth: 2
  wants: Your finds, without a murder charge
  weakness: Always shorter of air than they say
  text: They let you do the cutting, and wait by your lock with a bolt gun and a reasonable offer.
Frostlace:
  kind: Something that grew
  clock: 4
  harm: 1
  worth: 0
  wants: Warmth, such as yours
  weakness: Cannot find a suit with its heater off
  text: White ferns on every wall. They all point at you, wherever you stand.
Sentry:
  kind: Military leftover
  clock: 8
  harm: 3
  worth: 4
  wants: The password to a war that is over
  weakness: Gives three warnings, and cannot turn corners
  text: It has eleven rounds left, and has spent decades deciding how to use them.
