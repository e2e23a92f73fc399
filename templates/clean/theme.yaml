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
dark_colors:
  accent: "#6fc7d6"
  ink: "#e2e8ea"
  tint: "#1b272b"
  paper: "#11181b"
  cover: "#123f49"
