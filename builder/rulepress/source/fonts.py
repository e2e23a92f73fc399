"""Finds font files, in the font packages or in a game."""

import importlib.util
import json
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import uharfbuzz as hb

from rulepress.diagnostics import Position, fault
from rulepress.source.files import Folder
from rulepress.source.yaml import Text


@dataclass(frozen=True)
class FontFile:
    family: str
    lightest: float
    heaviest: float
    italic: bool
    data: bytes

    def nearest_weight(self, weight: int) -> int:
        return int(min(max(weight, self.lightest), self.heaviest))


def _describe(data: bytes) -> FontFile | None:
    face = hb.Face(hb.Blob(data))
    family = face.get_name(hb.OTNameIdPredefined.TYPOGRAPHIC_FAMILY) or face.get_name(hb.OTNameIdPredefined.FONT_FAMILY)
    if not face.glyph_count or not family:
        return None
    font = hb.Font(face)
    weight = font.get_style_value(hb.StyleTag.WEIGHT)
    spans = [(axis.min_value, axis.max_value) for axis in face.axis_infos if axis.tag == "wght"]
    lightest, heaviest = spans[0] if spans else (weight, weight)
    return FontFile(family, lightest, heaviest, bool(font.get_style_value(hb.StyleTag.ITALIC)), data)


@cache
def packaged_files(family: str) -> tuple[FontFile, ...]:
    """The package is only looked for: none of its code is run."""
    package = importlib.util.find_spec(f"fontpkg_{re.sub(r'[^a-z0-9]+', '_', family.lower())}")
    if not package or not package.origin:
        return ()
    root = Path(package.origin).parent
    listed = json.loads((root / "metadata.json").read_text(encoding="utf-8"))["files"]
    return tuple(filter(None, (_describe((root / file["path"]).read_bytes()) for file in listed)))


def _own_files(folder: Folder) -> list[FontFile]:
    """The fonts that a game keeps under theme/."""
    files = []
    for path in folder.files("theme", (".ttf", ".otf")):
        if not (file := _describe(folder.data(path))):
            raise fault("this file is not a font", Position(folder.name(path)), "Use a whole .ttf or .otf file.")
        files.append(file)
    return files


def files_named(family: Text, folder: Folder) -> tuple[FontFile, ...]:
    own = _own_files(folder)
    named = tuple(file for file in own if file.family.casefold() == family.casefold())
    if found := named or packaged_files(str(family)):
        return found
    hint = "Copy its .ttf or .otf files into the game's theme/ folder."
    if own:
        hint += f" It has: {', '.join(sorted({file.family for file in own}))}."
    raise fault(f"there is no font `{family}`", family.at, hint)
