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
read_me_cards: Cartas, com uma pasta por baralho. Os arquivos letter e a4 são para imprimir e recortar. As imagens são para uma mesa virtual ou uma gráfica de cartas.
read_me_sheets: "Fichas. Escolha o arquivo do seu papel: letter ou a4. Ele pode ser preenchido na tela. Os que terminam em flat não têm campos e são para imprimir."
continued: continuação
points: Pontos
other: Outros
