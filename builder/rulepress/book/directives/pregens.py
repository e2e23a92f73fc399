"""`::pregens`: the pre-rolled party as stat blocks."""

from dataclasses import replace

from rulepress.book.directives.request import Request
from rulepress.book.parts import Fragment
from rulepress.book.parts.stat_blocks import stat_block
from rulepress.rules.characters.making import members_with, mixed_party
from rulepress.rules.model import Character, Rules
from rulepress.source import limits


def parts(request: Request) -> list[Fragment]:
    request.allow("show", "count")
    edition, shared = request.scope.edition, [request.rules_for(genre) for genre in request.genres]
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
    if not rules.playbook:
        return mixed_party(playbooks, seed, count)
    if rules.key not in (other.key for other in playbooks):
        playbooks = [rules]
    return [(rules, member) for member in members_with(rules.playbook, playbooks, seed, count)]
