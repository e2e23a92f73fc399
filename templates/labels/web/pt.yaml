book: Livro
menu: Menu
skip: Ir para o texto
messages: Rolagens e avisos
close: Fechar
clear: Limpar
search: Buscar
search_hint: Digite uma palavra de uma regra, um nome ou um título.
found: "Resultados: {count}"
nothing_found: Nada encontrado.
show_more: Mostrar mais
whole_book: Livro inteiro
filter: Filtro
any: Todos
dice: Dados
roll: Rolar
roll_die: "Rolar {die}"
roll_again: Rolar de novo
roll_failed: As regras não dão resultado para esta rolagem.
rolls: Rolagens
log: Histórico
modifier: Modificador
tap_dice: Toque nos dados
die_dropped: descartado
die_rerolled: rolado de novo
die_extra: extra
characters: Personagens
character: Personagem
build_character: Criar personagem
random_character: Personagem aleatório
blank_sheet: Ficha em branco
load_file: Abrir um arquivo
load_link: Cole o link de um personagem
open: Abrir
save_file: Salvar em arquivo
save_all: Salvar todos em arquivo
save_link: Copiar um link
link_copied: Link copiado. Ele contém o personagem inteiro, como está agora.
link_shown: Copie este link. Ele contém o personagem inteiro, como está agora.
print: Imprimir
delete: Excluir
deleted: "{name}: excluído."
undo: Desfazer
redo: Refazer
more: Mais
back: Voltar
next: Avançar
advance: Evoluir
advanced: "{name} evoluiu."
by_chance: Deixar ao acaso
rest_by_chance: Deixar o resto ao acaso
so_far: Até agora
finished: Pronto para jogar
open_sheet: Abrir a ficha
what_to_make: O que você vai criar?
storage_note: Os personagens ficam neste navegador, que pode esquecê-los. Salve cada um em um arquivo ou link.
not_stored: O armazenamento do navegador está cheio ou desativado. Seu personagem só existe nesta página até ser salvo em arquivo.
unsaved: Não salvo
changed_elsewhere: "{name} mudou em outra aba e aparece como está lá."
deleted_elsewhere: "{name} foi excluído em outra aba. Qualquer mudança aqui o mantém."
both_kept: "{name} também mudou em outra aba. As duas versões estão na sua lista."
damaged_file: Isso não é um personagem ou está danificado. Nada foi alterado.
damaged: Danificado. Você ainda pode salvá-lo em arquivo.
no_sheet: É de outro jogo ou de outra edição. Ele fica como está.
other_version: "Este personagem foi alterado na versão {version} do jogo. Seus números agora seguem esta versão."
unknown_values: Esta versão do jogo não tem lugar para estes valores. Eles são mantidos e salvos com o personagem.
closed_where: "Requer: {words}"
closed_where_unsaid: Indisponível para este personagem.
closed_needs: "Escolha antes: {words}"
closed_among: "Não está em: {words}"
closed_had: Você já tem isto.
closed_unsold: Não está à venda.
closed_cost: "Custa {words}, mais do que resta."
closed_room: Não há espaço.
closed_top: Não pode subir mais.
closed_unfit: Isso não serve nesta etapa.
closed_unfit_swaps: "Trocas demais. Permitidas: {words}"
closed_options: "Indisponíveis ({count})"
costs: "Custa {words}"
to_spend: "Resta gastar: {words}"
assign_scores: Ponha cada valor onde quiser.
may_swap: "Trocas que você pode fazer: {words}"
not_allowed: As regras não permitem este personagem
start_again: Recomeçar
only_to_read: Esta cópia é para leitura. Abra uma ficha sua para escrever.
only_json: "Esta página só abre JSON: os próprios arquivos e o que o rulepress imprime com --json."
fill_in: "Preencha antes {name}."
