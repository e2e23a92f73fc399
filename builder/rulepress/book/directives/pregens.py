"""`::pregens`: the pre-rolled party as stat blocks."""

from dataclasses import replace

from rulepress.book.directives.request import Request
from rulepress.book.parts import Fragment
from rulepress.book.parts.stat_blocks import stat_block
from rulepress.game.characters import party_settings
from rulepress.rules.characters.making import members_with, mixed_party
from rulepress.rules.model import Character, Rules
from rulepress.source import limits
from rulepress.source.yaml import Node, Text, text_at


def parts(request: Request) -> list[Fragment]:
    edition, shared = request.scope.edition, [request.rules_for(genre) for genre in request.genres]
    ids = (id for rules in shared for own in edition.playbook_rules(rules) for id in own.values if "__" not in id)
    request.allow("show", "count", *ids)
    usual = max(1, edition.kinds[shared[0].kind].pregens) if shared[0].kind else edition.book.pregens
    count = request.settings.get("count", str(usual))
    if request.subject or not count.isdecimal() or int(count[:9]) > limits.PARTY:
        hint = f"Write `::pregens count=4`, with at most {limits.PARTY}."
        raise request.fault("this is no number of characters", request.subject or "count=", hint)
    return [stat_block(who, own, request) for rules in shared for own, who in _party(rules, int(count), request)]


def _party(rules: Rules, count: int, request: Request) -> list[tuple[Rules, Character]]:
    """Those of one playbook are the same people as on the party's sheets."""
    edition, seed = request.scope.edition, request.scope.setting.seed
    playbooks = [edition.rules_of(key) for key in edition.playbook_keys(replace(rules.key, playbook=None))]
    if rules.playbook and rules.key not in (other.key for other in playbooks):
        playbooks = [rules]
    values = {
        key: word for key, word in request.settings.items() if key not in ("show", "count", *request.rule_settings)
    }
    own: dict[Text, Node] = {
        text_at(key, request.at_text(f"{key}=")): _typed(word, request) for key, word in values.items()
    }
    settings = party_settings(edition, playbooks, request.scope.report, own)
    if not rules.playbook:
        return mixed_party(playbooks, seed, count, settings)
    return [(rules, member) for member in members_with(rules.playbook, playbooks, seed, count, settings)]


def _typed(word: str, request: Request) -> Text:
    return text_at(word, request.at_text(word))
