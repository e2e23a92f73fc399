"""Finds font files, in the font packages or in the game, and cuts static faces from variable ones."""

import importlib
import importlib.util
import json
from dataclasses import dataclass
from functools import cache

import uharfbuzz as hb

from rulepress.diagnostics import Position, fault
from rulepress.formula.values import make_id
from rulepress.source.files import Folder

LAST_RESORT = "Source Sans 3"
"""It has Greek, Cyrillic and common signs, so it ends every font stack."""
STYLES = ((400, False), (600, False), (700, False), (900, False), (400, True), (700, True))


@dataclass(frozen=True)
class FontFile:
    family: str
    lightest: float
    heaviest: float
    italic: bool
    data: bytes

    def nearest_weight(self, weight: int) -> int:
        return int(min(max(weight, self.lightest), self.heaviest))


@dataclass(frozen=True)
class Face:
    file: FontFile
    weight: int

    def data(self) -> bytes:
        return _instance(self)


@cache
def _instance(face: Face) -> bytes:
    """WeasyPrint would cut a variable font anew, and slowly, for each PDF."""
    source = hb.Face(hb.Blob(face.file.data))
    if not source.axis_infos:
        return face.file.data
    plan = hb.SubsetInput()
    plan.keep_everything()
    plan.pin_all_axes_to_default(source)
    plan.pin_axis_location(source, "wght", face.weight)
    return bytes(hb.subset(source, plan).blob.data)


def cut_to(face: Face, characters: set[str]) -> bytes:
    plan = hb.SubsetInput()
    plan.unicode_set.update({ord(character) for character in characters})
    plan.layout_feature_tag_set.update({int.from_bytes(tag) for tag in (b"tnum", b"lnum", b"onum", b"smcp")})
    return bytes(hb.subset(hb.Face(hb.Blob(face.data())), plan).blob.data)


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
    module = f"fontpkg_{make_id(family)}"
    if not module.isascii() or not importlib.util.find_spec(module):
        return ()
    root = importlib.import_module(module).ROOT
    listed = json.loads((root / "metadata.json").read_text(encoding="utf-8"))["files"]
    return tuple(filter(None, (_describe((root / file["path"]).read_bytes()) for file in listed)))


def own_files(folder: Folder) -> list[FontFile]:
    """The fonts that a game keeps under theme/."""
    files = []
    for path in folder.files("theme", (".ttf", ".otf")):
        if not (file := _describe(folder.data(path))):
            raise fault("this file is not a font", Position(folder.name(path)), "Use a whole .ttf or .otf file.")
        files.append(file)
    return files


def _closest(files: tuple[FontFile, ...], weight: int, italic: bool) -> Face:
    file = min(files, key=lambda file: (file.italic != italic, abs(file.nearest_weight(weight) - weight)))
    return Face(file, file.nearest_weight(weight))


def faces_of(files: tuple[FontFile, ...]) -> list[Face]:
    return list(dict.fromkeys(_closest(files, weight, italic) for weight, italic in STYLES))


def static_font(family: str, weight: int = 400, italic: bool = False) -> bytes:
    return _closest(packaged_files(family), weight, italic).data()
