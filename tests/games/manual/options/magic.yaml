constants: {mana: 1}
