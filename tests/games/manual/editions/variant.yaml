tags: [gm]
constants: {motto_bonus: 3}
