"""Proofreads an edition's rules and its written characters."""

from collections.abc import Iterable, Iterator

from rulepress.diagnostics import Problem, Report, RulepressError
from rulepress.game.characters import party_settings, read_characters
from rulepress.game.game import Edition
from rulepress.game.supplements import is_advice_to_the_base
from rulepress.rules.characters.making import mixed_party
from rulepress.rules.characters.roller import Roller
from rulepress.rules.check.checker import faults_in
from rulepress.rules.model import Rules, RulesKey
from rulepress.source.files import BASE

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
