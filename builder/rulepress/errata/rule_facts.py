"""The rules that an edition's readers can see, each with its odds. One that it never prints may be a secret."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from rulepress.book.chapter import ChapterTree
from rulepress.book.directives.registry import DIRECTIVES
from rulepress.book.directives.request import parse_request
from rulepress.book.order import sheet_orders
from rulepress.book.prose import context_of
from rulepress.book.tree import BookTree
from rulepress.diagnostics import Report, RulepressError
from rulepress.formula.display import display
from rulepress.formula.operations import percent
from rulepress.formula.values import make_id, show, show_decimal
from rulepress.game.game import Edition
from rulepress.markdown.front_matter import split_front_matter
from rulepress.markdown.parser import parse_markdown
from rulepress.rules.model import Rules
from rulepress.rules.odds import odds_of
from rulepress.schema.history import RuleFact

MEAN = "mean"
"""Stands for the average among a rule's odds, and is the key of its label."""


def rule_facts(edition: Edition, tree: BookTree) -> dict[str, RuleFact]:
    facts: dict[str, RuleFact] = {}
    for key in sheet_orders(edition):
        rules = edition.rules_of(key)
        scope = ": ".join(edition.titles_of(key).values())
        facts |= {f"{scope}/{id}": fact for id, fact in _of_characters(rules, scope)}
    for text in tree.texts:
        if formulas := _printed_formulas(text):
            rules = text.scope.rules
            scope = ": ".join(edition.titles_of(rules.key).values())
            for id in {make_id(word) for formula in formulas for word in re.findall(r"\w+", formula)}:
                if f"{scope}/{id}" not in facts and (fact := _named(edition, rules, id, formulas, scope)):
                    facts[f"{scope}/{id}"] = fact
    return dict(sorted(facts.items()))


def _of_characters(rules: Rules, scope: str) -> Iterator[tuple[str, RuleFact]]:
    for id, value in rules.values.items():
        variable = rules.library.values.get(id)
        is_shown = rules.hidden.isdisjoint((id, value.owner))
        if is_shown and value.group in ("attribute", "derived") and value.role in ("main", "aspect") and variable:
            subject = f"{rules.values[value.owner].label}, {value.label}" if value.owner else value.label
            if variable.rule:
                odds = _odds(rules, id) if rules.library.rolls(variable.rule) else {}
                yield id, RuleFact(subject=subject, text=display(variable.rule, rules.library), scope=scope, odds=odds)


def _printed_formulas(text: ChapterTree) -> list[str]:
    """Those that stand where this edition's readers see them, with those of its odds, tracks and clocks."""
    if not re.search(r"\{\{|:: *(?:odds|track|clock)", text.source.text, re.IGNORECASE):
        return []
    formulas: list[str] = []

    def numbered(formula: str, typed: str, line: int) -> str:
        formulas.append(formula.strip())
        return f"⟦{len(formulas) - 1}⟧"

    scope = replace(text.scope, report=Report(), overlays=[])
    context = replace(context_of(scope, DIRECTIVES), formula=numbered)
    parsed = parse_markdown(split_front_matter(text.source)[1], context)
    numbers = map(int, re.findall("⟦([0-9]{1,6})⟧", "".join(parsed.root.itertext())))
    requests = [parse_request(line.words, scope.source.at(), scope) for line in parsed.directives]
    subjects = [request.subject for request in requests if request.name in ("odds", "track", "clock")]
    return [*(formulas[number] for number in numbers if number < len(formulas)), *subjects]


def _named(edition: Edition, rules: Rules, id: str, formulas: list[str], scope: str) -> RuleFact | None:
    """A roll counts wherever it is named. A constant must be printed as it is."""
    spec, library = edition.merged(rules.key), rules.library
    if id in spec.rolls and (function := library.functions.get(id)):
        # A roll's parameter is taken to be 0. One with several has no usual case.
        call = f"{id}({'0' * len(function.parameters)})"
        odds = _odds(rules, call) if len(function.parameters) < 2 else {}
        return RuleFact(subject=spec.rolls[id].name, text=display(function.body, library), scope=scope, odds=odds)
    if id in spec.constants and id in map(make_id, formulas) and (rule := library.values[id].rule):
        odds = _odds(rules, id) if library.rolls(rule) else {}
        return RuleFact(subject=spec.constants[id].name, text=display(rule, library), scope=scope, odds=odds)
    return None


def _odds(rules: Rules, formula: str) -> dict[str, str]:
    told: dict[str, str] = {}
    with suppress(RulepressError):
        odds = odds_of(rules, formula)
        if odds.mean is not None and not isinstance(odds.outcomes[0][0], bool):
            told[MEAN] = show_decimal(odds.mean)
        if not odds.numeric:
            told |= {show(name): percent(chance) for name, chance in odds.outcomes}
    return told
