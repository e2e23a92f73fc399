import pytest

from tabs import browser_tab
from web_games import visit, write_page


@pytest.fixture(scope="session")
def rulebook(tmp_path_factory):
    return write_page(tmp_path_factory.mktemp("app"))


@pytest.fixture(scope="module")
def player():
    with browser_tab() as tab:
        yield tab


@pytest.fixture
def tab(player, rulebook):
    """The page, opened from its file with nothing remembered."""
    yield visit(player, rulebook.as_uri())
    player.evaluate("() => { localStorage.clear(); sessionStorage.clear() }")
