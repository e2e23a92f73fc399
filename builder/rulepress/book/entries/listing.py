"""What `::entries`, `::table` and `::list` share: the collection that a line names, filtered, sorted and grouped."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rulepress.book.directives.request import Request
from rulepress.book.entries.sources import sources_in
from rulepress.book.entries.values import escaped
from rulepress.book.scope import Scope
from rulepress.diagnostics import nearest
from rulepress.formula.values import Value, make_id, read_number, typeset
from rulepress.game.supplements import printed_entries
from rulepress.rules.rows.entries import Entry
from rulepress.rules.rows.selection import Ordering, groups, orderings, select
from rulepress.rules.rows.table import Rows, rows_in
from rulepress.source.yaml import Text, text_at

FILTERS = ("where", "sort", "group", "base")


@dataclass(frozen=True)
class EntryRun:
    """Entries that are printed together, under the headings that start with them."""

    headings: Sequence[tuple[int, str]]
    """Each with its depth, from 0."""
    entries: Sequence[Entry]


@dataclass(frozen=True)
class Selection:
    table: Rows
    runs: Sequence[EntryRun]
    grouped_by: Sequence[tuple[str, ...]]

    def titled(self, title: str) -> Iterator[tuple[str, EntryRun]]:
        """Each run as a table of its own, whose title is Markdown and names its group."""
        groups: dict[int, str] = {}
        for run in self.runs:
            groups.update(run.headings)
            named = ", ".join(escaped(text) for text in groups.values())
            yield (f"{title}: {named}" if named and title else named or title), run


def setting(request: Request, key: str) -> Text | None:
    written = request.settings.get(key)
    if not written:
        return None
    start = max(0, request.at.quote.lower().find(f"{key}="))
    return text_at(written, request.at.shifted(max(start, request.at.quote.find(written, start + len(key)))))


def columns_named(request: Request, table: Rows, key: str = "columns") -> list[tuple[str, ...]]:
    written = setting(request, key)
    return [table.path(word.strip(), written.at) for word in written.split(",") if word.strip()] if written else []


def source_named(request: Request, name: str) -> Rows:
    """A collection, a table, or the entries that a choice offers."""
    library, id = request.rules.library, make_id(name)
    sources = sources_in(request.rules)
    if id not in sources:
        message = f"there is no collection, table or choice `{name}`"
        message = message if name else f"`::{request.name}` names no collection"
        hint = nearest(id, sources, "collections")
        raise request.fault(message, name, f"{hint} For those of a genre or playbook, add `genre=` or `playbook=`.")
    return rows_in(library, sources[id])


def scope_of(request: Request) -> Scope:
    """The entries' formulas see the rules that the line asks for."""
    return replace(request.scope, forced_rules=request.rules)


def selection(request: Request, table: Rows) -> Selection:
    where, sort, offered = setting(request, "where"), setting(request, "sort"), table.rows
    with_base = setting(request, "base")
    entries = printed_entries(request.scope.edition, table, select(table, where, sort), with_base)
    if not entries:
        at = where.at if where and offered else request.at
        message = "no entry meets this condition" if where and offered else f"`{table.known_as}` has no entries"
        hint = "Check the spelling. If this edition hides them all, put the line inside `::: only`."
        request.scope.report.warn(f"{message}, so nothing is printed", at, hint)
    falling = {ordering.steps for ordering in orderings(table, sort) if ordering.falling}
    by = [
        replace(ordering, falling=ordering.falling or ordering.steps in falling)
        for ordering in orderings(table, setting(request, "group"))
    ]
    runs = list(_runs(table, entries, by, [], request)) if entries else []
    return Selection(table, runs, [ordering.steps for ordering in by])


def _runs(
    table: Rows,
    entries: Sequence[Entry],
    by: Sequence[Ordering],
    above: list[tuple[int, str]],
    request: Request,
    depth: int = 0,
) -> Iterator[EntryRun]:
    if depth == len(by):
        yield EntryRun(above, entries)
        return
    for group in groups(table, entries, by[depth]):
        heading = depth, _heading(table, by[depth], group.value, request)
        yield from _runs(table, group.entries, by, [*above, heading], request, depth + 1)
        above = []


def _heading(table: Rows, ordering: Ordering, value: Value, request: Request) -> str:
    """A word stands alone, and a number follows its field's label: `Evocation`, `Level 2`."""
    field = table.fields.get(ordering.steps[0])
    if value is None or value is False:
        return request.scope.setting.labels["other"]
    if field and value is True:
        return field.label
    if field and (not isinstance(value, str) or read_number(typeset(value)) is not None):
        return f"{field.label} {typeset(value)} {field.unit}".strip()
    return typeset(value)[:1].upper() + typeset(value)[1:]
