name: DriveThruRPG
sources:
  - "DriveThruRPG's Quick Specifications for Print Books: PDF/X-1a, colour, ink, resolution, the template, the bindings"
  - "DMsGuild's Print-on-Demand Requirements: the least page counts"
  - "Undated help pages of Lightning Source (360021475971) and CurrClick (219429707): page multiples"
  - "Second-hand, from publishers' accounts: bleed, margins, the blank last page, the spine's text"
  - "Unconfirmed, and usual in the trade: sizes, the most pages, the spine's estimated width and margin, the cover's
    margin, the barcode's room"
color: cmyk
condition: CGATS21-2-CRPC1
ink_limit: 240
sizes: [5 x 8in, half-letter, a5, 6x9, 6.14 x 9.21in, 6.625 x 10.25in, 7 x 10in, 7.5 x 9.25in, 8 x 10in,
        8.25 x 10.75in, 8.5 x 8.5in, a4, letter, 11 x 8.5in]
bleed: 0.125in
bleed_at_spine: no
safe: 0.5in
cover_safe: 0.25in
least_ppi: 300
most_ppi: 600
last_page_blank: yes
needs_template: yes
spine_text_from: 48
spine_safe: 0.0625in
barcode: 2 x 1.2in
bindings:
  paperback: {least_pages: 18, most_pages: 840, multiple: {6.14 x 9.21in: 6, larger: 4}, pages_per_inch: 444}
  hardcover: {least_pages: 42, most_pages: 840, multiple: {6.14 x 9.21in: 6, larger: 4}, hard: yes}
