"""Keeps each design of a sheet in the cache, laid out and empty. WeasyPrint is loaded only for one that is missing."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rulepress.book.withheld import withheld_tables
from rulepress.diagnostics import Problem, Report, fault
from rulepress.game.fingerprint import rules_fingerprint
from rulepress.game.game import Edition
from rulepress.game.labels import load_labels
from rulepress.pdf.forms.appearances import fits_with_ease
from rulepress.pdf.forms.model import Form
from rulepress.pdf.joining.model import Landmarks, UnitPdf
from rulepress.rules.model import Character, Rules
from rulepress.schema.paper import Paper
from rulepress.sheet.masking import Mask
from rulepress.sheet.model import Sheet
from rulepress.sheet.own_values import with_name_repeated, with_sheet_values
from rulepress.sheet.parts.track import spare_boxes
from rulepress.sheet.sections import make_sheet
from rulepress.source.cache import ResultCache, is_lasting
from rulepress.source.files import digest

if TYPE_CHECKING:
    from rulepress.layout.engine.press import Press
    from rulepress.layout.sheet.design import SheetDesign


@dataclass(frozen=True)
class SheetContents:
    """What is on the sheet of one set of rules, before it is laid out."""

    rules: Rules
    """With the values that only a sheet has."""
    blank: Sheet
    roomy: Sheet
    """With room for the values of any of its characters."""


def sheet_contents(edition: Edition, rules: Rules, characters: Sequence[Character], report: Report) -> SheetContents:
    if len(rules.values) < 2:
        hint = "A sheet is laid out from `attributes`, `derived`, `choices` and `fields` in game.yaml."
        raise fault("this game has no rules for a character, so it has no sheet", hint=hint)
    labels, language = load_labels(edition.book, report), edition.book.language
    rules = with_sheet_values(rules, labels)
    has_outcomes = any(function.outcomes for function in rules.library.functions.values())
    withheld = withheld_tables(edition) if has_outcomes else ()
    blank = make_sheet(rules, [], labels, language, report, withheld)
    if not characters or rules.arrangement.artwork:
        return SheetContents(rules, blank, blank)
    return SheetContents(rules, blank, make_sheet(rules, characters, labels, language, report, withheld))


@dataclass(frozen=True)
class LaidBlank:
    """Its fields are placeholders, and have no prefix."""

    pdf: UnitPdf
    landmarks: tuple[Landmarks, ...]
    form: Form
    mask: Mask
    planned_pages: int
    can_be_tagged: bool
    problems: tuple[Problem, ...]

    @property
    def runs_on(self) -> bool:
        """Whether a section is taller than a page. The pages that it adds have the name in their margin."""
        return len(self.landmarks) > self.planned_pages


class BlankStore:
    def __init__(self, edition: Edition, paper: Paper, recalling: bool) -> None:
        self.edition, self.paper = edition, paper
        self._cache = ResultCache(edition.game.folder, recalling)
        self._game = repr((edition.id, edition.book, paper, rules_fingerprint(edition.game)))
        self._presses: dict[str, Press] = {}
        self._designs: dict[str, tuple[SheetDesign, list[Problem]]] = {}
        self._seen: dict[str, str] = {}
        """By all presses. Each reads its theme only once."""

    def fitting(self, contents: SheetContents) -> SheetContents:
        """The blank sheet serves all characters whose texts it holds with ease, so most parties need no layout."""
        usual, needed = contents.blank.fields(), contents.roomy.fields()
        if [field.name for field in usual] != [field.name for field in needed]:
            return contents
        if spare_boxes(contents.blank) != spare_boxes(contents.roomy):
            return contents
        plain = SheetContents(contents.rules, contents.blank, contents.blank)
        form = self.laid_out(plain).form
        for field, own in zip(usual, needed, strict=True):
            if own.sample != field.sample and own.control != "tick":
                widget = form.widgets.get(own.name)
                if not widget or not fits_with_ease(own.sample, widget, form.font):
                    return contents
        return plain

    def laid_out(self, contents: SheetContents, name: str = "") -> LaidBlank:
        """The `name` is for the margin of a sheet that runs on."""
        design_key = digest(f"{self._game}{contents.rules.key}{contents.roomy}")
        key = f"sheet:{design_key}:{name}"
        blank: LaidBlank | None = self._cache.find(key)
        if not blank:
            with self.edition.game.folder.watching() as seen:
                blank = self._lay_out(design_key, contents, name)
            self._seen |= seen
            self._cache.keep(key, blank, dict(self._seen), is_lasting(blank.problems))
        return blank

    def _lay_out(self, design_key: str, contents: SheetContents, name: str) -> LaidBlank:
        from rulepress.layout.engine.press import Press
        from rulepress.layout.engine.writing.summary import summarize_whole
        from rulepress.layout.engine.writing.unit_pdf import write_unit
        from rulepress.layout.sheet.design import SheetDesign

        theme = self.edition.theme_of(contents.rules.key)
        if theme not in self._presses:
            # The fonts of one theme must not become fallbacks for another.
            self._presses[theme] = Press(self.edition, Report())
            self._presses[theme].theme(theme)
        press = self._presses[theme]
        of_the_theme = press.report.problems
        with press.afresh() as report:
            report.extend(of_the_theme)
            with report.collecting():
                if design_key not in self._designs:
                    self._designs[design_key] = SheetDesign(press, contents, self.paper), report.problems
                design, problems = self._designs[design_key]
                report.extend(problems)
                sheet = design.lay_out(name=name)
                landmarks = tuple(page.landmarks for page in summarize_whole(sheet.pages).pages)
                pdf = write_unit(press, sheet.pages, self.edition.book.title, tagged=True)
            report.stop_on_errors()
        can_be_tagged = not design.artwork or design.artwork.can_be_tagged
        return LaidBlank(pdf, landmarks, sheet.form, design.mask, design.page_count, can_be_tagged, (*report.problems,))


def rules_of(contents: SheetContents, blank: LaidBlank) -> Rules:
    """With a value for each of its fields."""
    if contents.rules.arrangement.artwork:
        return contents.rules
    return with_name_repeated(contents.rules, contents.roomy, blank.planned_pages)[0]
