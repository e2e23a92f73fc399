"""`::pregens`: the pre-rolled party as stat blocks."""

from rulepress.book.directives.request import Request
from rulepress.book.parts import Part
from rulepress.book.parts.stat_blocks import stat_block
from rulepress.rules.characters.making import party
from rulepress.source import limits


def parts(request: Request) -> list[Part]:
    request.allow("show", "count")
    count = request.settings.get("count", str(request.scope.edition.book.pregens))
    if request.subject or not count.isdecimal() or int(count[:9]) > limits.PARTY:
        hint = f"Write `::pregens count=4`, with at most {limits.PARTY}."
        raise request.fault("this is no number of characters", request.subject or "count=", hint)
    return [
        stat_block(member, rules, request)
        for rules in map(request.rules_for, request.genres)
        for member in party(rules, request.scope.setting.seed, int(count))
    ]
