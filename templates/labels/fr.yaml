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
errata: Errata
errata_key: Les mots supprimés sont barrés, les nouveaux sont en gras.
errata_none: Rien de ce qui est imprimé n’a changé.
errata_rules: Règles
errata_book: Le livre
errata_now: désormais
errata_reprint: À réimprimer
ready_made: Personnages prétirés
read_me: Lisez-moi
read_me_base: "Pour y jouer, il vous faut aussi #."
read_me_rulebook: Le livre, à lire à l’écran. Commencez ici.
read_me_spreads: Le même livre en doubles pages, pour un grand écran.
read_me_booklet: Le livre en livret. Imprimez-le recto verso, retourné sur le bord court, puis pliez-le et agrafez-le.
read_me_ink_saver: Le livre avec peu d’encre, à imprimer chez soi.
read_me_web: Le livre en une seule page web, pour un téléphone. Aucune connexion n’est nécessaire.
read_me_reference: Les règles en bref, pour la table. Prenez le fichier de votre papier, letter ou a4.
read_me_handouts: Aides de jeu. S’il y a le choix, prenez le fichier de votre papier, letter ou a4.
read_me_cards: Cartes, avec un dossier par paquet. Les fichiers letter et a4 sont à imprimer et à découper. Les images sont pour une table virtuelle ou un imprimeur de cartes.
read_me_sheets: Fiches. Prenez le fichier de votre papier, letter ou a4. Il se remplit à l’écran. Ceux qui finissent par flat n’ont pas de champs et sont à imprimer.
continued: suite
points: Points
other: Autres
