title: Foe
sheets: no
attributes: [Threat]
derived: {Defence: 10 + threat}
