"""`::pregens`: the pre-rolled party as stat blocks."""

from rulepress.book.directives.request import Request
from rulepress.book.parts import BookPart
from rulepress.book.parts.stat_blocks import stat_block
from rulepress.rules.characters.making import mixed_party
from rulepress.source import limits


def parts(request: Request) -> list[BookPart]:
    request.allow("show", "count")
    edition, shared = request.scope.edition, [request.rules_for(genre) for genre in request.genres]
    usual = max(1, edition.kinds[shared[0].kind].pregens) if shared[0].kind else edition.book.pregens
    count = request.settings.get("count", str(usual))
    if request.subject or not count.isdecimal() or int(count[:9]) > limits.PARTY:
        hint = f"Write `::pregens count=4`, with at most {limits.PARTY}."
        raise request.fault("this is no number of characters", request.subject or "count=", hint)
    return [
        stat_block(member, rules, request)
        for playbooks in map(edition.playbook_rules, shared)
        for rules, member in mixed_party(playbooks, request.scope.setting.seed, int(count))
    ]
