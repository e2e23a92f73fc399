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
