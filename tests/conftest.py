import pytest

from support import write_game


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RULEPRESS_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture
def make_game(tmp_path):
    """Writes a game from {path: text}, or from the text of its game.yaml, and returns its folder."""

    def make(files, name="game"):
        return write_game(tmp_path / name, files if isinstance(files, dict) else {"game.yaml": files})

    return make
