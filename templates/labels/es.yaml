quotes: «»“”
contents: Contenido
index: Índice
articles: el, la, los, las, un, una
page: pág.
notes: Notas
version: Versión
reference: Resumen de reglas
character_sheet: Hoja de personaje
character_sheets: Hojas de personaje
name: Nombre
description: Descripción
formula: Fórmula
starts_at: Valor inicial
note: Nota
example: Ejemplo
ruling: Criterio
picture: Imagen
map: Mapa
track: "Casillas para marcar: #"
hexes: Una retícula de hexágonos
clock: "Un reloj vacío de # segmentos"
missing_picture: Falta la imagen
result: Resultado
chance: Probabilidad
at_least: Al menos
mean: Media
chart: Gráfico
yes: Sí
no: No
rule: Regla
before: Antes
after: Ahora
added: Nuevo
removed: Eliminado
gains: Mejoras
or: o
scores: Puntuaciones
statistics: Estadísticas
details: Detalles
tables: Tablas
full: Máx.
current: Actual
max: Máx.
left: Restante
seed: Semilla
choose: "Elige #"
choose_more: "Elige # más"
errata: Fe de erratas
errata_key: Las palabras eliminadas van tachadas y las nuevas, en negrita.
errata_none: No ha cambiado nada de lo impreso.
errata_rules: Reglas
errata_book: El libro
errata_now: ahora
errata_bold: en negrita
errata_italic: en cursiva
errata_struck: tachado
errata_plain: sin resaltar
errata_reprint: Volver a imprimir
ready_made: Personajes pregenerados
read_me: Léeme
read_me_base: "Para jugar también necesitas #."
read_me_rulebook: El libro, para leer en pantalla. Empieza aquí.
read_me_spreads: El mismo libro a doble página, para una pantalla ancha.
read_me_booklet: El libro como cuadernillo. Imprímelo a doble cara, girando por el borde corto, dóblalo y grápalo.
read_me_ink_saver: El libro con poca tinta, para imprimir en casa.
read_me_web: El libro en una sola página web, para el móvil. No necesita conexión.
read_me_reference: "Las reglas en breve, para la mesa. Elige el archivo de tu papel: letter o a4."
read_me_handouts: "Ayudas de juego. Si hay varios, elige el archivo de tu papel: letter o a4."
read_me_pamphlet: Folletos. Imprime a doble cara a tamaño real, girando por el borde corto, y dobla.
read_me_screen: Pantallas. Un archivo es la hoja entera. Los que llevan panels en el nombre tienen un panel por página, para imprimir en casa.
read_me_cards: Cartas, con una carpeta por mazo. Los archivos letter y a4 son para imprimir y recortar. Las imágenes son para una mesa virtual o una imprenta de cartas.
read_me_sheets: "Hojas. Elige el archivo de tu papel: letter o a4. Se puede rellenar en pantalla. Los que terminan en flat no tienen campos y son para imprimir."
continued: continuación
points: Puntos
other: Otros
when: "Cuando"
estimate: "Las cifras con ≈ son estimaciones de #1 tiradas, con un margen de ±#2."

formula_floor: "#1, redondeado hacia abajo"
formula_ceil: "#1, redondeado hacia arriba"
formula_round: "#1, redondeado"
formula_mod: "el resto de #1 ÷ #2"
formula_at_most: "#1, como máximo #2"
formula_at_least: "#1, como mínimo #2"
formula_clamp: "#1, entre #2 y #3"
formula_max: "el mayor[ de #1]"
formula_min: "el menor[ de #1]"
formula_max_of_two: "el mayor entre #1"
formula_min_of_two: "el menor entre #1"
formula_sum: "el total[ de #1]"
formula_count: "el número de #1"
formula_if: "#2 si #1; si no, #3"
formula_and: "#1 y #2"
formula_or: "#1 o #2"
formula_not: "no #1"
formula_otherwise: "En otro caso"
formula_is: "#1 es #2"
formula_where: "#1, donde #2"
formula_or_more: "#1 o más"
formula_or_less: "#1 o menos"
formula_more_than: "más de #1"
formula_less_than: "menos de #1"
formula_other_than: "distinto de #1"
formula_no_less: "al menos #1"
formula_no_more: "como máximo #1"
formula_and_count: "#1, contando los que muestren #2"
formula_and_take: "#1, tomando #2"
formula_max_die: "el dado más alto[ de #1]"
formula_min_die: "el dado más bajo[ de #1]"
formula_highest: "los #2 más altos[ de #1]"
formula_lowest: "los #2 más bajos[ de #1]"
formula_successes: "el número de dados[ de #1] con #2"
formula_items: "el número[ en #1] con #2"
formula_dice_show: "#3 dados[ de #1] muestran #2"
formula_has_die: "algún dado[ de #1] muestra #2"
formula_one_die: "un solo dado[ de #1] muestra #2"
formula_no_die: "ningún dado[ de #1] muestra #2"
formula_has: "#1 incluye #2"
formula_dice_match: "#2 dados[ de #1] coinciden"
formula_alike: "#2 coinciden[ en #1]"
formula_without: "#1 sin #2"
formula_cancel: "#1, menos un dado igual por cada uno de #2"
formula_reroll: "#1, repitiendo una vez cada #2"
formula_again: "#1, con otro dado por cada #2"
formula_matches: "el tamaño del mayor grupo[ de #1]"
formula_matched: "el valor del mayor grupo[ de #1]"
formula_straight: "la longitud de la escalera más larga[ de #1]"
formula_die: "#1 dado de #2"
formula_dice: "#1 dados de #2"
formula_pick: "#1 al azar de #2"
formula_column: "#2[ en #1]"
formula_roll_again: "Tira otra vez"
formula_roll_twice: "Tira dos veces[ en #2]"
formula_roll_times: "Tira #1 veces[ en #2]"
