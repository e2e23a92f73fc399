book: Libro
menu: Menú
skip: Saltar al texto
messages: Tiradas y avisos
close: Cerrar
clear: Vaciar
search: Buscar
search_hint: Escribe una palabra de una regla, un nombre o un título.
found: "Resultados: {count}"
nothing_found: No hay resultados.
show_more: Mostrar más
whole_book: Todo el libro
filter: Filtro
any: Todos
dice: Dados
roll: Tirar
roll_die: "Tirar {die}"
roll_again: Tirar de nuevo
roll_failed: Las reglas no dan resultado para esta tirada.
rolls: Tiradas
log: Historial
modifier: Modificador
tap_dice: Toca los dados
die_dropped: descartado
die_rerolled: repetido
die_extra: adicional
characters: Personajes
character: Personaje
build_character: Crear un personaje
random_character: Personaje al azar
blank_sheet: Hoja en blanco
load_file: Abrir un archivo
load_link: Pega el enlace de un personaje
open: Abrir
save_file: Guardar en un archivo
save_all: Guardar todos en un archivo
save_link: Copiar un enlace
link_copied: Enlace copiado. Contiene el personaje entero, tal como está ahora.
link_shown: Copia este enlace. Contiene el personaje entero, tal como está ahora.
print: Imprimir
delete: Eliminar
deleted: "Se eliminó a {name}."
undo: Deshacer
redo: Rehacer
more: Más
back: Atrás
next: Siguiente
advance: Avanzar
advanced: "{name} ha avanzado."
by_chance: Dejarlo al azar
rest_by_chance: Dejar el resto al azar
so_far: Hasta ahora
finished: Listo para jugar
open_sheet: Abrir la hoja
what_to_make: ¿Qué vas a crear?
storage_note: Los personajes se guardan en este navegador, que puede olvidarlos. Guarda cada uno en un archivo o un enlace.
not_stored: El almacenamiento del navegador está lleno o desactivado. Tu personaje solo está en esta página hasta que lo guardes en un archivo.
unsaved: Sin guardar
changed_elsewhere: "{name} cambió en otra pestaña y se muestra como está allí."
deleted_elsewhere: "{name} se eliminó en otra pestaña. Cualquier cambio aquí lo conserva."
both_kept: "{name} también cambió en otra pestaña. Las dos versiones están en tu lista."
damaged_file: Eso no es un personaje o está dañado. No se cambió nada.
damaged: Dañado. Aún puedes guardarlo en un archivo.
no_sheet: Es de otro juego u otra edición. Se conserva tal cual.
other_version: "Este personaje se cambió por última vez con la versión {version} del juego. Sus números siguen ahora esta versión."
unknown_values: Esta versión del juego no tiene sitio para estos valores. Se conservan y se guardan con el personaje.
closed_where: "Requiere: {words}"
closed_where_unsaid: No está disponible para este personaje.
closed_needs: "Elige antes: {words}"
closed_among: "No está en: {words}"
closed_had: Ya lo tienes.
closed_unsold: No está a la venta.
closed_cost: "Cuesta {words}, más de lo que te queda."
closed_room: No hay sitio.
closed_top: No puede subir más.
closed_unfit: Eso no encaja en este paso.
closed_unfit_swaps: "Demasiados cambios. Permitidos: {words}"
closed_options: "No disponibles ({count})"
costs: "Cuesta {words}"
to_spend: "Queda por gastar: {words}"
assign_scores: Pon cada valor donde quieras.
may_swap: "Cambios que puedes hacer: {words}"
not_allowed: Las reglas no permiten este personaje
start_again: Empezar de nuevo
only_to_read: Esta copia es para leer. Abre una hoja propia para escribir.
only_json: "Esta página solo abre JSON: sus propios archivos y lo que rulepress imprime con --json."
fill_in: "Rellena antes {name}."
