"""The living sheet: a blank one as HTML that reads without scripts, and the data on which script/sheet.js runs it."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from rulepress.diagnostics import Report
from rulepress.formula.library import Library
from rulepress.formula.numerals import numerals_of
from rulepress.formula.script.portable import NotPortableError, code_of, export
from rulepress.rules.model import NAME, Rules
from rulepress.rules.types.marks import MarksType
from rulepress.rules.types.remainder import RemainderType
from rulepress.sheet.filling import blank_filling, calculated_ids, key_of
from rulepress.sheet.masking import Mask
from rulepress.sheet.model import Item, Sheet, SheetSection
from rulepress.sheet.own_values import with_sheet_values
from rulepress.sheet.sections import make_sheet
from rulepress.theme.theme import Theme
from rulepress.web.portraits import named_pictures
from rulepress.web.rolling import WithholdingExporter

WIDEST_TABLE = 84.0
"""In millimetres on paper. A wider table of rows does not fit a phone, and is set as a card for each row."""


def living_sheet(
    rules: Rules, theme: Theme, labels: Mapping[str, str], language: str, report: Report, withheld: Collection[str] = ()
) -> tuple[str, dict[str, Any]]:
    """The `withheld` tables are in neither."""
    rules = with_sheet_values(rules, labels)
    sheet = make_sheet(rules, [], labels, language, report, withheld)
    key, mask = key_of(sheet, rules, language)
    texts = blank_filling(key, mask, rules).texts
    html = theme.render("screen-sheet.html", sections=_for_play(sheet.sections), texts=texts, widest_table=WIDEST_TABLE)
    pictures = [field.id for field in sheet.fields() if field.control == "picture"]
    data = _data(rules, sheet, language, withheld) | {
        "pictures": named_pictures(pictures, rules, withheld, theme.folder)
    }
    return re.sub(r">\s*\n\s*<", "> <", html).strip(), data


def _data(rules: Rules, sheet: Sheet, language: str, withheld: Collection[str]) -> dict[str, Any]:
    rolling = WithholdingExporter(rules.library, withheld)
    rolls = [rolling.roll(id) for id in _rolls(rules.library, withheld)]
    fields = [field for field in sheet.fields() if field.id in rules.values]
    entered = [id for id, info in rules.values.items() if not info.calculated and info.role != "cell"]
    read_by_rolls = [id for id, value in rolling.values.items() if "constant" not in value]
    program = export(rules.library, [*(field.id for field in fields), *entered, *read_by_rolls], calculated_ids(rules))
    Mask(program, program["values"])
    own = [info for info in rules.values.values() if info.role != "cell" and info.id != NAME]
    return {
        "rules": {"genre": rules.genre, "playbook": rules.playbook, "kind": rules.kind, "options": list(rules.options)},
        "program": program,
        "order": list(program["values"]),
        "types": [
            [info.id, info.type.stored()] for info in own if not isinstance(info.type, MarksType | RemainderType)
        ],
        "given": [[info.id, code_of(info.given)] for info in rules.values.values() if info.given is not None],
        "current": [id for id, info in rules.values.items() if info.role == "current"],
        "menus": list({field.id: [field.id, field.menu] for field in fields if field.menu}.values()),
        "rolling": {"program": rolling.program(), "rolls": rolls},
        "rollable": [found for section in sheet.sections for item in section.items for found in _rollable(item, rules)],
        **asdict(numerals_of(language)),
    }


def _for_play(sections: Sequence[SheetSection]) -> list[SheetSection]:
    """A phone shows little at once, so the scores and what is spent in play come before the rest."""

    def rank(section: SheetSection) -> int:
        has_scores = any(item.kind == "score" for item in section.items)
        firsts = (section.id == "identity", has_scores, any(item.current for item in section.items), True)
        return firsts.index(True)

    return sorted(sections, key=rank)


def _rolls(library: Library, withheld: Collection[str]) -> Iterator[str]:
    """The named rolls that a character's numbers go into."""
    for id, function in library.functions.items():
        if function.is_roll and (function.parameters or library.inputs(function.body)):
            try:
                WithholdingExporter(library, withheld).roll(id)
            except NotPortableError:
                continue
            yield id


def _rollable(item: Item, rules: Rules) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    """Each value that a roll may be made with, and the numbers that it offers: its own and its aspects, by label."""
    if item.kind == "rows":
        cells = (cell for line in item.data.lines for _, cell, _ in line.places if cell)
        yield from ((cell.id, [(cell.id, "")]) for cell in cells if rules.library.values[cell.id].signed)
    elif item.id in rules.values and item.kind in ("score", "number", "level", "dots", "track"):
        info, variable = rules.values[item.id], rules.library.values[item.id]
        heads_a_section = any(section.id == item.id and section.values[1:] for section in rules.sections)
        is_score = info.group == "attribute" and info.role == "main"
        if is_score or info.role == "item" or (item.kind == "number" and (variable.signed or heads_a_section)):
            own = item.current.id if item.current else item.id
            aspects = item.current_aspects or item.aspects
            yield item.id, [(own, ""), *((aspect.field.id, aspect.label) for aspect in aspects)]
