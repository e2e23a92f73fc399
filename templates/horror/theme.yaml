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
