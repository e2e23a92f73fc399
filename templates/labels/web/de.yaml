book: Buch
menu: Menü
skip: Zum Text springen
messages: Würfe und Meldungen
close: Schließen
clear: Leeren
search: Suche
search_hint: Gib ein Wort aus einer Regel, einen Namen oder eine Überschrift ein.
found: "Treffer: {count}"
nothing_found: Nichts gefunden.
show_more: Mehr zeigen
whole_book: Ganzes Buch
filter: Filter
any: Alle
dice: Würfel
roll: Würfeln
roll_die: "{die} würfeln"
roll_again: Noch einmal würfeln
roll_failed: Die Regeln geben für diesen Wurf kein Ergebnis.
rolls: Würfe
log: Verlauf
modifier: Modifikator
tap_dice: Würfel antippen
die_dropped: gestrichen
die_rerolled: neu gewürfelt
die_extra: zusätzlich
characters: Charaktere
character: Charakter
build_character: Charakter erschaffen
random_character: Zufälliger Charakter
blank_sheet: Leerer Bogen
load_file: Datei öffnen
load_link: Link eines Charakters einfügen
open: Öffnen
save_file: Als Datei speichern
save_all: Alle als Datei speichern
save_link: Link kopieren
link_copied: Der Link ist kopiert. Er enthält den ganzen Charakter im jetzigen Stand.
link_shown: Kopiere diesen Link. Er enthält den ganzen Charakter im jetzigen Stand.
print: Drucken
delete: Löschen
deleted: "{name} ist gelöscht."
undo: Rückgängig
redo: Wiederholen
more: Mehr
back: Zurück
next: Weiter
advance: Aufsteigen
advanced: "{name} ist aufgestiegen."
by_chance: Dem Zufall überlassen
rest_by_chance: Den Rest dem Zufall überlassen
so_far: Bisher
finished: Bereit zum Spielen
open_sheet: Bogen öffnen
what_to_make: Was willst du erschaffen?
storage_note: Charaktere liegen in diesem Browser, der sie vergessen kann. Speichere jeden als Datei oder Link.
not_stored: Der Speicher dieses Browsers ist voll oder abgeschaltet. Dein Charakter steht nur auf dieser Seite, bis du ihn als Datei speicherst.
unsaved: Nicht gespeichert
changed_elsewhere: "{name} wurde in einem anderen Tab geändert und steht nun so da wie dort."
deleted_elsewhere: "{name} wurde in einem anderen Tab gelöscht. Jede Änderung hier bewahrt den Charakter."
both_kept: "{name} wurde auch in einem anderen Tab geändert. Beide Fassungen stehen in deiner Liste."
damaged_file: Das ist kein Charakter, oder er ist beschädigt. Nichts wurde geändert.
damaged: Beschädigt. Du kannst ihn trotzdem als Datei speichern.
no_sheet: Er stammt aus einem anderen Spiel oder einer anderen Ausgabe. Er bleibt, wie er ist.
other_version: "Dieser Charakter wurde zuletzt mit Version {version} des Spiels geändert. Seine Werte folgen nun dieser Version."
unknown_values: Diese Version des Spiels hat für diese Werte keinen Platz. Sie bleiben erhalten und werden mitgespeichert.
closed_where: "Voraussetzung: {words}"
closed_where_unsaid: Steht diesem Charakter nicht offen.
closed_needs: "Zuerst nötig: {words}"
closed_among: "Nicht enthalten in: {words}"
closed_had: Das hast du schon.
closed_unsold: Nicht käuflich.
closed_cost: "Kostet {words}, mehr als dir bleibt."
closed_room: Dafür ist kein Platz.
closed_top: Höher geht es nicht.
closed_unfit: Das passt nicht zu diesem Schritt.
closed_unfit_swaps: "Zu oft getauscht. Erlaubt: {words}"
closed_options: "Für dich nicht wählbar ({count})"
costs: "Kostet {words}"
to_spend: "Noch auszugeben: {words}"
assign_scores: Verteile die Werte, wie du willst.
may_swap: "So oft darfst du tauschen: {words}"
not_allowed: Die Regeln erlauben diesen Charakter nicht
start_again: Von vorn
only_to_read: Dieser Bogen ist zum Lesen. Nimm einen eigenen, um hineinzuschreiben.
only_json: "Diese Seite öffnet nur JSON: ihre eigenen Dateien und was rulepress mit --json ausgibt."
fill_in: "Trage zuerst {name} ein."
