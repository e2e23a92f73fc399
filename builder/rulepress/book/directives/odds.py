"""`::odds`: chances as a table and a chart."""

import re
from dataclasses import dataclass
from fractions import Fraction
from html import escape
from itertools import product, zip_longest
from math import ceil

from rulepress.book.directives.request import Request
from rulepress.book.parts import Fragment, charts
from rulepress.book.parts.charts import Chart
from rulepress.book.parts.tables import TableLine, table_part
from rulepress.formula.die_sizes import as_size
from rulepress.formula.display import fixed_value
from rulepress.formula.numerals import grouped
from rulepress.formula.operations import percent
from rulepress.formula.values import Value, signed, typeset
from rulepress.rules.odds import Odds, odds_of

SETTINGS = ("title", "show")
MOST_STEPS = 40
MOST_OUTCOME_COLUMNS = 9
LONGEST_UNFOLDED = 8
ESTIMATED = "≈"


@dataclass(frozen=True)
class _Parameter:
    id: str
    label: str
    values: tuple[Value, ...]


@dataclass(frozen=True)
class _Figures:
    headings: list[str]
    rows: list[list[str]]
    chart: Chart
    note: str = ""


def parts(request: Request) -> list[Fragment]:
    show = request.settings.get("show", "both")
    if show not in ("both", "table", "chart"):
        raise request.fault(f"`show` cannot be `{show}`", "show=", "Write show=table or show=chart.")
    if not request.subject:
        raise request.fault("`::odds` names no formula", hint="Write `::odds 3d6`, or name a roll.")
    parameters = [
        _parameter(key, request) for key in request.settings if key not in (*SETTINGS, *request.rule_settings)
    ]
    fixed = {one.id: one.values[0] for one in parameters}
    ranges = [one for one in parameters if len(one.values) > 1]
    if len(ranges) > 2:
        raise request.fault("a table has room for two ranges", f"{ranges[2].id}=", "Give this one a single value.")
    at, cite = request.at_text(request.subject), request.scope.values_for(request.rules).cite
    grid = [
        odds_of(
            request.rules,
            request.subject,
            at,
            fixed | dict(zip((one.id for one in ranges), step, strict=True)),
            cite,
            request.scope.report,
            [one.id for one in ranges],
        )
        for step in product(*(one.values for one in ranges))
    ]
    title = request.settings.get("title", grid[0].label)
    printer = _Printer(request, title, ranges, grid)
    figures = printer.figures()
    caution = printer.caution()
    note = ". ".join(filter(None, [figures.note, caution]))
    chart = Fragment("chart.html", {"chart": figures.chart})
    if show == "chart":
        return [table_part(request.html(title), [], [], escape(caution)), chart]
    rows = [TableLine([escape(cell) for cell in row]) for row in figures.rows]
    table = table_part(request.html(title), [escape(text) for text in figures.headings], rows, escape(note))
    return [table] if show == "table" else [table, chart]


def _parameter(id: str, request: Request) -> _Parameter:
    def value(formula: str) -> Value:
        values = request.scope.values_for(request.rules)
        found = fixed_value(as_size(values.link(formula, request.at_text(formula))), request.rules.library)
        if found is None:
            raise request.fault(f"`{formula}` is not one fixed value", formula, "Use a number or a constant.")
        return found.value

    steps: list[Value] = []
    for item in re.split(r",(?![^(]*\))", request.settings[id]):
        first, *last = (value(end) for end in re.split(r"\.{2,3}|…", item, maxsplit=1))
        if last and not (isinstance(first, int) and isinstance(last[0], int) and 0 <= last[0] - first < MOST_STEPS):
            raise request.fault(
                f"`{item}` is no usable range", item, f"Go up by at most {MOST_STEPS} whole steps: -2..4."
            )
        steps += range(first, last[0] + 1) if last and isinstance(first, int) and isinstance(last[0], int) else [first]
    if ".." in request.settings[id] and re.match(r"1?d[0-9]", request.settings[id]):
        raise request.fault("die sizes make no range", f"{id}=", "List them: d4,d6,d8.")
    if len(steps) > MOST_STEPS:
        raise request.fault(f"`{id}` has over {MOST_STEPS} values", f"{id}=", "List fewer.")
    if all(isinstance(step, int) for step in steps) and any(isinstance(step, int) and step < 0 for step in steps):
        steps = [signed(step) for step in steps if isinstance(step, int)]
    variable = request.rules.library.values.get(id)
    return _Parameter(id, variable.label if variable else id.replace("_", " ").capitalize(), tuple(steps))


def _tenths(number: Fraction) -> str:
    tenths = int(abs(number) * 10 + Fraction(1, 2))
    sign = "−" if number < 0 and tenths else ""
    return f"{sign}{tenths // 10}.{tenths % 10}"


def _mark(odds: Odds) -> str:
    return ESTIMATED if odds.estimate else ""


def _fine_percent(chance: Fraction, odds: Odds) -> str:
    text = _tenths(chance * 100)
    if odds.estimate:
        return f"{ESTIMATED}{text}%"
    if text == "0.0" and chance:
        return "<0.1%"
    return ">99.9%" if text == "100.0" and chance < 1 else f"{text}%"


