"""Proofreads an edition's rules and its written characters."""

from collections.abc import Iterable, Iterator

from rulepress.diagnostics import Problem, Report, RulepressError
from rulepress.game.characters import read_characters
from rulepress.game.game import Edition
from rulepress.rules.check.checker import faults_in
from rulepress.rules.model import Rules, RulesKey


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
            _add_new(faults_in(rules), found)
    if not found.failed:
        for path in edition.character_files.values():
            with found.collecting():
                read_characters(edition, edition.game.folder.source(path), found)
    report.extend(found.problems)


def _keys(edition: Edition) -> Iterator[RulesKey]:
    option_sets = dict.fromkeys([(), *((option,) for option in edition.options), edition.with_options])
    for genre in edition.genres or (None,):
        for kind in edition.kinds_in(genre):
            for options in option_sets:
                yield from edition.playbook_keys(RulesKey(genre, options, kind=kind))


def _add_new(problems: Iterable[Problem], report: Report) -> None:
    """A slip in a shared rule shows in every genre, with other numbers each time, and is told for the first."""
    told = {(problem.at, problem.severity, problem.kind) for problem in report.problems}
    report.extend(problem for problem in problems if (problem.at, problem.severity, problem.kind) not in told)
