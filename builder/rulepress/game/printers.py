"""What a printer asks for, and what an edition asks of it. Lengths are in millimetres."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from pathlib import PurePosixPath
from typing import Any

from rulepress.diagnostics import Position, Report, fault, nearest
from rulepress.formula.values import make_id
from rulepress.game.game import Edition
from rulepress.game.parts import known_id
from rulepress.schema.files import read_file
from rulepress.schema.merge import merge
from rulepress.schema.printing import ANY_SIZE, BindingSpec, PrinterFile, PrintRunSpec, PrintSpec
from rulepress.schema.shapes import Spec
from rulepress.source.files import TEMPLATES, YAML, Folder, read_source
from rulepress.source.yaml import Text

INCH = 25.4
BUNDLED = TEMPLATES / "printers"
USUAL = "lulu"
CARD_SAFE = INCH / 8
SIZE_TOLERANCE = 0.5
BARCODE_INSET = 0.135
"""How far our barcode keeps from the foot of the back and from the spine, as a share of the back's width."""


@dataclass(frozen=True)
class Binding:
    name: str
    least_pages: int = 1
    most_pages: int = 10_000
    multiple: int = 2
    pages_per_inch: int = 0
    spine_extra: float = 0
    hard: bool = False

    def spine(self, pages: int) -> float:
        return pages / self.pages_per_inch * INCH + self.spine_extra if self.pages_per_inch else 0


@dataclass(frozen=True, kw_only=True)
class Printer:
    """`PrinterFile` explains the fields."""

    id: str
    name: str
    sources: tuple[str, ...] = ()
    makes: str = "books"
    color: str = "rgb"
    condition: str = "CGATS TR 001"
    ink_limit: int = 300
    sizes: tuple[tuple[float, float], ...] = ()
    bleed: float = INCH / 8
    bleed_at_spine: bool = True
    safe: float = INCH / 2
    cover_safe: float = INCH / 4
    gutter: tuple[tuple[int, float], ...] = ()
    least_ppi: int = 300
    most_ppi: int = 600
    last_page_blank: bool = False
    needs_template: bool = False
    spine_text_from: int = 1
    spine_safe: float = INCH / 16
    barcode: tuple[float, float] | None = None
    bindings: Mapping[str, Binding] = field(
        default_factory=lambda: {"paperback": Binding("paperback", pages_per_inch=444)}
    )

    def gutter_for(self, pages: int) -> float:
        return max([self.safe, *(margin for start, margin in self.gutter if pages >= start)])

    def padded(self, pages: int, binding: Binding) -> int:
        """The page count with the blank pages that go at the end."""
        needed = pages + 1 if self.last_page_blank else pages
        return math.ceil(needed / binding.multiple) * binding.multiple


@dataclass(frozen=True, kw_only=True)
class PrintRun:
    """One edition at one printer."""

    printer: Printer
    at: Position | None = None
    """Where the game asks for it. None if the game has no `print` key."""
    interior: str = "color"
    profile: Text | None = None
    cover: Text | None = None
    spine: float | None = None
    cover_size: tuple[float, float] | None = None
    binding: Binding | None = None

    def binding_for(self, pages: int) -> Binding:
        """The one that was asked for, or else the first soft one that holds so many pages."""
        if self.binding:
            return self.binding
        offered = list(self.printer.bindings.values())
        soft = [binding for binding in offered if not binding.hard] or offered
        roomy = [one for one in soft if self.printer.padded(pages, one) <= one.most_pages]
        if self.spine:
            # Whoever gives a spine does not mean staples.
            glued = [one for one in roomy if one.pages_per_inch and self.printer.padded(pages, one) >= one.least_pages]
            roomy = glued or roomy
        return roomy[0] if roomy else soft[-1]

    def printed_pages(self, pages: int) -> int:
        return self.printer.padded(pages, self.binding_for(pages))


def _given(spec: Spec, kind: type[Any]) -> dict[str, Any]:
    names = {field.name for field in fields(kind)}
    return {name: value for name, value in spec.given().items() if name in names and value is not None}


def _load_binding(spec: BindingSpec, page: tuple[float, float]) -> Binding:
    values = _given(spec, Binding)
    for (width, height), multiple in values.pop("multiple", ()):
        if page[0] <= width + SIZE_TOLERANCE and page[1] <= height + SIZE_TOLERANCE:
            return Binding(str(spec.key), multiple=multiple, **values)
    return Binding(str(spec.key), **values)


def load_printer(word: str, folder: Folder | None = None, page: tuple[float, float] = ANY_SIZE) -> Printer:
    """A game's own printers/<id>.yaml is laid over the bundled one of that name. `page` is the book's size."""
    bundled = {path.stem: path for path in sorted(BUNDLED.glob("*.yaml"))}
    own = {PurePosixPath(path).stem: path for path in (folder.files("printers", YAML) if folder else ())}
    id = known_id(word, [*own, *bundled], "printer")
    sources = [read_source(bundled[id])] if id in bundled else []
    if folder:
        sources += [folder.source(path) for stem, path in own.items() if make_id(stem) == make_id(id)]
    report, file = Report(), PrinterFile()
    for source in sources:
        file = merge(file, read_file(PrinterFile, source, report))
    report.stop_on_errors()
    values: dict[str, Any] = {"name": id} | _given(file, Printer)
    if values.get("makes") == "cards":
        values.setdefault("safe", CARD_SAFE)
    if bindings := values.pop("bindings", None):
        values["bindings"] = {key: _load_binding(spec, page) for key, spec in bindings.items()}
    return Printer(id=id, **values)


def print_runs(edition: Edition) -> list[PrintRun]:
    keys, folder = edition.book.print, edition.game.folder
    page = edition.book.paper.width, edition.book.paper.height
    if keys is None:
        return [PrintRun(printer=load_printer(USUAL, folder, page))]
    words = (USUAL,) if keys.for_ is None else keys.for_
    printers = {printer.id: printer for printer in (load_printer(word, folder, page) for word in words)}
    for changes in keys.per_printer.values():
        load_printer(changes.key, folder)
    return [_print_run(printer, keys) for printer in printers.values()]


def _print_run(printer: Printer, shared: PrintSpec) -> PrintRun:
    keys = merge(PrintRunSpec(), shared)
    if changes := shared.per_printer.get(make_id(printer.id)):
        keys = merge(keys, changes)
    values = _given(keys, PrintRun)
    values["binding"] = _binding(printer, keys.binding) if keys.binding and printer.makes == "books" else None
    return PrintRun(printer=printer, at=shared.key.at, **values)


def _binding(printer: Printer, word: Text) -> Binding:
    if make_id(word) not in printer.bindings:
        hint = nearest(word, (binding.name for binding in printer.bindings.values()), "bindings")
        raise fault(f"{printer.name} has no binding `{word}`", word.at, hint)
    return printer.bindings[make_id(word)]
