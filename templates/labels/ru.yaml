quotes: «»„“
contents: Содержание
index: Указатель
articles: ""
page: с.
notes: Заметки
version: Версия
reference: Памятка
character_sheet: Лист персонажа
character_sheets: Листы персонажей
name: Имя
description: Описание
formula: Формула
starts_at: Начальное значение
note: Примечание
example: Пример
ruling: Трактовка
picture: Иллюстрация
map: Карта
track: "Клетки для отметок: #"
hexes: Сетка из гексов
clock: "Пустые часы, делений: #"
missing_picture: Нет иллюстрации
result: Результат
chance: Шанс
at_least: Не меньше
mean: Среднее
chart: Диаграмма
yes: Да
no: Нет
rule: Правило
before: Было
after: Стало
added: Новое
removed: Убрано
gains: Новое
or: или
scores: Характеристики
statistics: Показатели
details: Подробности
tables: Таблицы
full: Макс.
current: Сейчас
max: Макс.
left: Остаток
seed: Зерно
choose: "Выберите #"
choose_more: "Выберите ещё #"
continued: продолжение
points: Очки
other: Прочее
