"""The decks that every game has, unless it gives their names to something of its own."""

import csv
from functools import cache

from rulepress.formula.library import Row, Table
from rulepress.formula.ranges import Key
from rulepress.formula.tree import Dice, Literal
from rulepress.formula.values import labelled
from rulepress.source.files import TEMPLATES

DECKS = ("playing_cards", "tarot")


def _row(number: int, card: dict[str, str]) -> Row:
    # A rank prints as its word, and compares by its order.
    rank = int(card["order"]) if card["rank"].isdigit() else labelled(int(card["order"]), card["rank"])
    cells = (Literal(card["name"]), Literal(rank), Literal(card["suit"]), Literal(int(card["value"])))
    return Row(
        (Key(str(number), ((number, number),)),), cells, (card["name"], card["rank"], card["suit"], card["value"])
    )


@cache
def deck(id: str) -> Table:
    lines = (TEMPLATES / "decks" / f"{id}.csv").read_text(encoding="utf-8").splitlines()
    rows = tuple(_row(number, card) for number, card in enumerate(csv.DictReader(lines), 1))
    return Table(
        id=id,
        rows=rows,
        columns=("name", "rank", "suit", "value"),
        default=(Dice(Literal(1), Literal(len(rows)), bare=True),),
        title=id.replace("_", " "),
        listed=True,
        inline=True,
    )
