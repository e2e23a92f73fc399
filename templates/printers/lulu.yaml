name: Lulu
sources:
  - "Lulu's Book Creation Guide (January 2026) and its Interior Formatting FAQ: colour, resolution, bleed, margins,
    the gutter above 150 pages, the spine's text"
  - "Second-hand, from programs that use Lulu's service: sizes, page limits, the gutter up to 150 pages, the spine's width"
  - "Our own allowance: the barcode's room"
color: rgb
sizes: [4.25 x 6.875in, 5 x 8in, half-letter, a5, 6x9, 6.14 x 9.21in, 6.625 x 10.25in, 7 x 10in, 7.44 x 9.68in,
        7.5 x 7.5in, 8.5 x 8.5in, a4, letter, 9 x 7in, 11 x 8.5in, 297 x 210mm]
bleed: 0.125in
safe: 0.5in
cover_safe: 0.5in
gutter: {1: 0.5in, 61: 0.625in, 151: 1in, 401: 1.125in, 601: 1.25in}
least_ppi: 300
most_ppi: 600
spine_text_from: 81
spine_safe: 0.125in
barcode: 2 x 1.2in
bindings:
  saddle stitch: {least_pages: 4, most_pages: 48, multiple: 4}
  paperback: {least_pages: 32, most_pages: 800, multiple: 2, pages_per_inch: 444, spine_extra: 0.06in}
  hardcover: {least_pages: 24, most_pages: 800, multiple: 2, hard: yes}
