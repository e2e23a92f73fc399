title: Generic 2d6 Cinematic
subtitle: Our own variant, with bigger heroes and louder lines
description: >-
  The same quick game on a larger budget. This unofficial variant gives its heroes better scores and makes every
  catchphrase count for more.

constants:
  catchphrase_bonus: 3

every_attribute:
  roll: 4d6kh3

chapters:
  add:
    - {file: editions/cinematic/variant.md, before: chapters/02-heroes.md}
