quotes: «»“”
contents: Sommaire
index: Index
articles: le, la, les, l’, un, une
page: p.
notes: Notes
version: Version
reference: Aide de jeu
character_sheet: Feuille de personnage
character_sheets: Feuilles de personnage
name: Nom
description: Description
formula: Formule
starts_at: Valeur de départ
note: Note
example: Exemple
ruling: Arbitrage
picture: Image
map: Carte
track: "Cases à cocher : #"
hexes: Une grille d’hexagones
clock: "Une horloge vide à # segments"
missing_picture: Image manquante
result: Résultat
chance: Chance
at_least: Au moins
mean: Moyenne
chart: Graphique
yes: Oui
no: Non
rule: Règle
before: Avant
after: Maintenant
added: Nouveau
removed: Retiré
gains: Gains
or: ou
scores: Scores
statistics: Statistiques
details: Détails
tables: Tables
full: Max.
current: Actuel
max: Max
left: Reste
seed: Graine
choose: "Choisissez-en #"
choose_more: "Choisissez-en # de plus"
continued: suite
points: Points
other: Autres
