fonts:
  text: Archivo
  display: Archivo
  sans: Archivo Narrow
colors:
  accent: "#000000"
  ink: "#000000"
  tint: "#ececec"
  paper: "#ffffff"
  cover: "#ffffff"
dark_colors:
  accent: "#ffffff"
  ink: "#ededed"
  tint: "#262626"
  paper: "#111111"
  cover: "#ffffff"
