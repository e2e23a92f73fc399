"""Lays out character sheets, and writes them as a PDF."""

from collections.abc import Sequence

from rulepress.layout.engine import Page
from rulepress.layout.engine.press import Press
from rulepress.layout.sheet.design import SheetDesign, SheetPages
from rulepress.pdf.files import editing, saved
from rulepress.pdf.forms.finishing import finish_forms
from rulepress.pdf.forms.model import Form
from rulepress.pdf.forms.stamping import stamp_pile
from rulepress.rules.model import Character, Rules
from rulepress.schema.paper import Paper

LARGEST_PARTY = 20
"""More sheets than this are a pile, which is stamped from one layout and not tagged."""


def lay_out_sheet(
    press: Press, rules: Rules, character: Character | None, paper: Paper, prefix: str = "", anchor: str = ""
) -> SheetPages:
    """`prefix` ends in two underscores. With an `anchor` for its first page, as in a book, it makes no bookmark."""
    design = SheetDesign(press, rules, [character] if character else [], paper, bound=bool(anchor))
    return design.lay_out(character, prefix, anchor)


def sheet_pdf(
    press: Press, sheets: Sequence[tuple[Rules, Character | None]], paper: Paper, flat: bool = False
) -> bytes:
    designs: dict[int, SheetDesign] = {}
    for rules, _ in sheets:
        if id(rules) not in designs:
            characters = [character for theirs, character in sheets if character and theirs is rules]
            designs[id(rules)] = SheetDesign(press, rules, characters, paper)
    prefixes = [f"c{number}__" if len(sheets) > 1 else "" for number in range(1, len(sheets) + 1)]
    orders = [
        (designs[id(rules)], character, prefix) for (rules, character), prefix in zip(sheets, prefixes, strict=True)
    ]
    title = _title(press, sheets)
    if len(sheets) > LARGEST_PARTY:
        data = _pile(press, orders, title, flat)
    else:
        laid_out = [design.lay_out(character, prefix) for design, character, prefix in orders]
        tagged = all(design.artwork.can_be_tagged for design in designs.values() if design.artwork)
        pdf = editing(press.write([page for sheet in laid_out for page in sheet.pages], title, tagged))
        finish_forms(pdf, [sheet.form for sheet in laid_out], press.report, flat)
        data = saved(pdf)
    press.report.stop_on_errors()
    return data


def _title(press: Press, sheets: Sequence[tuple[Rules, Character | None]]) -> str:
    rules, character = sheets[0]
    titles = press.edition.titles_of(rules.key)
    if len(sheets) > 1:
        what = titles.get("kind") or press.labels["character_sheets"]
    else:
        unnamed = titles.get("playbook") or titles.get("kind") or press.labels["character_sheet"]
        what = (character and character.name) or unnamed
    return f"{press.edition.book.title}: {what}"


def _pile(press: Press, orders: Sequence[tuple[SheetDesign, Character | None, str]], title: str, flat: bool) -> bytes:
    pages: list[Page] = []
    originals: dict[SheetDesign, tuple[range, Form]] = {}
    copies = []
    for design, character, prefix in orders:
        if design not in originals:
            sheet = design.lay_out(None)
            originals[design] = range(len(pages), len(pages) + len(sheet.pages)), sheet.form
            pages += sheet.pages
        indexes, form = originals[design]
        copies.append((indexes, design.filled(form, character, prefix)))
    pdf = editing(press.write(pages, title, tagged=False))
    stamp_pile(pdf, copies, press.report, flat)
    return saved(pdf)
