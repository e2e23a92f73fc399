"""A character as `stat-block.html` prints it."""

import re
from dataclasses import dataclass, replace
from math import ceil
from typing import TYPE_CHECKING

from rulepress.book.inline import inline_html, plain_text
from rulepress.book.parts import Fragment
from rulepress.diagnostics import nearest
from rulepress.formula.operations import items
from rulepress.formula.tree import Name
from rulepress.formula.values import Value, is_number, make_id, read_number, show, typeset
from rulepress.markdown.typography import curled
from rulepress.rules.model import Character, Rules, ValueInfo
from rulepress.rules.types.track import TrackType

if TYPE_CHECKING:
    from rulepress.book.directives.request import Request

SCORES_ACROSS = 6
LONGEST_FACT = 24
"""Characters: longer words get a line of their own."""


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
    facts: int = 0
    """So many of the details, from the first, are short and share a line."""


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


def _aspects(who: Character, rules: Rules, scores: list[ValueInfo]) -> tuple[dict[str, list[str]], list[Stat]]:
    """What stands beside each score. One that mostly repeats the first, as a save does, is told where it differs."""
    by_label: dict[str, dict[str, str]] = {}
    for info in rules.values.values():
        if info.role == "aspect" and info.id not in rules.hidden and (text := typeset(who.values.get(info.id))):
            by_label.setdefault(info.label, {})[info.owner] = text
    beside: dict[str, list[str]] = {score.id: [] for score in scores}
    lines, first = [], next(iter(by_label.values()), {})
    for label, texts in by_label.items():
        shown = [score for score in scores if score.id in texts]
        differing = [score for score in shown if texts[score.id] != first.get(score.id)]
        if texts is first or len(differing) == len(shown):
            for score in shown:
                beside[score.id].append(texts[score.id])
        elif differing:
            lines.append(Stat(label, ", ".join(f"{score.label}\u00a0{texts[score.id]}" for score in differing)))
    return beside, lines


def _level(label: str, text: str) -> str:
    return f"{label}\u00a0{text}" if any(map(str.isdigit, text)) else f"{label} ({text})"


def _figure(info: ValueInfo, value: Value, text: str) -> str:
    """A tick is only its label, and a track tells how many of its boxes are filled: 3/5."""
    if value is True:
        return ""
    track = info.type
    if isinstance(track, TrackType) and not track.has_steps and info.show != "dots" and isinstance(value, int):
        return f"{value // track.ticks}/{info.boxes}" if info.boxes else text
    return text


def _is_nothing(value: Value) -> bool:
    """A zero or a no. The lowest of some named steps is something."""
    return value is False or read_number(show(value)) == 0


def _is_told_by(value: Value, skills: list[Stat]) -> bool:
    """A list of trained skills says nothing that the line of skills does not."""
    if not isinstance(value, tuple):
        return False
    patterns = [re.compile(rf"(?:^|[,;] ){re.escape(typeset(name))}\u00a0") for name in value]
    return any(all(pattern.search(line.value) for pattern in patterns) for line in skills)


def stat_block(who: Character, rules: Rules, request: "Request") -> Fragment:
    """Who it is, its scores and numbers, its skills, and then its lists. With `show`, all that is named is printed."""
    scope, is_named = request.scope, bool(request.listed("show"))
    shown = _shown(who, rules, request)
    attributes = [info for info in shown if info.group == "attribute" and info.role == "main"]
    beside, skills = _aspects(who, rules, attributes)
    scores, numbers, facts, tables = [], [], [], []
    budgets: dict[str, list[str]] = {}
    lists: list[tuple[Value, Stat]] = []
    for info in shown:
        _keep_secrets(who, info, rules, request)
        value, has_rows = who.values[info.id], bool(info.type.cells(info.id))
        text = info.with_unit(info.type.printed(info.id, who.values, rules))
        if info in attributes:
            scores.append(Stat(info.label, text, tuple(beside[info.id])))
        elif info.role == "item":
            budgets.setdefault(rules.budgets[info.owner].label, []).append(_level(info.label, text))
        elif is_number(value) or (len(text) < 9 and info.calculated and not has_rows and not isinstance(value, tuple)):
            owner = rules.values.get(info.owner)
            if is_named or not _is_nothing(value):
                numbers.append(Stat(f"{owner.label} {info.label}" if owner else info.label, _figure(info, value, text)))
        elif has_rows:
            tables.append(Stat(info.label, curled(info.type.summary(info.id, who.values, rules))))
        else:
            stat = Stat(info.label, curled(text if info.id in who.given else plain_text(text)))
            if len(stat.value) <= LONGEST_FACT and not isinstance(value, tuple):
                facts.append(stat)
            else:
                lists.append((value, stat))
    skills += [*(Stat(label, ", ".join(levels)) for label, levels in budgets.items()), *tables]
    rest = [stat for value, stat in lists if is_named or not _is_told_by(value, tables)]
    details = [stat for stat in (*facts, *skills, *rest) if stat.value]
    description = inline_html(who.description, rules, scope.language, scope.report, request.at)
    block = StatBlock(
        who.name,
        description,
        _in_rows(scores, scope.setting.geometry.column_width),
        tuple(numbers),
        tuple(details),
        scope.edition.titles_of(rules.key).get("playbook", ""),
        make_id(rules.kind or ""),
        len(facts),
    )
    return Fragment("stat-block.html", {"block": block})


def _in_rows(scores: list[Stat], width: float) -> tuple[tuple[Stat, ...], ...]:
    if not scores:
        return ()
    longest = max(len(word) for score in scores for word in score.label.split() or [""])
    most = max(2, min(SCORES_ACROSS, int((width - 6) / (1.35 * longest + 2))))
    across = ceil(len(scores) / ceil(len(scores) / most))
    return tuple(tuple(scores[start : start + across]) for start in range(0, len(scores), across))
