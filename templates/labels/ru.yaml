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
errata: Исправления
errata_key: Удалённые слова зачёркнуты, новые выделены жирным.
errata_none: В напечатанном ничего не изменилось.
errata_rules: Правила
errata_book: Книга
errata_now: теперь
errata_bold: жирным
errata_italic: курсивом
errata_struck: зачёркнуто
errata_plain: без выделения
errata_reprint: Распечатать заново
ready_made: Готовые персонажи
read_me: Прочти меня
read_me_base: "Для игры также нужна книга «#»."
read_me_rulebook: Книга для чтения с экрана. Начните с неё.
read_me_spreads: Та же книга разворотами, для широкого экрана.
read_me_booklet: Книга в виде брошюры. Печатайте с двух сторон с переворотом по короткому краю, затем сложите и скрепите.
read_me_ink_saver: Книга с малым расходом чернил, для домашней печати.
read_me_web: Книга одной веб-страницей, для телефона. Подключение не нужно.
read_me_reference: "Правила вкратце, для игрового стола. Выберите файл для своей бумаги: letter или a4."
read_me_handouts: "Раздаточные материалы. Если файлов несколько, выберите файл для своей бумаги: letter или a4."
read_me_pamphlet: Буклеты. Печатайте с двух сторон в натуральную величину с переворотом по короткому краю, затем сложите.
read_me_screen: Ширмы. Один файл содержит весь лист. В файлах со словом panels по одной створке на странице, для домашнего принтера.
read_me_cards: Карты, по папке на колоду. Файлы letter и a4 нужно распечатать и разрезать. Картинки нужны для виртуального стола или типографии.
read_me_sheets: "Бланки. Выберите файл для своей бумаги: letter или a4. Его можно заполнять на экране. Файлы с окончанием flat не имеют полей и нужны для печати."
continued: продолжение
points: Очки
other: Прочее
when: "Условие"
estimate: "Числа со знаком ≈ — оценка по броскам (#1), погрешность ±#2."

formula_floor: "#1 с округлением вниз"
formula_ceil: "#1 с округлением вверх"
formula_round: "#1 с округлением"
formula_mod: "остаток от #1 ÷ #2"
formula_at_most: "#1, но не больше #2"
formula_at_least: "#1, но не меньше #2"
formula_clamp: "#1, в пределах от #2 до #3"
formula_max: "наибольшее[ из #1]"
formula_min: "наименьшее[ из #1]"
formula_max_of_two: "большее из #1"
formula_min_of_two: "меньшее из #1"
formula_sum: "сумма[ #1]"
formula_count: "количество: #1"
formula_if: "#2, если #1, иначе #3"
formula_and: "#1 и #2"
formula_or: "#1 или #2"
formula_not: "не #1"
formula_otherwise: "Иначе"
formula_is: "#1 — #2"
formula_where: "#1, где #2"
formula_or_more: "#1 или больше"
formula_or_less: "#1 или меньше"
formula_more_than: "больше #1"
formula_less_than: "меньше #1"
formula_other_than: "не #1"
formula_no_less: "не меньше, чем #1"
formula_no_more: "не больше, чем #1"
formula_and_count: "#1 и подсчёт костей с результатом #2"
formula_and_take: "#1; результат — #2"
formula_max_die: "старшая кость[ из #1]"
formula_min_die: "младшая кость[ из #1]"
formula_highest: "#2 старших[ из #1]"
formula_lowest: "#2 младших[ из #1]"
formula_successes: "число костей[ из #1] с результатом #2"
formula_items: "число значений «#2»[ в #1]"
formula_dice_show: "костей[ из #1] с результатом #2: #3"
formula_has_die: "есть кость[ из #1] с результатом #2"
formula_one_die: "ровно одна кость[ из #1] с результатом #2"
formula_no_die: "нет костей[ из #1] с результатом #2"
formula_has: "#1 содержит #2"
formula_dice_match: "одинаковых костей[ из #1]: #2"
formula_alike: "совпадений[ в #1]: #2"
formula_without: "#1 без #2"
formula_cancel: "#1 без одной такой же кости за каждую из #2"
formula_reroll: "#1 с одним перебросом каждой #2"
formula_again: "#1 с добавочной костью за каждую #2"
formula_matches: "размер наибольшего набора[ в #1]"
formula_matched: "значение наибольшего набора[ в #1]"
formula_straight: "длина наибольшего ряда[ в #1]"
formula_die: "#1 × «#2»"
formula_dice: "#1 × «#2»"
formula_pick: "#1 наугад из #2"
formula_column: "#2[ на #1]"
formula_roll_again: "Бросьте ещё раз"
formula_roll_twice: "Бросьте дважды[ по таблице #2]"
formula_roll_times: "Число бросков[ по таблице #2]: #1"
