"""One `::directive` line, taken apart."""

import re
from dataclasses import dataclass

from rulepress.book.inline import inline_html
from rulepress.book.scope import Scope
from rulepress.diagnostics import Position, RulepressError, fault, nearest
from rulepress.formula.values import make_id
from rulepress.rules.model import Rules

_SETTING = re.compile(r"""\s(\w[\w.-]*)=(?:"([^"]*)"|“([^”]*)”|'([^']*)'|((?:[^\s,]|,\s*+(?![\w.-]+=))+))""")
_CONDITION = re.compile(r'\swhere="((?:[^"]|"[^"]*")*?)"(?=\s+\w+=|\s*$)')
"""It may hold quotes of its own: where="has(classes, "Wizard")"."""


@dataclass(frozen=True)
class Request:
    name: str
    subject: str
    settings: dict[str, str]
    at: Position
    scope: Scope
    is_nested: bool = False
    """It stands in a box or a list."""
    level: int = 1
    """Of the heading that it stands under."""

    def at_text(self, text: str) -> Position:
        return self.at.shifted(max(0, self.at.quote.find(text, len(self.name) + 2)))

    def fault(self, message: str, about: str = "", hint: str = "") -> RulepressError:
        return fault(message, self.at_text(about) if about else self.at, hint)

    @property
    def rule_settings(self) -> tuple[str, ...]:
        """Those that say whose rules are meant. In a game with no kinds, `kind` may be a roll's parameter."""
        game = self.scope.edition.game
        return ("genre", *(noun for noun in ("playbook", "kind") if getattr(game, f"{noun}_files")), "with")

    def allow(self, *keys: str, sees_rules: bool = True) -> None:
        """Without `sees_rules`, what it prints is the same whatever the genre or the options."""
        known = (*keys, *self.rule_settings) if sees_rules else keys
        for key in self.settings:
            if key not in known:
                raise self.fault(f"`::{self.name}` has no setting `{key}`", f"{key}=", nearest(key, known, "settings"))

    def listed(self, key: str) -> list[str]:
        return re.findall(r"[^\s,]+", self.settings.get(key, ""))

    @property
    def genre(self) -> str | None:
        return self.settings.get("genre", self.scope.genre)

    @property
    def _playbook_and_kind(self) -> tuple[str | None, str | None]:
        """Naming either takes the place of both that the chapter implies."""
        playbook, kind = (self.settings.get(key) if key in self.rule_settings else None for key in ("playbook", "kind"))
        return (playbook, kind) if playbook or kind else (self.scope.playbook, self.scope.kind)

    def rules_for(self, genre: str | None) -> Rules:
        options, (playbook, kind) = [*self.scope.options, *self.listed("with")], self._playbook_and_kind
        return self.scope.edition.rules(genre, options, self.at, playbook=playbook, kind=kind)

    @property
    def rules(self) -> Rules:
        return self.rules_for(self.genre)

    @property
    def genres(self) -> list[str | None]:
        """The genre named or implied, or else all that the edition prints."""
        return [self.genre] if self.genre else self.scope.edition.genres_with(*self._playbook_and_kind, self.at)

    def named(self, known: list[str], noun: str) -> str:
        """The id that the subject names."""
        found = next((id for id in known if make_id(id) == make_id(self.subject)), None)
        if found is None:
            message = f"there is no {noun} `{self.subject}`" if self.subject else f"`::{self.name}` names no {noun}"
            hint = nearest(self.subject, known, f"{noun}s")
            if self.settings and any(make_id(self.subject).startswith(f"{make_id(id)}_") for id in known):
                hint = 'If a setting has a space in it, put it in quotes: columns="name, hit points".'
            raise self.fault(message, self.subject, hint)
        return found

    def html(self, markdown: str) -> str:
        return inline_html(markdown, self.rules, self.scope.language, self.scope.report, self.at)


def parse_request(line: str, at: Position, scope: Scope, is_nested: bool = False, level: int = 1) -> Request:
    settings = {}
    if condition := _CONDITION.search(line):
        settings["where"], line = condition[1], line[: condition.start()] + line[condition.end() :]
    for key, *spellings in _SETTING.findall(line):
        if key.lower() in settings:
            raise fault(f"`{key}` is set twice on this line", at, "Delete one.")
        settings[key.lower()] = "".join(spellings).strip(", ")
    name, _, subject = " ".join(_SETTING.sub("", line).split()).partition(" ")
    return Request(name.lower(), subject, settings, at, scope, is_nested, level)
