name: DriveThruCards
sources:
  - "DriveThruCards' specification of a poker card: PDF/X-1a, ink, bleed, the safe margin, each back before its face"
  - "DriveThruRPG's Quick Specifications for Print Books: the press and the resolution"
makes: cards
color: cmyk
condition: CGATS21-2-CRPC1
ink_limit: 240
bleed: 0.125in
safe: 0.125in
least_ppi: 300
most_ppi: 600
