quotes: „“‚‘
contents: Inhalt
index: Register
articles: der, die, das, ein, eine
page: S.
notes: Notizen
version: Version
reference: Regelübersicht
character_sheet: Charakterbogen
character_sheets: Charakterbögen
name: Name
description: Beschreibung
formula: Formel
starts_at: Startwert
note: Hinweis
example: Beispiel
ruling: Auslegung
picture: Bild
map: Karte
track: "Kästchen zum Ankreuzen: #"
hexes: Ein Gitter aus Hexfeldern
clock: "Eine leere Uhr mit # Segmenten"
missing_picture: Bild fehlt
result: Ergebnis
chance: Chance
at_least: Mindestens
mean: Mittel
chart: Diagramm
yes: Ja
no: Nein
rule: Regel
before: Vorher
after: Jetzt
added: Neu
removed: Entfernt
gains: Neu
or: oder
scores: Werte
statistics: Spielwerte
details: Einzelheiten
tables: Tabellen
full: Voll
current: Jetzt
max: Max.
left: Übrig
seed: Startwert
choose: "Wähle #"
choose_more: "Wähle noch #"
continued: Fortsetzung
points: Punkte
other: Sonstige
