"""Gives the parts of a `::: statblock` their roles: its name, its row of scores, its labelled lines."""

import re

from rulepress.markdown.elements import HEADINGS, Element, make, text_of

FEWEST_SCORES, MOST_SCORES = 3, 8
_FIGURE = r"[+−–-]?[0-9]{1,3}%?|[0-9]?d[0-9]{1,3}"
SCORE = re.compile(rf"({_FIGURE})(?:\s*(\((?:{_FIGURE})\)|[+−–-][0-9]{{1,2}}))?")
LONGEST_SCORE_LABEL = 14


def shape_stat_block(box: Element) -> None:
    if len(box) and box[0].tag in HEADINGS:
        box[0].classes.add("box-title")
    for table in box.findall("table"):
        _scores(table)
    for rule in box.findall("hr"):
        beside = (rule.getprevious(), rule.getnext())
        if any(other is None or other.tag in HEADINGS or _has_own_rule(other) for other in beside):
            rule.drop_tree()
    for listing in box.findall("ul"):
        if all(_is_labelled(item) for item in listing):
            listing.classes.add("facts")
    for paragraph in box.findall("p"):
        if paragraph.get("class") or (paragraph.text or "").strip() or not len(paragraph):
            continue
        is_italic = paragraph[0].tag == "em" and text_of(paragraph[0]) == text_of(paragraph)
        if is_italic and box.index(paragraph) == 1 and "box-title" in box[0].classes:
            paragraph.classes.add("entry-kind")
        elif _is_labelled(paragraph) and not text_of(paragraph[0]).endswith("."):
            paragraph.classes.add("facts")


def _has_own_rule(element: Element) -> bool:
    return "score-table" in element.classes or "box-title" in element.classes


def _is_labelled(item: Element) -> bool:
    first = item[0] if len(item) and item[0].tag == "p" else item
    return not (first.text or "").strip() and len(first) > 0 and first[0].tag in ("strong", "b")


def _scores(table: Element) -> None:
    """A row of labels over a row of scores such as `10 (+0)`, which is stacked so that six fit a column."""
    rows = [row for row in table.iter("tr") if text_of(row)]
    if len(rows) != 2 or len(rows[0]) != len(rows[1]) or not FEWEST_SCORES <= len(rows[0]) <= MOST_SCORES:
        return
    labels, cells = rows
    texts = [text_of(cell) for cell in cells]
    scores = [SCORE.fullmatch(text) for text in texts]
    if not all(score or len(text) <= 1 for score, text in zip(scores, texts, strict=True)):
        return
    if any(len(word) > LONGEST_SCORE_LABEL for label in labels for word in text_of(label).split()):
        return
    if table.xpath(".//a | .//img | .//*[@colspan or @rowspan]"):
        return
    table.classes.add("score-table")
    for label in labels:
        label.classes.add("score-name")
    for cell, score, text in zip(cells, scores, texts, strict=True):
        cell.text, cell[:] = None, [make("span", score[1] if score else text or "–", "score-value")]
        if score and score[2]:
            cell[0].tail = " "
            cell.append(make("span", score[2], "score-aspect"))
