"""A key that is accepted is obeyed: wherever it may stand, it changes what is printed or is an error."""

from dataclasses import replace

import pytest

from artwork import PICTURES
from rulepress.book.handouts import handouts_of
from rulepress.book.scope import Setting
from rulepress.diagnostics import Report
from rulepress.game.geometry import book_geometry
from rulepress.game.labels import load_labels
from rulepress.outputs.proofreading import proofread
from rulepress.schema.files import BookSpec
from rulepress.schema.page_keys import BOOK_KEYS, PageKeys
from rulepress.theme.reading import read_book, read_handout, read_reference
from rulepress.theme.theme import Theme
from support import load_edition, run

REFUSED = "refused"
FRONT_MATTER = {
    "paper": "a5",
    "orientation": "landscape",
    "columns": "3",
    "pages": "2",
    "start": "left",
    "new_page": "yes",
    "opener": "art/wide.png",
    "opener_alt": "Mist",
    "footnotes": "end",
    "panels": "3",
    "fold": "yes",
} | dict.fromkeys(BOOK_KEYS, "20mm")
FILES = {
    **PICTURES,
    "game.yaml": "handouts: [handout.md]\nconstants: {six: 6}\ntables: {omens: {rows: [A, B]}}\nattributes: [Grit]",
    "options/hard.yaml": "constants: {six: 8}\ntables: {omens: {rows: [Smoke]}}",
    "editions/other.yaml": "constants: {six: 7}",
    "characters/ada.yaml": "values: {grit: 3}",
    **{f"{name}.md": "# Title\n\nText." for name in ("a", "chapter", "handout", "reference")},
}


def setting_and_theme(edition, report):
    book, labels = edition.book, load_labels(edition.book, report)
    setting = Setting(edition, book_geometry(book), labels)
    return setting, Theme(book.theme, edition, labels, report, ink_saver=False)


def printed(folder):
    """All that layout is given."""
    report = Report()
    with report.collecting():
        edition = load_edition(folder)
        setting, theme = setting_and_theme(edition, report)
        units = [*read_book(theme, setting, report).units, read_reference(theme, setting, report)]
        handout = handouts_of(edition, report)["handout"]
        sheet = read_handout(handout, theme, setting, report).blocks, replace(handout, source=None, pages_at=None)
        result = [(unit.blocks, unit.limit and unit.limit.count) for unit in units], sheet
    return REFUSED if report.failed else result


def test_each_key_of_front_matter_has_a_sample():
    assert FRONT_MATTER.keys() == {*PageKeys.spellings(), *BOOK_KEYS}


@pytest.mark.parametrize("role", ["chapter", "handout", "reference"])
def test_front_matter_is_obeyed_or_refused(make_game, role):
    def with_line(line):
        return printed(make_game(FILES | {f"{role}.md": f"---\n{line}\n---\n# Title\n\nText.^[Note]"}))

    plain = with_line("author: Ada")
    assert plain != REFUSED
    assert [key for key, value in FRONT_MATTER.items() if with_line(f"{key}: {value}") == plain] == []


@pytest.mark.parametrize(
    "lines",
    [
        "start: lefft",
        "start: recto",
        "new_page: maybe",
        "new-page: yes",
        "columns: two",
        "start: left\npage: 2",
        "start: left\nnew_page: no",
    ],
)
def test_front_matter_that_is_nearly_right_is_refused(make_game, lines):
    assert printed(make_game(FILES | {"chapter.md": f"---\n{lines}\n---\nText."})) == REFUSED


