name: Tide Reeve
kind: foe
values: {threat: 3}
