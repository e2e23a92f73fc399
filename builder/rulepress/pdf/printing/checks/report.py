"""Checks a printer's files, and writes the report that goes beside them."""

import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rulepress.diagnostics import Problem
from rulepress.game.geometry import Geometry
from rulepress.game.printers import Binding, PrintRun
from rulepress.pdf.printing.checks.any_file import file_findings, resolution_findings
from rulepress.pdf.printing.checks.cover import cover_findings
from rulepress.pdf.printing.checks.findings import Finding
from rulepress.pdf.printing.checks.measuring import MeasuredFile, measured
from rulepress.pdf.printing.checks.pages import count_findings, margin_findings, size_findings
from rulepress.schema.lengths import show_lengths

WIDTH = 100


@dataclass(frozen=True)
class Preflight:
    run: PrintRun
    facts: Sequence[str]
    findings: Mapping[str, Sequence[Finding]]
    """By what the designer calls each file."""

    def _found(self, refused: bool) -> list[tuple[str, str]]:
        return [
            (finding.told(file), finding.cure)
            for file, findings in self.findings.items()
            for finding in findings
            if finding.refused == refused
        ]

    def refusals(self) -> list[Problem]:
        """A game with no `print` key has not asked for these files, so for it the findings stay in the report."""
        if self.run.at is None:
            return []
        name = self.run.printer.name
        return [
            Problem("error", f"{name} would refuse the {told}", self.run.at, cure) for told, cure in self._found(True)
        ]

    def text(self, title: str) -> str:
        printer = self.run.printer
        lines = [f"{title}, for {printer.name}", "", *self.facts]
        for heading, refused in ((f"{printer.name} would refuse", True), ("Worth a look", False)):
            lines += ["", f"{heading}:"]
            for told, cure in self._found(refused):
                lines += [f"- {told[0].upper()}{told[1:]}.", f"  {cure}"]
            if not self._found(refused):
                lines.append("- Nothing.")
        lines += [
            "",
            "These checks follow published figures, and are not the printer's own. Order a proof before you sell.",
        ]
        if printer.sources:
            lines += ["The figures come from:", *(f"- {source}" for source in printer.sources)]
        return "".join(
            textwrap.fill(line, WIDTH, subsequent_indent="  ", break_on_hyphens=False) + "\n" for line in lines
        )


def _colour_facts(run: PrintRun, files: Sequence[MeasuredFile]) -> list[str]:
    grey = " The interior is grey." if run.interior == "grey" and run.printer.makes == "books" else ""
    if run.printer.color != "cmyk":
        return [f"Colour: sRGB, with transparency flattened.{grey}"]
    ink = max(page.contents.ink for file in files for page in file.pages)
    how = (
        f"converted with {run.profile}."
        if run.profile
        else (
            "converted by a plain formula, so the colours are approximate. "
            f"For closer ones, set `profile` under `print` to {run.printer.name}'s colour profile."
        )
    )
    return [
        f"Colour: PDF/X-1a:2001 in CMYK, {how}{grey}",
        f"Ink: at most {ink:.0f}% on one spot, of the {run.printer.ink_limit}% allowed",
    ]


def _page_size(file: MeasuredFile) -> str:
    page = file.pages[0]
    return f"{show_lengths(*(page.trim or page.sheet).size)}, or {show_lengths(*page.sheet.size)} with bleed"


def book_preflight(
    interior: bytes, cover: bytes, run: PrintRun, binding: Binding, margins: Geometry, spine: float
) -> Preflight:
    """`margins` and `spine` only go into the report's words. No check relies on them."""
    inside, outside, printer = measured(interior), measured(cover), run.printer
    facts = [
        f"Binding: {binding.name}, {len(inside.pages)} pages",
        f"Interior: {_page_size(inside)}",
        f"Cover: {show_lengths(*outside.pages[0].sheet.size)} with bleed, spine {show_lengths(spine)}",
        *_colour_facts(run, [inside, outside]),
    ]
    findings = {
        "interior": [
            *size_findings(inside, printer),
            *count_findings(inside, printer, binding),
            *margin_findings(inside, printer, margins),
            *file_findings(inside, printer, grey=run.interior == "grey"),
            *resolution_findings(inside, printer),
        ],
        "cover": [
            *cover_findings(outside, inside, run, binding),
            *file_findings(outside, printer),
            *resolution_findings(outside, printer, finest_only=True),
        ],
    }
    return Preflight(run, facts, findings)


def cards_preflight(decks: Mapping[str, bytes], run: PrintRun) -> Preflight:
    files, printer = {f"deck {name}": measured(data) for name, data in decks.items()}, run.printer
    facts = [f"{name.capitalize()}: {len(file.pages) // 2} cards of {_page_size(file)}" for name, file in files.items()]
    findings = {
        name: [
            *size_findings(file, printer),
            *margin_findings(file, printer),
            *file_findings(file, printer),
            *resolution_findings(file, printer),
        ]
        for name, file in files.items()
    }
    if not files:
        return Preflight(run, ["This edition has no deck of cards."], findings)
    return Preflight(run, [*facts, *_colour_facts(run, list(files.values()))], findings)
