quotes: “”‘’
contents: Sumário
index: Índice
articles: o, a, os, as, um, uma
page: p.
notes: Notas
version: Versão
reference: Resumo das regras
character_sheet: Ficha de personagem
character_sheets: Fichas de personagem
name: Nome
description: Descrição
formula: Fórmula
starts_at: Valor inicial
note: Nota
example: Exemplo
ruling: Decisão
picture: Imagem
map: Mapa
track: "Caixas para marcar: #"
hexes: Uma grade de hexágonos
clock: "Um relógio vazio de # segmentos"
missing_picture: Imagem ausente
result: Resultado
chance: Chance
at_least: Pelo menos
mean: Média
chart: Gráfico
yes: Sim
no: Não
rule: Regra
before: Antes
after: Agora
added: Novo
removed: Removido
gains: Ganhos
or: ou
scores: Valores
statistics: Estatísticas
details: Detalhes
tables: Tabelas
full: Máx.
current: Atual
max: Máx.
left: Restante
seed: Semente
choose: "Escolha #"
choose_more: "Escolha mais #"
errata: Errata
errata_key: As palavras removidas estão riscadas e as novas, em negrito.
errata_none: Nada do que está impresso mudou.
errata_rules: Regras
errata_book: O livro
errata_now: agora
errata_bold: em negrito
errata_italic: em itálico
errata_struck: riscado
errata_plain: sem destaque
errata_reprint: Imprimir de novo
ready_made: Personagens prontos
read_me: Leia-me
read_me_base: "Para jogar, você também precisa de #."
read_me_rulebook: O livro, para ler na tela. Comece aqui.
read_me_spreads: O mesmo livro em páginas duplas, para uma tela larga.
read_me_booklet: O livro como livreto. Imprima frente e verso, virando pela borda curta, depois dobre e grampeie.
read_me_ink_saver: O livro com pouca tinta, para imprimir em casa.
read_me_web: O livro em uma só página web, para o celular. Não precisa de conexão.
read_me_reference: "As regras em resumo, para a mesa. Escolha o arquivo do seu papel: letter ou a4."
read_me_handouts: "Auxílios de jogo. Se houver vários, escolha o arquivo do seu papel: letter ou a4."
read_me_pamphlet: Folhetos. Imprima frente e verso em tamanho real, virando pela borda curta, e dobre.
read_me_screen: Escudos. Um arquivo é a folha inteira. Os que têm panels no nome trazem um painel por página, para imprimir em casa.
read_me_cards: Cartas, com uma pasta por baralho. Os arquivos letter e a4 são para imprimir e recortar. As imagens são para uma mesa virtual ou uma gráfica de cartas.
read_me_sheets: "Fichas. Escolha o arquivo do seu papel: letter ou a4. Ele pode ser preenchido na tela. Os que terminam em flat não têm campos e são para imprimir."
continued: continuação
points: Pontos
other: Outros
when: "Quando"
estimate: "Os valores com ≈ são estimativas de #1 rolagens, com margem de ±#2."

formula_floor: "#1, arredondado para baixo"
formula_ceil: "#1, arredondado para cima"
formula_round: "#1, arredondado"
formula_mod: "o resto de #1 ÷ #2"
formula_at_most: "#1, no máximo #2"
formula_at_least: "#1, no mínimo #2"
formula_clamp: "#1, entre #2 e #3"
formula_max: "o maior[ de #1]"
formula_min: "o menor[ de #1]"
formula_max_of_two: "o maior entre #1"
formula_min_of_two: "o menor entre #1"
formula_sum: "o total[ de #1]"
formula_count: "o número de #1"
formula_if: "#2 se #1; senão, #3"
formula_and: "#1 e #2"
formula_or: "#1 ou #2"
formula_not: "não #1"
formula_otherwise: "Caso contrário"
formula_is: "#1 é #2"
formula_where: "#1, onde #2"
formula_or_more: "#1 ou mais"
formula_or_less: "#1 ou menos"
formula_more_than: "mais de #1"
formula_less_than: "menos de #1"
formula_other_than: "diferente de #1"
formula_no_less: "pelo menos #1"
formula_no_more: "no máximo #1"
formula_and_count: "#1, contando os que mostram #2"
formula_and_take: "#1, tomando #2"
formula_max_die: "o maior dado[ de #1]"
formula_min_die: "o menor dado[ de #1]"
formula_highest: "os #2 maiores[ de #1]"
formula_lowest: "os #2 menores[ de #1]"
formula_successes: "o número de dados[ de #1] com #2"
formula_items: "o número[ em #1] com #2"
formula_dice_show: "#3 dados[ de #1] mostram #2"
formula_has_die: "algum dado[ de #1] mostra #2"
formula_one_die: "só um dado[ de #1] mostra #2"
formula_no_die: "nenhum dado[ de #1] mostra #2"
formula_has: "#1 inclui #2"
formula_dice_match: "#2 dados[ de #1] são iguais"
formula_alike: "#2 são iguais[ em #1]"
formula_without: "#1 sem #2"
formula_cancel: "#1, menos um dado igual para cada um de #2"
formula_reroll: "#1, rolando de novo cada #2 uma vez"
formula_again: "#1, com mais um dado para cada #2"
formula_matches: "o tamanho do maior grupo[ de #1]"
formula_matched: "o valor do maior grupo[ de #1]"
formula_straight: "o tamanho da maior sequência[ de #1]"
formula_die: "#1 dado de #2"
formula_dice: "#1 dados de #2"
formula_pick: "#1 ao acaso de #2"
formula_column: "#2[ em #1]"
formula_roll_again: "Role de novo"
formula_roll_twice: "Role duas vezes[ em #2]"
formula_roll_times: "Role #1 vezes[ em #2]"
