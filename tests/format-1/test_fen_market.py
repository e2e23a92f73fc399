"""Units, a table from a spreadsheet, hidden columns and stat lines must give these results for good."""

from pathlib import Path

from books import read
from support import run_json

GAME = Path(__file__).parent / "fen-market"


def test_amounts_are_read_by_the_language_and_the_units():
    (hero,) = run_json("roll", GAME, "--seed", 1)

    assert [hero["values"][id] for id in ("kit", "spent", "stock", "life")] == [["Seil", "Kerze"], 30, 24060, 3]


def test_the_players_book_has_its_rows_and_stat_lines():
    book = read(GAME)

    assert book.texts("//th") == ["Ware", "Preis", "Bonus", "Paar"]
    assert book.texts("//td")[:8] == ["Kerze", "6 K", "0", "12", "Seil", "2 S", "+1", "48"]
    assert book.texts("p")[-2:] == ["Ein Eel (3 HP).", "Eel (3 HP)"]
