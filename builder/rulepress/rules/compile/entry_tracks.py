"""Makes a value of each track that a checklist's entry has, so that its boxes are saved and read back."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from rulepress.formula.library import Library, Variable
from rulepress.formula.tree import Literal
from rulepress.formula.values import make_id
from rulepress.rules.model import ValueInfo
from rulepress.rules.rows.entries import Entry, EntryField
from rulepress.rules.rows.table import rows_in
from rulepress.rules.types.checklist import ChecklistType
from rulepress.rules.types.track import TrackType
from rulepress.source import limits
from rulepress.source.yaml import Text

if TYPE_CHECKING:
    from rulepress.rules.compile.declarations import ValueMaker


def track_id(choice: str, entry: Entry, field: EntryField) -> str:
    return make_id(f"{choice} {entry.id} {field.id}")


def add_entry_tracks(maker: "ValueMaker") -> None:
    library = maker.library
    for choice in list(maker.infos.values()):
        for entry, field, boxes in _tracks(choice, library):
            if (id := track_id(choice.id, entry, field)) in library.values:
                continue
            label, empty = f"{entry.name} {field.label}", Literal(0)
            library.values[id] = Variable(
                id=id, label=label, rule=empty, written=empty, low=empty, high=Literal(boxes), blank_is_zero=True
            )
            maker.infos[id] = ValueInfo(
                id=id, label=label, group="field", type=TrackType(), owner=choice.id, boxes=boxes, at=choice.at
            )


def _tracks(choice: ValueInfo, library: Library) -> Iterator[tuple[Entry, EntryField, int]]:
    if not isinstance(choice.type, ChecklistType) or choice.show != "checklist" or choice.owner:
        return
    table = rows_in(library, choice.table)
    fields = [field for field in table.fields.values() if field.drawn_as and not field.hidden]
    for entry in table.rows:
        for field in fields:
            cell = entry.fields.get(field.id)
            boxes = field.notation.figure(cell) if isinstance(cell, Text) else None
            if isinstance(boxes, int) and 0 < boxes <= limits.SLOTS:
                yield entry, field, boxes
