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
read_me_cards: Cartas, con una carpeta por mazo. Los archivos letter y a4 son para imprimir y recortar. Las imágenes son para una mesa virtual o una imprenta de cartas.
read_me_sheets: "Hojas. Elige el archivo de tu papel: letter o a4. Se puede rellenar en pantalla. Los que terminan en flat no tienen campos y son para imprimir."
continued: continuación
points: Puntos
other: Otros
