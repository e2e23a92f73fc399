fonts:
  text: Source Serif 4
  display: Source Sans 3
  sans: Source Sans 3
colors:
  accent: "#14606e"
  ink: "#1d2326"
  tint: "#edf3f3"
  paper: "#ffffff"
  cover: "#123f49"
