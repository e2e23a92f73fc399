name: The Substitute
genre: horror
description: >-
  Wears the face of someone who called in sick, and does their job a little too well. Wants a permanent position. It
  has no answer to a question about its childhood.
roll: no
values:
  physical_health: 17
