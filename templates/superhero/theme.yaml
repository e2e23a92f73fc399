fonts:
  text: Barlow
  display: Luckiest Guy
  sans: Barlow
colors:
  accent: "#d0202a"
  ink: "#15151a"
  tint: "#fff4c9"
  paper: "#ffffff"
  cover: "#ffd21f"
dark_colors:
  accent: "#ff8a80"
  ink: "#f1f0ea"
  tint: "#2b2818"
  paper: "#15151a"
  cover: "#ffd21f"
