constants: {herbs: 1}
