title: The Well House
paper: a5
margin_notes: 25mm
footnotes: end
handouts: [leaflet.md, screen.md]
