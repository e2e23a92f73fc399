"""CSV as spreadsheets save it: with commas, semicolons or tabs."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from rulepress.diagnostics import fault
from rulepress.source import limits
from rulepress.source.data.grid import GridRow, cell_at, gathered
from rulepress.source.files import Source
from rulepress.source.yaml import code_fence_fault

DELIMITERS = "\t;,"
SAMPLED_ROWS = 50
_DECLARED = re.compile(r'"?sep=(.)"?\n')
_FENCE = re.compile(r"```+\w*")

csv.field_size_limit(limits.DATA_BYTES)


def csv_rows(source: Source) -> list[GridRow]:
    declared = _DECLARED.match(source.text)
    if declared and declared[1] in f"{DELIMITERS}|":
        return gathered(_rows(source, source.text[declared.end() :], declared[1], lines_before=1))
    delimiter = max(DELIMITERS, key=lambda candidate: _evenness(source.text, candidate))
    return gathered(_rows(source, source.text, delimiter, lines_before=0))


def _evenness(text: str, delimiter: str) -> tuple[int, int]:
    """How many rows agree on their width, and that width. `csv.Sniffer` is misled by prose and by a title."""
    widths: list[int] = []
    with suppress(csv.Error):
        for row in islice(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True), SAMPLED_ROWS):
            if any(row):
                widths.append(len(row))
    return max(((rows, width) for width, rows in Counter(widths).items() if width > 1), default=(0, 0))


def _rows(source: Source, text: str, delimiter: str, lines_before: int) -> Iterator[GridRow]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = lines_before + 1
    try:
        for number, texts in enumerate(reader, 1):
            if len(texts) == 1 and _FENCE.fullmatch(texts[0].strip()):
                raise code_fence_fault(source.at(line))
            cells = (
                (column, cell_at(text, source.name, line, number, column)) for column, text in enumerate(texts) if text
            )
            yield {column: cell for column, cell in cells if cell}
            line = lines_before + reader.line_num + 1
    except csv.Error:
        hint = 'Put quotes round the whole cell, and double each one inside it: "a ""quoted"" word".'
        raise fault("a quotation mark in this row is not closed where its cell ends", source.at(line), hint) from None
