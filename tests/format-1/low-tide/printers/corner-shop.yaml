name: The Corner Shop
sources: Their leaflet
makes: books
color: cmyk
condition: FOGRA39
ink_limit: 280
sizes: [6x9]
bleed: 3mm
bleed_at_spine: yes
safe: 8mm
cover_safe: 5mm
gutter: {1: 10mm, 100: 15mm}
least_ppi: 150
most_ppi: 400
last_page_blank: yes
needs_template: no
spine_text_from: 80
spine_safe: 2mm
barcode: 2 x 1.2in
bindings:
  stapled: {least_pages: 8, most_pages: 64, multiple: 4}
  glued: {least_pages: 40, pages_per_inch: 420, spine_extra: 1mm}
  cased: {hard: yes}
