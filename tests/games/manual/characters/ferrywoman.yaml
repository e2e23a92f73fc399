name: Ferrywoman
values: {grit: 12}
