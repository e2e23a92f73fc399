import pytest

from books import read

GAME = {
    "game.yaml": "attributes: [Grit]",
    "genres/horror.yaml": "constants: {dread: 4}",
    "options/magic.yaml": "constants: {cost: 3}",
    "editions/gm-book.yaml": "tags: [gm]",
    "editions/horror.yaml": "options: []",
}


@pytest.fixture
def chapter(make_game):
    return lambda text, edition="standard": read(make_game({**GAME, "one.md": f"# One\n\n{text}"}), edition)


@pytest.mark.parametrize(
    "text",
    [
        "::: only gm\nsecret\n:::\n\nopen",
        ":::ONLY GM\nsecret\n:::\nopen",
        "::: only gm\n::: note\nsecret\n:::\nsecret\n:::\nopen",
        "<div>\n::: only gm\nsecret\n:::\nopen\n</div>",
        "- open\n::: only gm\n- secret\n:::",
        "- open\n  ::: only gm\n  secret\n- secret\n:::",
        "> ::: only gm\n> secret\n> :::\n> open",
        "| open |\n|---|\n::: only gm\nsecret\n:::",
        "open\n\n::: only gm\nsee[^n]\n:::\n\n[^n]: secret",
        "open\n\n::: only gm\nsee[^a]\n:::\n\n[^a]: and[^b]\n\n[^b]: secret",
        "open\n\n::: only gm\nsee[^a]: it\n:::\n\n[^a]: and^[secret]",
        "open[^a]\n\n::: only gm\n[^a]: secret\n:::",
        "::: {#twist .only .gm}\nsecret\n:::\nopen",
        "::: except edition:standard\nsecret\n:::\nopen",
    ],
)
def test_a_secret_is_only_in_its_edition(chapter, text):
    players = chapter(text)
    assert (players.words, players.problems) == ("One open", [])
    assert "secret" in chapter(text, "gm-book").words


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("::: only gm\nsecret", "3: error: this `::: only` is never closed"),
        ("::: onyl gm\nsecret\n:::", "3: error: `onyl` looks like a misspelt `only`"),
        ("::: only-gm\nsecret\n:::", "3: error: `only-gm` looks like a misspelt `only`"),
        ("::: expect gm\nsecret\n:::", "3: error: `expect` looks like a misspelt `except`"),
        ("::: only mg\nsecret\n:::", "3: error: `mg` is no tag, option, genre or edition of this game"),
        ("::: only horror\nsecret\n:::", "3: error: `horror` is ambiguous"),
        ("::: only\nsecret\n:::", "3: error: this line does not say which editions it means"),
        ("text ::: only gm secret :::", "3: error: this `only` would hide nothing"),
        ("    ::: only gm\n    secret", "3: error: this `only` would hide nothing"),
        (":: only gm\nsecret", "3: error: this `only` would hide nothing"),
        ("::: only gm\n:::\nsecret\n:::", "6: error: this `:::` ends nothing"),
        ("```\ncode\n\n::: only gm\nsecret\n:::", "3: error: this code block is never closed"),
        ("```\ncode\n::: only gm\nsecret\n:::\n```yaml\na\n```", "3: error: this code block is never closed"),
        ("> [!only] gm\n> secret", "3: error: this `only` would hide nothing"),
        ("::: **only** gm\nsecret\n:::", "3: error: `**only**` looks like a misspelt `only`"),
        ("::: gm\nsecret", "3: error: this `::: gm` is never closed"),
    ],
)
def test_whatever_could_print_a_secret_is_told(chapter, text, message):
    assert message in chapter(text).messages


def test_text_for_one_genre_or_option_sees_its_rules(chapter):
    text = "::: only magic\n{{ cost }}\n:::\n::: only genre:horror\n{{ dread }}\n:::"
    assert chapter(text).words == "One 3 4"
    assert chapter(text, "horror").words == "One 4"


def test_code_may_show_the_syntax(chapter):
    book = chapter("```\n::: only gm\n```\n\nWrite `::: only gm`.\n\n::: excerpt\nold words\n:::")
    assert (book.problems, book.words) == ([], "One ::: only gm Write ::: only gm. old words")


def test_a_hidden_link_definition_is_not_used(chapter):
    text = "[map][m]\n\n::: only gm\n[m]: https://example.org/secret\n:::\n\n[m]: https://example.org/open"
    assert chapter(text).tree.xpath("//a/@href") == ["https://example.org/open"]
    assert chapter(text, "gm-book").tree.xpath("//a/@href") == ["https://example.org/secret"]


def test_a_file_with_nothing_left_has_no_title(make_game):
    book = read(make_game({**GAME, "one.md": "# One", "the-secret.md": "> ::: only gm\n> text\n> :::"}))
    assert (book.words, [entry.text for entry in book.manuscript.contents]) == ("One", ["One", "Character sheet"])


def test_a_labelled_box_inside_a_condition_is_no_worry(chapter):
    assert chapter("::: only gm\n::: gm\na\n:::\n> [!note] GM only\n> b\n:::", "gm-book").problems == []
