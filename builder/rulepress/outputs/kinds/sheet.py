"""Character sheets: for each genre, a blank one of each playbook and kind, and a pre-rolled party."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import groupby
from typing import TYPE_CHECKING

from rulepress.diagnostics import fault
from rulepress.outputs.orders import HOME_PAPERS, Job, Output, Setup

if TYPE_CHECKING:
    from rulepress.game.game import Edition
    from rulepress.rules.model import RulesKey


@dataclass(frozen=True)
class SheetOutput(Output):
    genre: str | None = None
    pregens: int = 0
    """0 is a blank sheet."""
    flat: bool = False
    playbook: str | None = None
    kind: str | None = None

    only = "sheets"
    paths = ("sheets/*blank.pdf", "sheets/*pregens.pdf")
    needs = "Sheets need rules in game.yaml."

    @property
    def reuses_work(self) -> bool:
        return self.flat or bool(self.pregens)

    @classmethod
    def _by_stem(cls, edition: "Edition", setup: Setup) -> dict[str, "SheetOutput"]:
        from rulepress.book.order import all_sheets, sheet_orders

        outputs: dict[SheetOutput, None] = {}
        blank = sheet_orders(edition)
        for _, alike in groupby(all_sheets(edition), key=lambda order: (order.genre, order.kind)):
            for order in alike:
                if order in blank:
                    outputs[cls(setup, order.genre, playbook=order.playbook, kind=order.kind)] = None
            count = edition.kinds[order.kind].pregens if order.kind else edition.book.pregens
            if count and (order in blank or not order.kind):
                outputs[cls(setup, order.genre, count, kind=order.kind)] = None
        sheets: dict[str, SheetOutput] = {}
        for output in outputs:
            words = (output.genre, output.kind, output.playbook, "pregens" if output.pregens else "blank")
            stem = "-".join(filter(None, words))
            if stem.lower() in map(str.lower, sheets):
                raise fault(f"two sheets would both be called `{stem}.pdf`", hint="Rename the playbook or the kind.")
            sheets[stem] = output
        return sheets

    def _key(self, edition: "Edition") -> "RulesKey":
        from rulepress.rules.model import RulesKey

        return RulesKey(self.genre, edition.with_options, self.playbook, self.kind)

    @classmethod
    def in_build(cls, edition: "Edition", setup: Setup) -> dict[str, Output]:
        return {f"sheets/{stem}.pdf": sheet for stem, sheet in cls._by_stem(edition, setup).items()}

    @classmethod
    def in_release(cls, edition: "Edition", setup: Setup, name: str) -> dict[str, Output]:
        sheets: dict[str, Output] = {}
        for paper in HOME_PAPERS:
            for stem, sheet in cls._by_stem(edition, replace(setup, paper=paper)).items():
                sheets[f"sheets/{name}-{stem}-{paper}.pdf"] = sheet
                sheets[f"sheets/{name}-{stem}-{paper}-flat.pdf"] = replace(sheet, flat=True)
        return sheets

    def title(self, edition: "Edition") -> str:
        what = "pre-rolled party" if self.pregens else "blank sheet"
        title = ": ".join([*edition.titles_of(self._key(edition)).values(), what])
        return title[0].upper() + title[1:]

    def purpose(self, edition: "Edition", labels: Mapping[str, str]) -> tuple[str, str]:
        titles = [*edition.titles_of(self._key(edition)).values(), *([labels["ready_made"]] if self.pregens else [])]
        return "read_me_sheets", ", ".join(titles) or labels["character_sheet"]

    def is_blank_artwork(self, edition: "Edition") -> bool:
        """Whether its pages are those of a designer's own drawing, one for one."""
        return not self.pregens and bool(edition.rules_of(self._key(edition)).arrangement.artwork)

    def make(self, job: Job) -> bytes:
        from rulepress.game.characters import party_settings
        from rulepress.layout.sheet.printing import sheet_pdf
        from rulepress.rules.characters.making import mixed_party

        edition = job.edition
        playbooks = [edition.rules_of(key) for key in edition.playbook_keys(self._key(edition))]
        settings = party_settings(edition, playbooks, job.report) if self.pregens else None
        party = mixed_party(playbooks, self.setup.seed, self.pregens, settings)
        return sheet_pdf(edition, party or [(playbooks[0], None)], job.report, self.flat, job.recalling)
