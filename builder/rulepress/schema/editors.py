"""JSON Schemas of the YAML files, for completion and hover help in editors."""

from typing import Any

from pydantic.json_schema import GenerateJsonSchema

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


class _Untitled(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        return False


def json_schemas() -> dict[str, dict[str, Any]]:
    schemas = {name: kind.model_json_schema(schema_generator=_Untitled) for name, kind in _KINDS.items()}
    schemas["character"]["anyOf"].append({"type": "array", "items": {"$ref": "#/anyOf/0"}})
    return {
        name: {"$schema": _Untitled.schema_dialect, "title": f"rulepress {name} file", **schema}
        for name, schema in schemas.items()
    }
