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
continued: continuación
points: Puntos
other: Otros
