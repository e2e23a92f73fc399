"""A supplement's folder, laid over that of the game that it is based on.

A picture, a font or a file of the theme that the supplement lacks is read from its base. Any of those also has a path
of its own in the stack, which starts with `BASE`. The base's text and rules are never read through the supplement, only
loaded as the base itself loads them, so whatever it keeps from an edition stays out.
"""

import os
import posixpath
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rulepress.diagnostics import Report, RulepressError, fault, nearest
from rulepress.source import limits
from rulepress.source.files import BASE, GAMES, PICTURES, YAML, Folder, natural_key
from rulepress.source.games import bundled_games
from rulepress.source.yaml import Map, Node, Text, is_blank, parse_yaml

SHARED_SUFFIXES = (*PICTURES, ".pdf", ".icc", ".icm", ".ttf", ".otf", ".woff", ".woff2")
SHARED_FOLDERS = ("theme", "printers")
_NAME = re.compile(r"[^./\\:\0~][^/\\:\0]{0,99}")


def open_folder(root: Path, above: tuple[Path, ...] = ()) -> Folder:
    """A game's folder, over those that it is based on. `above` are the supplements that led here."""
    folder = Folder(root)
    keys = _game_keys(folder)
    if not (name := _base_name(keys.get("based_on"))):
        return Folder(root)
    chain = (*above, root.resolve())
    if len(chain) > limits.BASES:
        raise fault(f"over {limits.BASES} games rest on one another here", name.at, "Merge some of them.")
    base = _find(name, root, chain)
    return Stack(root, open_folder(base, chain), shares_theme=is_blank(keys["theme"]) if "theme" in keys else True)


def _game_keys(folder: Folder) -> dict[str, Node]:
    """What is wrong with the file is told when the game is loaded."""
    for path in (f"game{suffix}" for suffix in YAML):
        with suppress(RulepressError):
            if folder.exists(path) and "based_on" in (source := folder.source(path)).text:
                keys = parse_yaml(source, Report())
                return {str(key): node for key, node in keys.items()} if isinstance(keys, Map) else {}
    return {}


def _base_name(node: Node | None) -> Text | None:
    if isinstance(node, Map):
        node = next((value for key, value in node.items() if key == "game"), None)
    return node if isinstance(node, Text) and not is_blank(node) else None


def _find(name: Text, root: Path, chain: tuple[Path, ...]) -> Path:
    if not _NAME.fullmatch(name):
        hint = "Put that game's folder beside this one or inside it, and give only its name."
        raise fault(f"`{name}` is a path, but `based_on` takes a name", name.at, hint)
    beside = root.resolve().parent
    places = [place for place in (root / name, beside / name, GAMES / name) if _is_game(place)]
    # A game may take the name of the bundled one that it is based on.
    place = next((place for place in places if place.resolve() != chain[-1]), places[0] if places else None)
    if not place:
        with suppress(OSError):
            known = [folder.name for folder in (*root.iterdir(), *beside.iterdir()) if _is_game(folder)]
            hint = nearest(name, [*(one for one in known if one != chain[-1].name), *bundled_games()], "games here")
            raise fault(f"there is no game `{name}`", name.at, f"Put its folder beside this one or inside it. {hint}")
        raise fault(f"there is no game `{name}`", name.at, "Put its folder beside this one or inside it.")
    if place.resolve() != place.parent.resolve() / name and place.is_symlink():
        raise fault(f"`{name}` is only a link to a folder", name.at, "Put the game's folder itself there.")
    if place.resolve() in chain:
        ring = " → ".join(folder.name for folder in (*chain[chain.index(place.resolve()) :], place))
        raise fault(f"these games are based on each other in a circle: {ring}", name.at, "Remove one `based_on`.")
    # Messages name it as the user would, from where the command is run.
    is_relative = place.parent == beside and not root.is_absolute()
    return Path(os.path.relpath(place)) if is_relative else place


def _is_game(place: Path) -> bool:
    return any(os.path.isfile(place / f"game{suffix}") for suffix in YAML)  # noqa: PTH113 (Path.is_file may raise)


class Stack(Folder):
    base: Folder

    def __init__(self, root: Path, base: Folder, shares_theme: bool) -> None:
        super().__init__(root)
        self.base = base
        self._shared_folders = tuple(name for name in SHARED_FOLDERS if shares_theme or name != "theme")

    @contextmanager
    def reading_base(self) -> Iterator[None]:
        with self.base.watching() as seen:
            try:
                yield
            finally:
                self.seen.update({_key_in_stack(key): fingerprint for key, fingerprint in seen.items()})

    def fingerprint(self, key: str) -> str:
        return self.base.fingerprint(key.removeprefix(BASE)) if key.startswith(BASE) else super().fingerprint(key)

    def name(self, path: str) -> str:
        below = self._in_base(path)
        return super().name(path) if below is None else self.base.name(below)

    def path_of(self, name: str) -> str:
        below = self.base.path_of(name)
        lies_below = not below.startswith("..") and not self._real.is_relative_to(self.base.root.resolve())
        return f"{BASE}{below}" if lies_below else super().path_of(name)

    def versions(self, path: str) -> list[str]:
        below = self.base.versions(path) if self._is_shared(path) else []
        own = self._inside(path) == super()._inside(path) and self.exists(path)
        return [*(f"{BASE}{one}" for one in below if self.exists(f"{BASE}{one}")), *([path] if own else [])]

    def exists(self, path: str) -> bool:
        return not _is_private(path) and super().exists(path)

    def _is_shared(self, path: str) -> bool:
        top = posixpath.normpath(path).partition("/")[0]
        return top in self._shared_folders if top in SHARED_FOLDERS else path.lower().endswith(SHARED_SUFFIXES)

    def _in_base(self, path: str) -> str | None:
        """Its path in the base, if that is where it is read."""
        if path.startswith(BASE):
            return path.removeprefix(BASE)
        own, below = super()._inside(path), self.base._inside(path) if self._is_shared(path) else None
        return path if own and below and not os.path.lexists(own) and os.path.isfile(below) else None  # noqa: PTH113

    def _inside(self, path: str) -> Path | None:
        below = self._in_base(path)
        return super()._inside(path) if below is None else self.base._inside(below)

    def _walk(self, suffixes: str, folder: str) -> list[str]:
        if f"{folder}/".startswith(BASE):
            below = (f"{BASE}{path}" for path in self.base._walk(suffixes, folder[len(BASE) :] or "."))
            return [path for path in below if not _is_private(path)]
        nested = self.base.root.resolve()
        inner = f"{nested.name}/" if nested.parent == self._real else BASE
        found = {path for path in super()._walk(suffixes, folder) if not path.startswith(inner)}
        if folder in self._shared_folders:
            found.update(self.base._walk(suffixes, folder))
        return sorted(found, key=lambda path: (natural_key(path), path))


def _is_private(path: str) -> bool:
    """The base's text and rules."""
    if not path.startswith(BASE):
        return False
    while path.startswith(BASE):
        path = posixpath.normpath(path.removeprefix(BASE))
    return not path.lower().endswith(SHARED_SUFFIXES) and path.partition("/")[0] not in (*SHARED_FOLDERS, "characters")


def _key_in_stack(key: str) -> str:
    """A key of the base's `seen`, as one of the supplement's."""
    return f"read:{BASE}{key.removeprefix('read:')}" if key.startswith("read:") else f"{BASE}{key}"
