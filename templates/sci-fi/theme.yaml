fonts:
  text: IBM Plex Sans
  display: Chakra Petch
  sans: IBM Plex Sans
colors:
  accent: "#0b6b8a"
  ink: "#111a20"
  tint: "#e9f1f4"
  paper: "#ffffff"
  cover: "#0a1822"
