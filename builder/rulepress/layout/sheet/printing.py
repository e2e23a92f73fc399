"""Makes a PDF of character sheets: empty ones from the cache are joined, and filled in."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING

from rulepress.diagnostics import Report
from rulepress.formula.values import typeset
from rulepress.game.game import Edition
from rulepress.game.labels import load_labels
from rulepress.layout.sheet.blanks import BlankStore, LaidBlank, SheetContents, rules_of, sheet_contents
from rulepress.layout.sheet.pictures import PictureFramer
from rulepress.pdf.files import saved
from rulepress.pdf.forms.stamping import SheetCopy, joined_party, stamped_pile
from rulepress.rules.model import Character, Rules
from rulepress.sheet.filling import filling_of, misprinted, unprinted
from rulepress.sheet.own_values import track_lengths
from rulepress.sheet.stored import Filling

if TYPE_CHECKING:
    from rulepress.layout.engine.press import Press

LARGEST_PARTY = 20
"""More sheets than this are a pile, whose sheets share their pages' drawing and are not tagged."""


@dataclass(frozen=True)
class _Design:
    contents: SheetContents
    blank: LaidBlank
    rules: Rules
    framer: PictureFramer


def sheet_pdf(
    edition: Edition,
    sheets: Sequence[tuple[Rules, Character | None]],
    report: Report,
    flat: bool = False,
    recalling: bool = True,
) -> bytes:
    @cache
    def press() -> "Press":
        from rulepress.layout.engine.press import Press

        return Press(edition, report)

    labels, is_pile = load_labels(edition.book, report), len(sheets) > LARGEST_PARTY
    store = BlankStore(edition, edition.book.paper, recalling)
    # A track's boxes beyond its usable length are drawn dashed, so characters who differ in one cannot share a design.
    kinds = [(id(rules), track_lengths(rules, character)) for rules, character in sheets]
    designs: dict[object, _Design] = {}
    for kind, (rules, _) in zip(kinds, sheets, strict=True):
        if kind not in designs:
            characters = [one for theirs, (_, one) in zip(kinds, sheets, strict=True) if one and theirs == kind]
            contents = store.fitting(sheet_contents(edition, rules, characters, report))
            blank = store.laid_out(contents)
            report.extend(blank.problems)
            framer = PictureFramer(press, edition.theme_of(rules.key))
            designs[kind] = _Design(contents, blank, rules_of(contents, blank), framer)
    copies = []
    for number, (kind, (rules, character)) in enumerate(zip(kinds, sheets, strict=True), 1):
        design, name = designs[kind], character.name if character else ""
        blank = design.blank
        if name and blank.runs_on and not is_pile:
            blank = store.laid_out(design.contents, name)
            report.extend(blank.problems)
        filling = _filling(design, character, labels["seed"], report) if character else blank.form.filling
        form = design.framer.with_pictures(
            replace(blank.form, prefix=f"c{number}__" if len(sheets) > 1 else "", filling=filling)
        )
        titles = edition.titles_of(rules.key)
        bookmark = name or titles.get("playbook") or titles.get("kind") or labels["character_sheet"]
        copies.append(SheetCopy(blank.pdf, blank.landmarks, form, bookmark))
    what = copies[0].bookmark
    if len(sheets) > 1:
        what = edition.titles_of(sheets[0][0].key).get("kind") or labels["character_sheets"]
    title = f"{edition.book.title}: {what}"
    if is_pile:
        pdf = stamped_pile(copies, title, report, flat)
    else:
        tagged = all(design.blank.can_be_tagged for design in designs.values())
        pdf = joined_party(copies, title, report, flat, tagged)
    with pdf:
        report.stop_on_errors()
        return saved(pdf)


def _filling(design: _Design, character: Character, seed_label: str, report: Report) -> Filling:
    key = design.blank.form.key
    for id, at in unprinted(key, character).items():
        hint = "The game's `sheet` hides it or its section, or does not place it on the artwork."
        report.warn(f"the sheet has no place for `{id}`", at, hint, "value without a place")
    note = "" if character.seed is None else f"{seed_label} {character.seed} · #{character.number}"
    filling = filling_of(key, design.blank.mask, design.rules, character, note)
    for id in misprinted(key, character, filling):
        message = f"the sheet has no place for all of `{id}`, which is {typeset(character.values[id])}"
        report.error(message, filling.places[id], "Give it more `boxes` or `slots`, or leave out `show`.")
    return filling
