fonts:
  text: EB Garamond
  display: Cinzel
  sans: EB Garamond
colors:
  accent: "#7d2a14"
  ink: "#241b12"
  tint: "#f4ead3"
  paper: "#fdfaf3"
  cover: "#1c3629"
dark_colors:
  accent: "#e8a36b"
  ink: "#eadfc8"
  tint: "#2a2318"
  paper: "#1a1610"
  cover: "#1c3629"
