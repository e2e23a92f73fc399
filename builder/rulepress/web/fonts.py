"""Cuts a font down to the letters of one page."""

from io import BytesIO

import uharfbuzz as hb
from fontTools.ttLib import TTFont

from rulepress.source.files import digest
from rulepress.theme.fonts import Face

FEATURES = (b"tnum", b"lnum", b"onum", b"smcp")
CREDITS = (0, 7, 8, 9, 13, 14)
"""The name records of the copyright, the trademark, the makers and the licence."""
NAMES = (1, 3, 4, 6)


def cut_to(face: Face, characters: set[str]) -> bytes:
    """The Open Font License counts cutting as a change, so the cut keeps its licence and gives up its name."""
    plan = hb.SubsetInput()
    plan.unicode_set.update({ord(character) for character in characters})
    plan.layout_feature_tag_set.update({int.from_bytes(tag) for tag in FEATURES})
    plan.name_id_set.update(set(CREDITS))
    data = bytes(hb.subset(hb.Face(hb.Blob(face.data())), plan).blob.data)
    font = TTFont(BytesIO(data), recalcBBoxes=False, recalcTimestamp=False)
    font["name"].names = [record for record in font["name"].names if record.nameID in CREDITS]
    for record in NAMES:
        font["name"].setName(f"Cut-{digest(data)[:8]}", record, 3, 1, 0x409)
    font["name"].setName("Regular", 2, 3, 1, 0x409)
    font.save(output := BytesIO())
    return output.getvalue()
