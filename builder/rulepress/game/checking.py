"""Proofreads an edition's rules and its written characters."""

import re
from collections.abc import Iterable, Iterator

from rulepress.diagnostics import Problem, Report, RulepressError
from rulepress.formula.conditions import KEYWORDS
from rulepress.formula.values import make_id
from rulepress.game.characters import party_settings, read_characters
from rulepress.game.game import Edition
from rulepress.game.supplements import is_advice_to_the_base
from rulepress.rules.characters.making import mixed_party
from rulepress.rules.characters.roller import Roller
from rulepress.rules.check.checker import faults_in
from rulepress.rules.model import Rules, RulesKey
from rulepress.source.files import BASE
from rulepress.source.yaml import Map, Node, Seq, Text

VETERANS_TRIED = 3


def check_rules(edition: Edition, report: Report, checked: list[Rules] | None = None) -> None:
    """Each genre and playbook is checked alone, with each option, and with the edition's own.

    `checked` rules are skipped.
    """
    found, checked = Report(), [] if checked is None else checked
    for key in _keys(edition):
        try:
            rules = edition.rules_of(key)
        except RulepressError as error:
            _add_new(error.problems, found)
            continue
        if not any(rules is earlier for earlier in checked):
            checked.append(rules)
            problems = faults_in(rules)
            is_sound = all(problem.severity != "error" for problem in problems)
            _add_new([*problems, *(_faults_in_advancing(rules) if is_sound else ())], found)
    if not found.failed:
        with found.collecting():
            _try_party(edition, found)
    _doubt_conditions_in_choices(edition, found)
    if not found.failed:
        for path in edition.character_files.values():
            if path.startswith(BASE):
                continue
            with found.collecting():
                read_characters(edition, edition.game.folder.source(path), found)
    report.extend(problem for problem in found.problems if not is_advice_to_the_base(problem, edition.game))


def _faults_in_advancing(rules: Rules) -> list[Problem]:
    """A few characters are taken through every level."""
    report = Report()
    for advancement in (one for one in rules.steps.advancement.values() if not one.condition):
        for number in range(1, VETERANS_TRIED + 1):
            with report.collecting():
                roller = Roller(rules, 1, number, {})
                roller.meet_conditions()
                for level in advancement.levels_to_show:
                    roller.values()
                    roller.advance_to(advancement, level)
                roller.values()
    return report.problems[:1]


def _try_party(edition: Edition, report: Report) -> None:
    for genre in edition.genres or (None,) if edition.book.party else ():
        playbooks = edition.playbook_rules(edition.character_rules(genre))
        mixed_party(playbooks, 1, len(playbooks), party_settings(edition, playbooks, report))


def _doubt_conditions_in_choices(edition: Edition, report: Report) -> None:
    """In a choice's own list `only` is a column like any other, as in `only: Elves`, unless it names editions."""
    known = {make_id(word) for words in edition.audience.known.values() for word in words}
    lists = (choice.from_ for layer in edition.game.layers() for choice in layer.choices.values())
    for key, words in (condition for node in lists for condition in _conditions_in(node)):
        if any(make_id(word) in known for word in re.split(r"[\s,:]+", words)):
            hint = "Move the list to `collections`, where it does, and give the choice that `collection`."
            report.warn(f"`{key}` hides no entry of a choice's own list", key.at, hint)


def _conditions_in(node: Node | None) -> Iterator[tuple[Text, str]]:
    entries = node if isinstance(node, Seq) else [node]
    for fields in (fields for entry in entries if isinstance(entry, Map) for fields in entry.values()):
        for key, value in fields.items() if isinstance(fields, Map) else ():
            if make_id(key) in KEYWORDS:
                words = value if isinstance(value, Seq) else [value]
                yield key, " ".join(word for word in words if isinstance(word, Text))


def _keys(edition: Edition) -> Iterator[RulesKey]:
    option_sets = dict.fromkeys([(), *((option,) for option in edition.options), edition.with_options])
    for genre in edition.genres or (None,):
        for kind in edition.kinds_in(genre):
            for options in option_sets:
                yield from edition.playbook_keys(RulesKey(genre, options, kind=kind))


def _add_new(problems: Iterable[Problem], report: Report) -> None:
    """A mistake in a shared rule shows in every genre, with other numbers each time, and is told for the first."""
    told = {(problem.at, problem.severity, problem.kind) for problem in report.problems}
    report.extend(problem for problem in problems if (problem.at, problem.severity, problem.kind) not in told)
