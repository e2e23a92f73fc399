fonts:
  text: EB Garamond
  display: Cinzel
  sans: EB Garamond
colors:
  accent: "#7a2e12"
  ink: "#241b12"
  tint: "#f3ead6"
  paper: "#ffffff"
  cover: "#24402f"
