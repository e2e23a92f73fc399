format: 1
title: The Weir
based_on: {game: ferry, edition: standard}
collections:
  Foes: {entries: {Eel: {hp: 2}}}
cards:
  Foes: {base: yes}
