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
