fonts:
  text: IBM Plex Sans
  display: Chakra Petch
  sans: IBM Plex Sans
colors:
  accent: "#006d8f"
  ink: "#111a20"
  tint: "#e8f2f5"
  paper: "#ffffff"
  cover: "#07161f"
dark_colors:
  accent: "#4fc9ee"
  ink: "#dbe7ec"
  tint: "#10222c"
  paper: "#09141b"
  cover: "#07161f"
