constants: {dread: 1}