def _share(odds: Odds, chance: Fraction) -> tuple[float, str]:
    if odds.estimate:
        return float(chance), f"{ESTIMATED}{round(chance * 100)}%"
    return float(chance), percent(chance) if chance else "—"


class _Printer:
    def __init__(self, request: Request, title: str, ranges: list[_Parameter], grid: list[Odds]) -> None:
        self.labels, self.ranges, self.grid = request.scope.setting.labels, ranges, grid
        self.language = request.scope.edition.book.language
        self.has_table = request.settings.get("show") != "chart"
        self.description = f"{self.labels['chart']}: {title}"
        self.outcomes = list(dict.fromkeys(value for odds in grid for value, _ in odds.outcomes))
        self.is_test = all(isinstance(value, bool) for value in self.outcomes)
        self.is_numeric = all(odds.numeric for odds in grid) and not self.is_test
        if self.is_numeric:
            self.outcomes.sort(key=lambda value: value if isinstance(value, int | Fraction) else 0)

    def name(self, value: Value) -> str:
        return self.labels["yes" if value else "no"] if isinstance(value, bool) else typeset(value)

    def caution(self) -> str:
        """Says what is estimated, with the widest margin of what is printed."""
        estimates = [odds.estimate for odds in self.grid if odds.estimate]
        if not estimates:
            return ""
        margins = []
        if self.is_test or not self._is_summarised():
            margins.append(f"{ceil(max(estimate.margin() for estimate in estimates) * 1000) / 10}%")
        if self.is_numeric:
            of_mean = f"{ceil(max(estimate.mean_margin for estimate in estimates) * 10) / 10}"
            margins.append(f"{of_mean} ({self.labels['mean']})" if margins else of_mean)
        rolls = min(estimate.rolls for estimate in estimates)
        return self.labels["estimate"].replace("#1", grouped(rolls, self.language)).replace("#2", ", ±".join(margins))

    def _is_summarised(self) -> bool:
        many = len(self.outcomes) > MOST_OUTCOME_COLUMNS or len(self.ranges) == 2
        return bool(self.ranges) and (self.is_test or (self.is_numeric and many))

    def figures(self) -> _Figures:
        if not self.ranges:
            return self._spread(self.grid[0])
        return self._summaries() if self._is_summarised() else self._outcomes()

    def _spread(self, odds: Odds) -> _Figures:
        headings, rows, left = [self.labels["result"], self.labels["chance"]], [], Fraction(1)
        for value, chance in odds.outcomes:
            rows.append([self.name(value), _fine_percent(chance, odds)])
            if self.is_numeric:
                rows[-1].append(_fine_percent(left, odds))
            left -= chance
        if self.is_numeric:
            headings.append(self.labels["at_least"])
        names, points = [row[0] for row in rows], [_share(odds, chance) for _, chance in odds.outcomes]
        if self.is_numeric and len(rows) > LONGEST_UNFOLDED:
            half = ceil(len(rows) / 2)
            rows = [first + second for first, second in zip_longest(rows[:half], rows[half:], fillvalue=[""] * 3)]
            headings *= 2
        note = (
            f"{self.labels['mean']}: {_mark(odds)}{_tenths(odds.mean)}"
            if self.is_numeric and odds.mean is not None
            else ""
        )
        if self.is_numeric:
            axis = self.labels["result"] if self.has_table else note
            return _Figures(headings, rows, charts.columns(self.description, axis, names, [("", points)]), note)
        return _Figures(headings, rows, charts.bands(self.description, names, [("", points)]))

    def _outcomes(self) -> _Figures:
        steps = [[typeset(value) for value in step] for step in product(*(one.values for one in self.ranges))]
        shares = [
            [_share(odds, dict(odds.outcomes).get(value, Fraction())) for value in self.outcomes] for odds in self.grid
        ]
        names = [self.name(value) for value in self.outcomes]
        headings = [*(one.label for one in self.ranges), *names]
        rows = [[*step, *(text for _, text in row)] for step, row in zip(steps, shares, strict=True)]
        if self.is_numeric:
            headings.append(self.labels["mean"])
            rows = [[*row, self._summary(odds)[1]] for row, odds in zip(rows, self.grid, strict=True)]
        bands = [(", ".join(step), row) for step, row in zip(steps, shares, strict=True)]
        return _Figures(headings, rows, charts.bands(self.description, names, bands))

    def _summary(self, odds: Odds) -> tuple[float, str]:
        if self.is_test:
            return _share(odds, dict(odds.outcomes).get(True, Fraction()))
        return float(odds.mean or 0), _mark(odds) + _tenths(odds.mean or Fraction())

    def _summaries(self) -> _Figures:
        down, *across = self.ranges
        names = [f"{one.label} {typeset(value)}" for one in across for value in one.values]
        names = names or [self.labels["chance" if self.is_test else "mean"]]
        points = [self._summary(odds) for odds in self.grid]
        series = [(name, points[index :: len(names)]) for index, name in enumerate(names)]
        steps = [typeset(value) for value in down.values]
        rows = [[step, *(column[index][1] for _, column in series)] for index, step in enumerate(steps)]
        note = self.labels["mean"] if across and not self.is_test else ""
        return _Figures([down.label, *names], rows, charts.columns(self.description, down.label, steps, series), note)
