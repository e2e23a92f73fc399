"""Starts a game's folder from the starter or from another game."""

import json
import posixpath
from pathlib import Path

from rulepress.book.order import readable
from rulepress.diagnostics import fault
from rulepress.schema.editors import json_schemas
from rulepress.source.files import GAMES, TEMPLATES, YAML, Folder
from rulepress.source.games import locate
from rulepress.source.writing import write_files
from rulepress.source.yaml import dump_yaml

SCHEMAS = ".schemas"
SCHEMA_OF_FOLDER = {
    "": "game",
    "genres": "genre",
    "playbooks": "playbook",
    "kinds": "kind",
    "options": "option",
    "editions": "edition",
    "characters": "character",
    "printers": "printer",
}
SCHEMA_COMMENT = "# yaml-language-server: $schema="


def refuse_taken(folder: Path) -> None:
    if folder.is_file() or (folder.is_dir() and any(not path.name.startswith(".") for path in folder.iterdir())):
        raise fault(f"`{folder}` is there already, and is not an empty folder", hint="Choose a new name.")


def start_game(folder: Path, model: str | None, base: str | None = None) -> None:
    """It is a copy of `model`, or a supplement for `base`, or else our starter."""
    refuse_taken(folder)
    root = locate(model) if model else TEMPLATES / ("supplement" if base else "starter")
    if not root.is_dir():
        raise fault(f"`{model}` is one file, not a game's folder", hint="`rulepress list` names the bundled games.")
    source = Folder(root)
    files = {path: source.data(path) for path in source.files(".", ("",)) if not path.startswith("output/")}
    if not model:
        title = json.dumps(readable(folder.resolve().name), ensure_ascii=False)
        files["game.yaml"] = files["game.yaml"].replace(b"title: My Game", f"title: {title}".encode())
    if base:
        name = dump_yaml({"based_on": _base_name(base, folder)}).strip()
        files["game.yaml"] = files["game.yaml"].replace(b"based_on: my-base", name.encode())
    write_game(folder, files)


def _base_name(base: str, folder: Path) -> str:
    """The user may name it by its path, but a supplement finds it only by its name."""
    beside = folder.resolve().parent
    place = beside / base if (beside / base).is_dir() and not Path(base).is_dir() else locate(base).resolve()
    if not any((place / f"game{suffix}").is_file() for suffix in YAML):
        raise fault(
            f"`{base}` has no game.yaml, so nothing can be based on it", hint="Add one, with the game's `title`."
        )
    if place.parent not in (beside, GAMES):
        hint = f"Start it there: rulepress new {place.parent / folder.name} --based-on {place.name}"
        raise fault(f"a supplement's folder must stand beside that of `{place.name}`", hint=hint)
    return place.name


def write_game(folder: Path, files: dict[str, bytes]) -> None:
    """With the schemas that editors read. No file is replaced."""
    files = {path: _with_schema(path, data) for path, data in files.items()}
    for name, schema in json_schemas().items():
        files[f"{SCHEMAS}/{name}.json"] = json.dumps(schema, indent=1, ensure_ascii=False).encode()
    write_files({folder / path: data for path, data in files.items() if not (folder / path).exists()})


def _with_schema(path: str, data: bytes) -> bytes:
    """Editors read this comment, and then offer completion and help."""
    schema = SCHEMA_OF_FOLDER.get(posixpath.dirname(path))
    if not schema or not path.endswith(YAML) or SCHEMA_COMMENT.encode() in data:
        return data
    comment = f"{SCHEMA_COMMENT}{'../' * path.count('/')}{SCHEMAS}/{schema}.json\n"
    return comment.encode() + data.removeprefix(b"\xef\xbb\xbf")
