"""Chooses a family's faces, and cuts static ones from variable fonts."""

from dataclasses import dataclass
from functools import cache
from io import BytesIO

import uharfbuzz as hb
from fontTools.ttLib import TTFont

from rulepress.source.cache import recall, remember
from rulepress.source.files import digest
from rulepress.source.fonts import FontFile, packaged_files

LAST_RESORT = "Source Sans 3"
"""It has Greek, Cyrillic and common signs, so it ends every font stack."""
HYPHEN = 0x2010
STYLES = ((400, False), (600, False), (700, False), (900, False), (400, True), (700, True))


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
    key = f"static font with own hyphen:{digest(face.file.data)}:{face.weight}"
    if stored := recall(key):
        return bytes(stored)
    plan = hb.SubsetInput()
    plan.keep_everything()
    plan.pin_all_axes_to_default(source)
    plan.pin_axis_location(source, "wght", face.weight)
    data = bytes(hb.subset(source, plan).blob.data)
    data = _with_own_hyphen(data) if face.weight == 400 else data
    remember(key, data)
    return data


def _with_own_hyphen(data: bytes) -> bytes:
    """A PDF gives each glyph one meaning. If typed hyphens share one with those that end lines, searches miss them."""
    font = TTFont(BytesIO(data), recalcBBoxes=False, recalcTimestamp=False)
    shared = font.getBestCmap().get(ord("-"))
    if "glyf" not in font or not shared or font.getBestCmap().get(HYPHEN) != shared:
        return data
    for name in ("hmtx", "vmtx"):
        if name in font:
            font[name]["line-end-hyphen"] = font[name][shared]
    font["glyf"]["line-end-hyphen"] = font["glyf"][shared]
    font.setGlyphOrder(font["glyf"].glyphOrder)
    for table in font["cmap"].tables:
        if table.isUnicode() and HYPHEN in table.cmap:
            table.cmap[HYPHEN] = "line-end-hyphen"
    font.save(output := BytesIO())
    return output.getvalue()


def _closest(files: tuple[FontFile, ...], weight: int, italic: bool) -> Face:
    file = min(files, key=lambda file: (file.italic != italic, abs(file.nearest_weight(weight) - weight)))
    return Face(file, file.nearest_weight(weight))


def faces_of(files: tuple[FontFile, ...]) -> list[Face]:
    return list(dict.fromkeys(_closest(files, weight, italic) for weight, italic in STYLES))


def static_font(family: str, weight: int = 400, italic: bool = False) -> bytes:
    return _closest(packaged_files(family), weight, italic).data()
