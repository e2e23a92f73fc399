name: Salt Wight
genre: desert
roll: no
values: {grit: 9}