@pytest.mark.parametrize(
    ("line", "settings"),
    [
        ("![A](art/wide.png){.top SETTING}", ["width=50%", "height=3cm", ".bottom", ".wrap"]),
        ("![A](art/wide.png){.icon SETTING}", ["width=2cm", ".left"]),
        (
            "![A](art/wide.png){.left SETTING}",
            ["widht=50%", "height=50%", "width=half", "width=2cm", ".right", ".warp"],
        ),
        ("::changes from=other SETTING", ["with=hard", "title=New", "other"]),
        ("::character ada SETTING", ["with=hard"]),
        ("::clock six SETTING", ["with=hard", "title=Alarm", "show=chart"]),
        ("::table omens SETTING", ["with=hard", "title=Signs", "show=chart"]),
        ("::odds d6 + six SETTING", ["with=hard", "title=Luck", "show=chart", "count=2"]),
        ("::map art/wide.png SETTING", ["with=hard", "title=Barrow", "alt=Rooms", "size=page"]),
    ],
)
def test_the_settings_of_pictures_and_directives_are_obeyed_or_refused(make_game, line, settings):
    def with_setting(setting):
        return printed(make_game(FILES | {"chapter.md": "# Title\n\n" + line.replace(" SETTING", setting)}))

    plain = with_setting("")
    assert plain != REFUSED
    assert [setting for setting in settings if with_setting(f" {setting}") == plain] == []


def test_each_book_key_is_obeyed_or_refused(make_game):
    """A key that only some other output reads is given a value that `check` must look at and refuse."""
    missing = ("cover", "back_cover", "logo", "page_background", "reference", "chapters", "handouts", "print")
    missing += ("genres", "options", "playbooks", "kinds", "with", "cards", "party")
    samples = dict.fromkeys(missing, "nosuch") | {
        **dict.fromkeys(("title", "subtitle", "authors", "version", "copyright", "license", "credits"), "Word"),
        **dict.fromkeys(("format", "cover_drawing", "pregens"), "2"),
        **{"description": "Word", "isbn": "9780306406157", "language": "de", "paper": "a5", "columns": "1"},
        **{"margins": "30mm", "text_size": "12pt", "chapter_start": "left", "contents": "0", "tags": "[gm]"},
        **{"book_sheets": "no", "theme": "horror", "colors": "{ink: '#123456'}", "fonts": "{text: Spectral}"},
        **{"margin_notes": "30mm", "footnotes": "end", "cover_text": "no", "labels": "{note: Aside}"},
    }
    assert samples.keys() == BookSpec.spellings().keys()
    text = "# Title\n\n::: note\nText.^[Note]\n:::\n\n::: only gm\nSecret.\n:::\n\n::pregens\n\n## More"
    files = PICTURES | {"game.yaml": "attributes: {Grit: 3d6}", "editions/gm.yaml": "tags: [gm]", "a.md": text}

    def with_line(line):
        report = Report()
        with report.collecting():
            edition = load_edition(make_game(files | {"editions/own.yaml": line}, "keys"), "own")
            setting, theme = setting_and_theme(edition, report)
            book = read_book(theme, setting, report)
            context = {"page": setting.geometry, "first_page": 1, "scale": 1, "title": book.title}
            pages = [
                theme.render(name, **context, picture="", credits="") for name in ("cover.html", "title-page.html")
            ]
            if "nosuch" in line:
                proofread(edition.game, report)
            return REFUSED if report.failed else (book, pages, theme.css("book", page=setting.geometry))
        return REFUSED

    plain = with_line("format: 1")
    assert plain != REFUSED
    assert [key for key, value in samples.items() if with_line(f"{key}: {value}") == plain] == []


@pytest.mark.parametrize("keys", ["cover_text: no", "cover: art/tall.png\ncover_drawing: 2"])
def test_a_key_of_the_cover_that_would_do_nothing_is_refused(make_game, keys):
    assert printed(make_game(FILES | {"game.yaml": f"{FILES['game.yaml']}\n{keys}"})) == REFUSED


def test_an_edition_s_drawing_takes_the_place_of_the_game_s_picture(make_game):
    files = {"game.yaml": "cover: art/tall.png\ncover_text: no", "editions/drawn.yaml": "cover_drawing: 2"}
    book = load_edition(make_game(PICTURES | files), "drawn").book
    assert (book.cover, book.cover_drawing, book.cover_text) == (None, 2, True)


@pytest.mark.parametrize(("language", "is_refused"), [("he", True), ("az-Arab", True), ("ar-Latn", False)])
def test_a_language_whose_clauses_would_be_out_of_order_is_refused(make_game, language, is_refused):
    result = run("check", make_game({"game.yaml": f"language: {language}", "a.md": "Text"}))
    assert ("error: `" in result.stderr, result.exit_code) == (is_refused, int(is_refused))
