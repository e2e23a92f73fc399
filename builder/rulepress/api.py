"""The Python API: load a game, then roll characters, work out odds or build its PDFs.

>>> import rulepress
>>> game = rulepress.load("my-game")  # doctest: +SKIP
>>> game.roll(count=4, seed=7)[0]["values"]  # doctest: +SKIP
>>> game.build("output")  # doctest: +SKIP

A fault in the content raises `RulepressError`, whose `problems` give file, line, message and hint.
"""

import random
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from rulepress.diagnostics import Problem, Report
from rulepress.game.game import STANDARD
from rulepress.importers.opening import open_game
from rulepress.rules.characters.making import Settings, as_json, mixed_party
from rulepress.rules.odds import Odds, odds_of
from rulepress.rules.types.base import Typed


class Game:
    """A loaded game. `id` is its folder's name, and `editions` lists its editions."""

    def __init__(self, where: str | Path) -> None:
        self._where, self._report = where, Report()
        self._game = open_game(where, self._report)
        self.id, self.editions = self._game.id, self._game.editions

    @property
    def warnings(self) -> list[Problem]:
        """The warnings of loading, and of every build so far."""
        return self._report.problems

    def roll(
        self,
        genre: str | None = None,
        options: Iterable[str] = (),
        *,
        playbook: str | None = None,
        kind: str | None = None,
        edition: str = STANDARD,
        count: int = 1,
        seed: int | None = None,
        given: Mapping[str, object] | None = None,
        write_ins: Iterable[str] = (),
    ) -> list[dict[str, Any]]:
        """Characters as `rulepress roll --json` prints them. `given` is `--set`, and `write_ins` is `--write-in`.

        With no `playbook`, they are dealt across the game's playbooks.
        """
        chosen = self._game.edition(edition)
        playbooks = chosen.playbook_rules(chosen.character_rules(genre, _words(options), playbook=playbook, kind=kind))
        typed = {id: _typed(value) for id, value in (given or {}).items()}
        settings = Settings(typed, _words(write_ins), self._report)
        party = mixed_party(playbooks, random.getrandbits(32) if seed is None else seed, count, settings)
        return [as_json(character) for _, character in party]

    def odds(
        self,
        formula: str,
        genre: str | None = None,
        options: Iterable[str] = (),
        *,
        playbook: str | None = None,
        kind: str | None = None,
        edition: str = STANDARD,
    ) -> Odds:
        """Of a formula or roll: `.outcomes` as (value, Fraction) pairs, `.mean`, and `.estimate` unless exact."""
        rules = self._game.edition(edition).shared_rules(genre, _words(options), playbook=playbook, kind=kind)
        return odds_of(rules, formula)

    def build(
        self,
        out: str | Path = "output",
        *,
        editions: Iterable[str] = (),
        everything: bool = False,
        only: Iterable[str] = (),
        paper: str | None = None,
        columns: int | None = None,
        theme: str | None = None,
        seed: int = 1,
        strict: bool = False,
        cache: bool = True,
    ) -> list[Path]:
        """Does what `rulepress build` does, from the files as they are now, and returns the paths of the PDFs."""
        from rulepress.outputs.build import build

        report = Report()
        paths = build(
            self._where,
            Path(out),
            editions=_words(editions),
            everything=everything,
            only=_words(only),
            paper=paper,
            columns=columns,
            theme=theme,
            seed=seed,
            strict=strict,
            cache=cache,
            report=report,
        )
        self._report.extend(report.problems)
        return paths


def load(where: str | Path = ".") -> Game:
    """`where` is a folder, one Markdown file or the name of a bundled game."""
    return Game(where)


def _words(words: Iterable[str]) -> tuple[str, ...]:
    return (words,) if isinstance(words, str) else tuple(words)


def _typed(value: object) -> Typed:
    if isinstance(value, list | tuple):
        return list(map(_typed, value))
    if isinstance(value, Mapping):
        return {str(key): _typed(cell) for key, cell in value.items()}
    return "" if value is None else str(value)
