name: The Warden
write_ins: [Towers]
values:
  grit: 6
  post: Towers
