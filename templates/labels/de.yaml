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
errata: Errata
errata_key: Gestrichene Wörter sind durchgestrichen, neue sind fett.
errata_none: Am Gedruckten hat sich nichts geändert.
errata_rules: Regeln
errata_book: Das Buch
errata_now: jetzt
errata_reprint: Neu ausdrucken
ready_made: Fertige Charaktere
read_me: Liesmich
read_me_base: "Zum Spielen wird außerdem # benötigt."
read_me_rulebook: Das Buch zum Lesen am Bildschirm. Hier anfangen.
read_me_spreads: Dasselbe Buch in Doppelseiten, für breite Bildschirme.
read_me_booklet: Das Buch als Heft. Beidseitig drucken, über die kurze Kante wenden, dann falten und heften.
read_me_ink_saver: Das Buch mit wenig Tinte, zum Drucken zu Hause.
read_me_web: Das Buch als eine Webseite, fürs Handy. Es braucht keine Verbindung.
read_me_reference: "Die Regeln in Kürze, für den Spieltisch. Die Datei zum eigenen Papier wählen: letter oder a4."
read_me_handouts: "Handouts. Wo es mehrere gibt, die Datei zum eigenen Papier wählen: letter oder a4."
read_me_cards: Karten, mit einem Ordner je Stapel. Die Dateien letter und a4 sind zum Drucken und Ausschneiden. Die Bilder sind für virtuelle Spieltische oder eine Kartendruckerei.
read_me_sheets: "Bögen. Die Datei zum eigenen Papier wählen: letter oder a4. Sie lässt sich am Bildschirm ausfüllen. Dateien, die auf flat enden, haben keine Felder und sind zum Drucken."
continued: Fortsetzung
points: Punkte
other: Sonstige
