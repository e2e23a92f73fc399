"""A character as `stat-block.html` prints it."""

from dataclasses import dataclass, replace
from math import ceil
from typing import TYPE_CHECKING

from rulepress.book.inline import inline_html, plain_text
from rulepress.book.parts import Fragment
from rulepress.diagnostics import nearest
from rulepress.formula.operations import items
from rulepress.formula.tree import Name
from rulepress.formula.values import is_number, make_id, typeset
from rulepress.markdown.typography import curled
from rulepress.rules.model import Character, Rules, ValueInfo

if TYPE_CHECKING:
    from rulepress.book.directives.request import Request

SCORES_ACROSS = 6


@dataclass(frozen=True)
class Stat:
    label: str
    value: str
    aspects: tuple[str, ...] = ()


@dataclass(frozen=True)
class StatBlock:
    name: str
    description: str
    """As HTML."""
    scores: tuple[tuple[Stat, ...], ...]
    """In rows."""
    numbers: tuple[Stat, ...]
    details: tuple[Stat, ...]
    playbook: str = ""
    """Its title."""
    kind: str = ""
    """Its id, for styles."""


def _in_any_playbook(rules: Rules, request: "Request") -> list[str]:
    """A party is mixed, so `show` may name a value that only some of its members have."""
    edition = request.scope.edition
    shared = edition.rules_of(replace(rules.key, playbook=None))
    return list(dict.fromkeys(id for each in (rules, *edition.playbook_rules(shared)) for id in each.values))


def _shown(who: Character, rules: Rules, request: "Request") -> list[ValueInfo]:
    named = [make_id(word) for word in request.listed("show")]
    for id in named:
        if id not in rules.values and id not in (known := _in_any_playbook(rules, request)):
            raise request.fault(f"there is no value `{id}`", id, nearest(id, known, "values"))

    def matters(entry: ValueInfo) -> bool:
        unspent = (entry.type.COUNTED or entry.id in rules.steps.advancement) and not who.values.get(entry.id)
        return entry.role in ("main", "item") and entry.id not in rules.hidden and not unspent

    chosen = [rules.values[id] for id in named if id in rules.values]
    entries = chosen if named else filter(matters, rules.values.values())
    return [entry for entry in entries if entry.id != "name" and entry.type.printed(entry.id, who.values, rules)]


def _keep_secrets(who: Character, entry: ValueInfo, rules: Rules, request: "Request") -> None:
    for id in entry.type.cells(entry.id) or [entry.id]:
        table = rules.library.origin(Name(id))
        for name in items([who.values.get(id)]):
            if table and table.hides(name):
                hint = "Put this line inside `::: only`, or name the other values with `show=`."
                raise request.fault(f"this character has `{name}`, which this edition hides", request.subject, hint)


def stat_block(who: Character, rules: Rules, request: "Request") -> Fragment:
    scope = request.scope
    scores, numbers, details = [], [], []
    budgets: dict[str, list[str]] = {}
    for entry in _shown(who, rules, request):
        _keep_secrets(who, entry, rules, request)
        value = who.values[entry.id]
        text = entry.with_unit(entry.type.printed(entry.id, who.values, rules))
        if entry.role == "item":
            budgets.setdefault(rules.budgets[entry.owner].label, []).append(f"{entry.label} ({text})")
        elif entry.group == "attribute" and entry.role == "main":
            owned = (other.id for other in rules.values.values() if other.owner == entry.id and other.role == "aspect")
            aspects = (typeset(who.values.get(id)) for id in owned if id not in rules.hidden)
            scores.append(Stat(entry.label, text, tuple(filter(None, aspects))))
        elif is_number(value) or (len(text) < 9 and entry.calculated and not entry.type.cells(entry.id)):
            owner = rules.values.get(entry.owner)
            numbers.append(Stat(f"{owner.label} {entry.label}" if owner else entry.label, text))
        else:
            details.append(Stat(entry.label, curled(text if entry.id in who.given else plain_text(text))))
    details += [Stat(label, ", ".join(levels)) for label, levels in budgets.items()]
    description = inline_html(who.description, rules, scope.language, scope.report, request.at)
    block = StatBlock(
        who.name,
        description,
        _in_rows(scores, scope.setting.geometry.column_width),
        tuple(numbers),
        tuple(details),
        scope.edition.titles_of(rules.key).get("playbook", ""),
        make_id(rules.kind or ""),
    )
    return Fragment("stat-block.html", {"block": block})


def _in_rows(scores: list[Stat], width: float) -> tuple[tuple[Stat, ...], ...]:
    if not scores:
        return ()
    longest = max(len(word) for score in scores for word in score.label.split() or [""])
    most = max(2, min(SCORES_ACROSS, int((width - 6) / (1.35 * longest + 2))))
    across = ceil(len(scores) / ceil(len(scores) / most))
    return tuple(tuple(scores[start : start + across]) for start in range(0, len(scores), across))
