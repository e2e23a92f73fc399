"""What a printer would object to, and the words that say where."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from rulepress.formula.ranges import show_span

RUNS_LISTED = 12


@dataclass(frozen=True)
class Finding:
    rule: str
    fault: str
    cure: str
    pages: tuple[int, ...] = ()
    refused: bool = True
    """False if the printer would print it, though the author may not like the result."""

    def told(self, file: str) -> str:
        """`file` is what the designer calls it, such as `interior`."""
        return f"{file}{_page_list(self.pages) if file != 'cover' else ''}: {self.fault}"


def _page_list(pages: Iterable[int]) -> str:
    numbers = sorted(set(pages))
    runs = [[page for _, page in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    listed = ", ".join(show_span(run[0], run[-1]) for run in runs[:RUNS_LISTED])
    if len(runs) > RUNS_LISTED:
        listed += f" and {sum(map(len, runs[RUNS_LISTED:]))} more"
    return {0: "", 1: f", page {listed}"}.get(len(numbers), f", pages {listed}")
