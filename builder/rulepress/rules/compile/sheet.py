"""Checks the ids in `sheet`. It may name what only another genre, option or playbook has."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from rulepress.diagnostics import nearest
from rulepress.formula.values import make_id
from rulepress.rules.compile.compiler import Compiler
from rulepress.rules.model import POINTS_LEFT, STANDARD_SECTIONS, Arrangement, Section
from rulepress.schema.spec import RulesSpec, SheetSpec
from rulepress.source.yaml import Text

SECTION_OF = {"attributes": "scores", "derived": "statistics"}
"""Keys of the rules that an author may take for the sections that hold their values."""


def value_ids(spec: RulesSpec) -> list[str]:
    """The ids of the main values that one file gives a character."""
    items = [item for budget in spec.budgets.values() for item in budget.over]
    return [*spec.attributes, *spec.derived, *spec.choices, *spec.fields, *spec.budgets, *items]


def _belongs(id: str, owners: Iterable[str]) -> bool:
    return any(id == owner or id.startswith(f"{owner}_") for owner in owners)


class SheetCompiler:
    def __init__(
        self, compiler: Compiler, own_ids: Collection[str], spec: RulesSpec, layers: Sequence[RulesSpec]
    ) -> None:
        self.compiler, self.values = compiler, [*own_ids, POINTS_LEFT]
        self.sheet = spec.sheet or SheetSpec()
        self.section_ids = [*STANDARD_SECTIONS, *spec.budgets, *self.sheet.sections]
        self.tables = compiler.library.named_tables
        main_values = {id for layer in layers for id in value_ids(layer)} - {*own_ids, *spec.budgets}
        self.values_elsewhere = main_values | (compiler.declared["value"].keys() - {*own_ids, *spec.constants})
        self.tables_elsewhere = {id for layer in layers for id in layer.tables}
        self.sections_elsewhere = {id for layer in layers if layer.sheet for id in layer.sheet.sections}

    def sections(self) -> tuple[Section, ...]:
        written = (
            Section(
                id,
                section.name,
                self._ids(section.values, self.values, self.values_elsewhere, "value"),
                self._ids(section.tables, self.tables, self.tables_elsewhere, "table"),
                section.text,
                section.width,
                renamed=bool(section.label),
                description=section.description,
            )
            for id, section in self.sheet.sections.items()
        )
        return (*written, *self._mapped())

    def _mapped(self) -> Iterator[Section]:
        """A value or a table that a map names is a section of its own."""
        words = [area.word for page in self.sheet.layout or () for area in page.areas]
        elsewhere = {*self.values_elsewhere, *self.tables_elsewhere, *self.sections_elsewhere}
        for id in self._ids(words, [*self.section_ids, *self.values, *self.tables], elsewhere, "section or value"):
            if id not in self.section_ids:
                yield Section(id, "", values=(id,)) if id in self.values else Section(id, "", tables=(id,))

    def hidden(self) -> frozenset[str]:
        known = [*self.values, *self.section_ids, *self.tables]
        elsewhere = {*self.values_elsewhere, *self.tables_elsewhere}
        return frozenset(self._ids(self.sheet.hide, known, elsewhere, "value or section"))

    def arrangement(self) -> Arrangement:
        sheet = self.sheet
        if sheet.place and not sheet.artwork and not sheet.layout:
            at = next(iter(sheet.place.values())).key.at
            hint = "Name the drawing under `artwork`, or arrange our own parts with `layout`."
            self.compiler.report.error("`place` has no artwork to place values on", at, hint)
        self._refuse_idle_keys()
        absent = [id for id in sheet.place if id not in self.values and _belongs(id, self.values_elsewhere)]
        places = {id: place for id, place in sheet.place.items() if id not in absent}
        return Arrangement(
            sheet.orientation, sheet.layout or (), sheet.artwork or (), places, sheet.paper, sheet.density
        )

    def _refuse_idle_keys(self) -> None:
        """An edition may swap one way of arranging for another, so only one file's keys can contradict each other."""
        sheet, error = self.sheet, self.compiler.report.error
        mapped = {area.id: area.word.at.file for page in sheet.layout or () for area in page.areas}
        drawn_in = sheet.artwork[0].at.file if sheet.artwork else None
        for place in list(sheet.place.values())[:1]:
            if place.key.at.file in mapped.values():
                error("`place` does nothing beside `layout`", place.key.at, "Keep the map, or name your `artwork`.")
        for key in ("orientation", "density"):
            if sheet.artwork and getattr(sheet, key) and sheet.key.at.file == drawn_in:
                error(f"`{key}` does nothing beside `artwork`", sheet.artwork[0].at, "The drawing decides. Remove it.")
        for id, section in sheet.sections.items():
            at = section.key.at
            if section.unit:
                error("a section has no `unit`", section.unit.at, "Give the unit to one of its values.")
            if section.width and mapped.get(id) == at.file:
                error(f"the map decides the width of `{section.key}`", at, "Remove `width`, or take it off the map.")
            if drawn_in == at.file:
                error(f"the section `{section.key}` is not printed on artwork", at, "Draw it, and `place` its values.")

    def _ids(
        self, words: Iterable[Text] | None, known: Collection[str], elsewhere: Collection[str], noun: str
    ) -> tuple[str, ...]:
        found = []
        for word in words or ():
            id = make_id(word)
            if id in known:
                found.append(id)
            elif not _belongs(id, elsewhere):
                hint = nearest(id, (one for one in known if "__" in id or "__" not in one), "ids")
                if (usual := SECTION_OF.get(id)) and usual in known:
                    hint = f"Their section is called `{usual}`."
                self.compiler.report.error(f"there is no {noun} `{word}` for the sheet", word.at, hint)
        return tuple(dict.fromkeys(found))
