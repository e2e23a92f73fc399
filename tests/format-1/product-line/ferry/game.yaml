format: 1
title: The Ferry
version: 1.1
language: en
paper: a5
constants: {fare: 3}
collections:
  Foes: {entries: {Pike: {hp: 4}}}
