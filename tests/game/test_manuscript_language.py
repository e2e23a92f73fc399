import pytest

from rulepress.diagnostics import Report
from rulepress.game.game import load_game

GERMAN = "Wer eine Tür öffnet, würfelt mit einem Würfel. Ist der Wurf nicht hoch, wird sie klemmen und sich wehren."
SAMPLES = [
    ("en-US", "Roll the die when you open a door that is locked, and add Grit to the result with care."),
    ("de", GERMAN),
    ("es", "Cuando abres las puertas, tiras los dados y sumas tu valor, pero el guardia puede oír sus golpes."),
    ("fr", "Quand vous ouvrez une porte dans la nuit, lancez un dé et ajoutez le score. Il est fait pour cela."),
    ("pt", "Quando você abre uma porta, role um dado e some ao seu valor. Os guardas não dormem em serviço."),
    ("ru", "Если вы открываете дверь или окно, бросьте кость. Это может быть опасно, как и всё, что вы делаете."),
    ("en-US", "Quando apri una porta, tira un dado e somma il tuo valore. Le guardie non dormono con la luce."),
    ("en-US", "Якщо ви відчиняєте двері або вікно, киньте кубик. Це може бути небезпечно, як і все, що при цьому є."),
    ("en-US", "Als je een deur opent, gooi je met een dobbelsteen. Is de worp niet hoog, dan wordt die lastig."),
    ("en-US", "Und nicht."),
]


@pytest.mark.parametrize(("language", "text"), SAMPLES)
def test_a_bare_manuscript_shows_its_language(tmp_path, language, text):
    (tmp_path / "rules.md").write_text(text, encoding="utf-8")
    for where in (tmp_path, tmp_path / "rules.md"):
        assert load_game(where, Report()).edition().book.language == language


@pytest.mark.parametrize(("keys", "language"), [("title: Tür", "de"), ("language: it", "it")])
def test_a_game_file_decides_the_language(make_game, keys, language):
    folder = make_game({"game.yaml": keys, "rules.md": GERMAN})
    assert load_game(folder, Report()).edition().book.language == language
