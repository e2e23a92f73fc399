fonts:
  text: Spectral
  display: Cormorant
  sans: Spectral
colors:
  accent: "#7c1414"
  ink: "#161414"
  tint: "#efece8"
  paper: "#ffffff"
  cover: "#141212"
dark_colors:
  accent: "#e88a80"
  ink: "#ddd8d2"
  tint: "#221e1e"
  paper: "#121010"
  cover: "#141212"
