"""What `::entries`, `::table` and `::list` share: the collection that a line names, filtered, sorted and grouped."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rulepress.book.directives.request import Request
from rulepress.book.scope import Scope
from rulepress.diagnostics import nearest
from rulepress.formula.field_tables import FieldTable
from rulepress.formula.values import Value, make_id, read_number, typeset
from rulepress.rules.collections.compendium import Compendium
from rulepress.rules.collections.from_tables import compendium_of
from rulepress.rules.collections.model import Entry
from rulepress.rules.collections.selection import Ordering, groups, orderings, select
from rulepress.source.yaml import Text, text_at

FILTERS = ("where", "sort", "group")


@dataclass(frozen=True)
class EntryRun:
    """Entries that are printed together, under the headings that start with them."""

    headings: Sequence[tuple[int, str]]
    """Each with its depth, from 0."""
    records: Sequence[Entry]


@dataclass(frozen=True)
class Selection:
    compendium: Compendium
    runs: Sequence[EntryRun]
    grouped_by: Sequence[tuple[str, ...]]


def setting(request: Request, key: str) -> Text | None:
    written = request.settings.get(key)
    if not written:
        return None
    start = max(0, request.at.quote.lower().find(f"{key}="))
    return text_at(written, request.at.shifted(max(start, request.at.quote.find(written, start + len(key)))))


def source_named(request: Request, name: str) -> tuple[Compendium, Sequence[Entry]]:
    """A collection, or the entries that a choice offers."""
    rules, id = request.rules, make_id(name)
    if found := rules.collections.get(id):
        return found, found.records
    choices = {id: entry for id, entry in rules.values.items() if entry.table}
    if id not in choices:
        message = f"there is no collection or choice `{name}`" if name else f"`::{request.name}` names no collection"
        hint = nearest(id, [*rules.collections, *choices], "collections")
        raise request.fault(message, name, f"{hint} For those of a genre or playbook, add `genre=` or `playbook=`.")
    table = rules.library.tables[choices[id].table]
    if isinstance(table, FieldTable) and isinstance(table.owner, Compendium):
        return table.owner, [record for record in table.owner.records if record.id in table.by_id]
    own = compendium_of(id, table, rules.library)
    return own, own.records


def scope_of(request: Request) -> Scope:
    """The entries' formulas see the rules that the line asks for."""
    return replace(request.scope, forced_rules=request.rules)


def selection(request: Request) -> Selection:
    compendium, offered = source_named(request, request.subject)
    where, sort = setting(request, "where"), setting(request, "sort")
    among = set(offered)
    records = [record for record in select(compendium, where, sort) if record in among]
    if not records:
        at = where.at if where and offered else request.at
        message = "no entry meets this condition" if where and offered else f"`{compendium.id}` has no entries"
        hint = "Check the spelling. If this edition hides them all, put the line inside `::: only`."
        request.scope.report.warn(f"{message}, so nothing is printed", at, hint)
    falling = {ordering.steps for ordering in orderings(compendium, sort) if ordering.falling}
    by = [
        replace(ordering, falling=ordering.falling or ordering.steps in falling)
        for ordering in orderings(compendium, setting(request, "group"))
    ]
    runs = list(_runs(compendium, records, by, [], request)) if records else []
    return Selection(compendium, runs, [ordering.steps for ordering in by])


def _runs(
    compendium: Compendium,
    records: Sequence[Entry],
    by: Sequence[Ordering],
    above: list[tuple[int, str]],
    request: Request,
    depth: int = 0,
) -> Iterator[EntryRun]:
    if depth == len(by):
        yield EntryRun(above, records)
        return
    for group in groups(compendium, records, by[depth]):
        heading = depth, _heading(compendium, by[depth], group.value, request)
        yield from _runs(compendium, group.records, by, [*above, heading], request, depth + 1)
        above = []


def _heading(compendium: Compendium, ordering: Ordering, value: Value, request: Request) -> str:
    """A word stands alone, and a number follows its field's label: `Evocation`, `Level 2`."""
    field = compendium.fields.get(ordering.steps[0])
    if value is None or value is False:
        return request.scope.setting.labels["other"]
    if field and value is True:
        return field.label
    if field and (not isinstance(value, str) or read_number(typeset(value)) is not None):
        return f"{field.label} {typeset(value)} {field.unit}".strip()
    return typeset(value)[:1].upper() + typeset(value)[1:]
