book: Livre
menu: Menu
skip: Aller au texte
messages: Jets et messages
close: Fermer
clear: Effacer
search: Chercher
search_hint: Tapez un mot d’une règle, un nom ou un titre.
found: "Résultats : {count}"
nothing_found: Aucun résultat.
show_more: Afficher plus
whole_book: Tout le livre
filter: Filtre
any: Tous
dice: Dés
roll: Lancer
roll_die: "Lancer {die}"
roll_again: Relancer
roll_failed: Les règles ne donnent aucun résultat pour ce jet.
rolls: Jets
log: Historique
modifier: Modificateur
tap_dice: Touchez des dés
die_dropped: écarté
die_rerolled: relancé
die_extra: en plus
characters: Personnages
character: Personnage
build_character: Créer un personnage
random_character: Personnage au hasard
blank_sheet: Feuille vierge
load_file: Ouvrir un fichier
load_link: Collez le lien d’un personnage
open: Ouvrir
save_file: Enregistrer dans un fichier
save_all: Tout enregistrer dans un fichier
save_link: Copier un lien
link_copied: Lien copié. Il contient tout le personnage, tel qu’il est maintenant.
link_shown: Copiez ce lien. Il contient tout le personnage, tel qu’il est maintenant.
print: Imprimer
delete: Supprimer
deleted: "{name} : supprimé."
undo: Annuler
redo: Rétablir
more: Plus
back: Retour
next: Suivant
advance: Progresser
advanced: "{name} a progressé."
by_chance: Laisser au hasard
rest_by_chance: Laisser le reste au hasard
so_far: Jusqu’ici
finished: Prêt à jouer
open_sheet: Ouvrir la feuille
what_to_make: Que voulez-vous créer ?
storage_note: Les personnages sont gardés dans ce navigateur, qui peut les oublier. Enregistrez chacun dans un fichier ou un lien.
not_stored: Le stockage de ce navigateur est plein ou désactivé. Votre personnage n’existe que sur cette page tant qu’il n’est pas enregistré dans un fichier.
unsaved: Non enregistré
changed_elsewhere: "{name} a changé dans un autre onglet et s’affiche comme là-bas."
deleted_elsewhere: "{name} a été supprimé dans un autre onglet. Toute modification ici le conserve."
both_kept: "{name} a aussi changé dans un autre onglet. Les deux versions sont dans votre liste."
damaged_file: Ce n’est pas un personnage, ou il est endommagé. Rien n’a changé.
damaged: Endommagé. Vous pouvez encore l’enregistrer dans un fichier.
no_sheet: Il vient d’un autre jeu ou d’une autre édition. Il est gardé tel quel.
other_version: "Ce personnage a été modifié avec la version {version} du jeu. Ses valeurs suivent désormais cette version."
unknown_values: Cette version du jeu n’a pas de place pour ces valeurs. Elles sont gardées et enregistrées avec le personnage.
closed_where: "Condition : {words}"
closed_where_unsaid: Inaccessible à ce personnage.
closed_needs: "À prendre d’abord : {words}"
closed_among: "Ne figure pas dans : {words}"
closed_had: Vous l’avez déjà.
closed_unsold: Pas à vendre.
closed_cost: "Coûte {words}, plus qu’il ne vous reste."
closed_room: Il n’y a plus de place.
closed_top: Ne peut pas monter plus.
closed_unfit: Cela ne convient pas à cette étape.
closed_unfit_swaps: "Trop d’échanges. Permis : {words}"
closed_options: "Inaccessibles ({count})"
costs: "Coûte {words}"
to_spend: "Reste à dépenser : {words}"
assign_scores: Placez chaque valeur où vous voulez.
may_swap: "Échanges permis : {words}"
not_allowed: Les règles n’autorisent pas ce personnage
start_again: Recommencer
only_to_read: Cet exemplaire est à lire. Prenez votre propre feuille pour écrire.
only_json: "Cette page n’ouvre que du JSON : ses propres fichiers, et ce que rulepress écrit avec --json."
fill_in: "Remplissez d’abord {name}."
