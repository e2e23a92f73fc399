"""Character sheets: a blank one and a pre-rolled party, for each genre."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from rulepress.outputs.orders import HOME_PAPERS, Job, Output, Setup

if TYPE_CHECKING:
    from rulepress.game.game import Edition


@dataclass(frozen=True)
class SheetOutput(Output):
    genre: str | None = None
    pregens: int = 0
    """0 is a blank sheet."""
    flat: bool = False

    only = "sheets"
    needs = "Sheets need rules in game.yaml."

    @classmethod
    def _by_stem(cls, edition: "Edition", setup: Setup) -> dict[str, "SheetOutput"]:
        from rulepress.book.order import sheet_orders

        sheets = {}
        for sheet in sheet_orders(edition):
            start = f"{sheet.genre}-" if sheet.genre else ""
            sheets[f"{start}blank"] = cls(setup, sheet.genre)
            if edition.book.pregens:
                sheets[f"{start}pregens"] = cls(setup, sheet.genre, edition.book.pregens)
        return sheets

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
        title = f"{edition.genres[self.genre].title}: {what}" if self.genre else what
        return title[0].upper() + title[1:]

    def make(self, job: Job) -> bytes:
        from rulepress.layout.sheet import sheet_pdf
        from rulepress.rules.characters.making import party

        edition = job.edition
        rules = edition.rules(self.genre, edition.with_options)
        characters = party(rules, self.setup.seed, self.pregens) if self.pregens else [None]
        return sheet_pdf(job.press(), [(rules, character) for character in characters], edition.book.paper, self.flat)
