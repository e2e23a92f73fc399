"""Chooses a family's faces, and cuts static ones from variable fonts."""

from dataclasses import dataclass
from functools import cache

import uharfbuzz as hb

from rulepress.source.cache import recall, remember
from rulepress.source.files import digest
from rulepress.source.fonts import FontFile, packaged_files

LAST_RESORT = "Source Sans 3"
"""It has Greek, Cyrillic and common signs, so it ends every font stack."""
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
    key = f"static font:{digest(face.file.data)}:{face.weight}"
    if stored := recall(key):
        return bytes(stored)
    plan = hb.SubsetInput()
    plan.keep_everything()
    plan.pin_all_axes_to_default(source)
    plan.pin_axis_location(source, "wght", face.weight)
    data = bytes(hb.subset(source, plan).blob.data)
    remember(key, data)
    return data


def _closest(files: tuple[FontFile, ...], weight: int, italic: bool) -> Face:
    file = min(files, key=lambda file: (file.italic != italic, abs(file.nearest_weight(weight) - weight)))
    return Face(file, file.nearest_weight(weight))


def faces_of(files: tuple[FontFile, ...]) -> list[Face]:
    return list(dict.fromkeys(_closest(files, weight, italic) for weight, italic in STYLES))


def static_font(family: str, weight: int = 400, italic: bool = False) -> bytes:
    return _closest(packaged_files(family), weight, italic).data()
