"""JSON Schemas of the YAML files, for completion and hover help in editors."""

from typing import Any

from rulepress.schema.files import CharacterFile, EditionFile, GameFile, GenreFile, KindFile, OptionFile, PlaybookFile
from rulepress.schema.printing import PrinterFile
from rulepress.schema.shapes import Spec

_KINDS: dict[str, type[Spec]] = {
    "game": GameFile,
    "genre": GenreFile,
    "option": OptionFile,
    "playbook": PlaybookFile,
    "kind": KindFile,
    "edition": EditionFile,
    "character": CharacterFile,
    "printer": PrinterFile,
}

DIALECT = "https://json-schema.org/draft/2020-12/schema"


def json_schemas() -> dict[str, dict[str, Any]]:
    schemas = {}
    for name, kind in _KINDS.items():
        definitions: dict[str, dict[str, Any]] = {}
        kind.json_schema(definitions)
        forms = definitions.pop(kind.__name__)["anyOf"]
        if name == "character":
            forms.append({"type": "array", "items": {"$ref": "#/anyOf/0"}})
        schemas[name] = {"$schema": DIALECT, "title": f"rulepress {name} file", "anyOf": forms, "$defs": definitions}
    return schemas
