"""A small book spends no page on a few lines of credits, contents or index."""

from books import build_book, page_texts

ROOMS = "".join(f"## Room {number}\n\n[Word{number % 3}]{{.index}}\n\n" for number in range(14))


def found(pages, *words):
    return [[word for word in words if word in page] for page in pages[1:]]


def test_a_few_lines_of_each_share_the_first_page(make_game):
    files = {"game.yaml": "license: Licensed", "a.md": "# Alpha\n\nA [term]{.index}.\n\n## Beta"}
    pages = page_texts(build_book(make_game(files)))
    assert found(pages, "Contents", "Licensed", "A term", "Term, 2") == [["Contents", "Licensed", "A term", "Term, 2"]]


def test_credits_contents_and_a_short_index_share_a_page(make_game):
    files = {"game.yaml": "license: Licensed", "a.md": f"---\npages: 1\n---\n# Alpha\n\n{ROOMS}"}
    pages = page_texts(build_book(make_game(files)))
    assert found(pages, "Contents", "Licensed", "Word2, 3") == [["Contents", "Licensed", "Word2, 3"], []]


def test_a_first_chapter_on_the_left_needs_no_blank_page(make_game):
    files = {"game.yaml": "license: Licensed", "a.md": "---\nstart: left\n---\n# Alpha\n\nWords.\n\n## Beta"}
    pages = page_texts(build_book(make_game(files)))
    assert found(pages, "Words", "Contents", "Licensed") == [["Words"], ["Contents", "Licensed"]]


def test_a_short_index_is_not_left_alone_on_the_last_page(make_game):
    last = "---\npages: 1\n---\n# Beta\n\nA [term]{.index}."
    pages = page_texts(
        build_book(make_game({"game.yaml": "license: Licensed", "a.md": "# Alpha\n\nWords.", "b.md": last}))
    )
    assert found(pages, "Contents", "Term, 4", "Words") == [["Contents", "Term, 4"], ["Words"], []]
