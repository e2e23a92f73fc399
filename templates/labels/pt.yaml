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
continued: continuação
points: Pontos
other: Outros
