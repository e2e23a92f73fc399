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
errata_bold: fett
errata_italic: kursiv
errata_struck: durchgestrichen
errata_plain: ohne Hervorhebung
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
read_me_pamphlet: Faltblätter. Beidseitig in Originalgröße drucken, über die kurze Kante wenden und falten.
read_me_screen: Sichtschirme. Eine Datei ist der ganze Bogen. Die mit panels im Namen haben ein Feld je Seite, für den Drucker zu Hause.
read_me_cards: Karten, mit einem Ordner je Stapel. Die Dateien letter und a4 sind zum Drucken und Ausschneiden. Die Bilder sind für virtuelle Spieltische oder eine Kartendruckerei.
read_me_sheets: "Bögen. Die Datei zum eigenen Papier wählen: letter oder a4. Sie lässt sich am Bildschirm ausfüllen. Dateien, die auf flat enden, haben keine Felder und sind zum Drucken."
continued: Fortsetzung
points: Punkte
other: Sonstige
when: "Wenn"
estimate: "Werte mit ≈ sind aus #1 Würfen geschätzt, auf ±#2 genau."

formula_floor: "#1, abgerundet"
formula_ceil: "#1, aufgerundet"
formula_round: "#1, gerundet"
formula_mod: "der Rest von #1 ÷ #2"
formula_at_most: "#1, höchstens #2"
formula_at_least: "#1, mindestens #2"
formula_clamp: "#1, mindestens #2 und höchstens #3"
formula_max: "der höchste Wert[ von #1]"
formula_min: "der niedrigste Wert[ von #1]"
formula_max_of_two: "der höhere Wert von #1"
formula_min_of_two: "der niedrigere Wert von #1"
formula_sum: "die Summe[ von #1]"
formula_count: "die Anzahl von #1"
formula_if: "#2, wenn gilt: #1, sonst #3"
formula_and: "#1 und #2"
formula_or: "#1 oder #2"
formula_not: "nicht #1"
formula_otherwise: "Sonst"
formula_is: "#1 ist #2"
formula_where: "#1; dabei gilt: #2"
formula_or_more: "#1 oder mehr"
formula_or_less: "#1 oder weniger"
formula_more_than: "mehr als #1"
formula_less_than: "weniger als #1"
formula_other_than: "nicht #1"
formula_no_less: "mindestens #1"
formula_no_more: "höchstens #1"
formula_and_count: "#1; gezählt wird jede #2"
formula_and_take: "#1; es zählt: #2"
formula_max_die: "der höchste Würfel[ von #1]"
formula_min_die: "der niedrigste Würfel[ von #1]"
formula_highest: "die höchsten #2[ von #1]"
formula_lowest: "die niedrigsten #2[ von #1]"
formula_successes: "die Zahl der Würfel[ aus #1] mit #2"
formula_items: "die Anzahl[ in #1] mit #2"
formula_dice_show: "#3 Würfel[ aus #1] zeigen #2"
formula_has_die: "ein Würfel[ aus #1] zeigt #2"
formula_one_die: "genau ein Würfel[ aus #1] zeigt #2"
formula_no_die: "kein Würfel[ aus #1] zeigt #2"
formula_has: "#1 enthält #2"
formula_dice_match: "#2 Würfel[ aus #1] sind gleich"
formula_alike: "#2 sind gleich[ in #1]"
formula_without: "#1 ohne #2"
formula_cancel: "#1, ohne je einen gleichen Würfel aus #2"
formula_reroll: "#1, jede #2 einmal neu gewürfelt"
formula_again: "#1, mit einem weiteren Würfel für jede #2"
formula_matches: "die Größe des größten Paschs[ in #1]"
formula_matched: "die Zahl des größten Paschs[ in #1]"
formula_straight: "die Länge der längsten Straße[ in #1]"
formula_die: "#1 #2-Würfel"
formula_dice: "#1 #2-Würfel"
formula_pick: "#1 aus #2 gezogen"
formula_column: "#2[ auf #1]"
formula_roll_again: "Würfle erneut"
formula_roll_twice: "Würfle zweimal[ auf #2]"
formula_roll_times: "Würfle #1-mal[ auf #2]"
