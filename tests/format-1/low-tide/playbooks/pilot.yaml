title: The Pilot
theme: fantasy
genres: [summer]
constants: {toughness: 4}
remove: [fields.portrait]
choices:
  Moves:
    from:
      Read the Water: {text: You know when the tide will turn.}
