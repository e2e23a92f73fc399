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
errata_bold: en gras
errata_italic: en italique
errata_struck: barré
errata_plain: en romain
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
read_me_pamphlet: Dépliants. Imprimez recto verso en taille réelle, retourné sur le bord court, puis pliez.
read_me_screen: Écrans. Un fichier contient la feuille entière. Ceux dont le nom contient panels ont un volet par page, pour imprimer chez soi.
read_me_cards: Cartes, avec un dossier par paquet. Les fichiers letter et a4 sont à imprimer et à découper. Les images sont pour une table virtuelle ou un imprimeur de cartes.
read_me_sheets: Fiches. Prenez le fichier de votre papier, letter ou a4. Il se remplit à l’écran. Ceux qui finissent par flat n’ont pas de champs et sont à imprimer.
continued: suite
points: Points
other: Autres
when: "Quand"
estimate: "Les chiffres avec ≈ sont estimés sur #1 jets, à ±#2 près."

formula_floor: "#1, arrondi à l’inférieur"
formula_ceil: "#1, arrondi au supérieur"
formula_round: "#1, arrondi"
formula_mod: "le reste de #1 ÷ #2"
formula_at_most: "#1, au plus #2"
formula_at_least: "#1, au moins #2"
formula_clamp: "#1, entre #2 et #3"
formula_max: "le plus élevé[ de #1]"
formula_min: "le plus bas[ de #1]"
formula_max_of_two: "le plus élevé entre #1"
formula_min_of_two: "le plus bas entre #1"
formula_sum: "le total[ de #1]"
formula_count: "le nombre de #1"
formula_if: "#2 si #1, sinon #3"
formula_and: "#1 et #2"
formula_or: "#1 ou #2"
formula_not: "non #1"
formula_otherwise: "Sinon"
formula_is: "#1 est #2"
formula_where: "#1, où #2"
formula_or_more: "#1 ou plus"
formula_or_less: "#1 ou moins"
formula_more_than: "plus de #1"
formula_less_than: "moins de #1"
formula_other_than: "autre que #1"
formula_no_less: "au moins #1"
formula_no_more: "au plus #1"
formula_and_count: "#1, en comptant ceux qui font #2"
formula_and_take: "#1, en prenant #2"
formula_max_die: "le dé le plus haut[ de #1]"
formula_min_die: "le dé le plus bas[ de #1]"
formula_highest: "les #2 plus hauts[ de #1]"
formula_lowest: "les #2 plus bas[ de #1]"
formula_successes: "le nombre de dés[ de #1] qui font #2"
formula_items: "le nombre[ dans #1] qui valent #2"
formula_dice_show: "#3 dés[ de #1] font #2"
formula_has_die: "un dé[ de #1] fait #2"
formula_one_die: "un seul dé[ de #1] fait #2"
formula_no_die: "aucun dé[ de #1] ne fait #2"
formula_has: "#1 contient #2"
formula_dice_match: "#2 dés[ de #1] sont identiques"
formula_alike: "#2 sont identiques[ en #1]"
formula_without: "#1 sans #2"
formula_cancel: "#1, moins un dé égal pour chacun de #2"
formula_reroll: "#1, en relançant une fois chaque #2"
formula_again: "#1, avec un dé de plus pour chaque #2"
formula_matches: "la taille du plus grand groupe[ de #1]"
formula_matched: "la valeur du plus grand groupe[ de #1]"
formula_straight: "la longueur de la plus longue suite[ de #1]"
formula_die: "#1 dé #2"
formula_dice: "#1 dés #2"
formula_pick: "#1 au hasard parmi #2"
formula_column: "#2[ sur #1]"
formula_roll_again: "Relancez"
formula_roll_twice: "Lancez deux fois[ sur #2]"
formula_roll_times: "Lancez #1 fois[ sur #2]"
