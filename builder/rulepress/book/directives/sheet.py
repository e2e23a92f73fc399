"""`::sheet`: a blank sheet on a page of its own."""

from rulepress.book.directives.request import Request
from rulepress.book.model import SheetOrder


def parts(request: Request) -> list[SheetOrder]:
    request.allow()
    if request.subject:
        hint = f"Write `::sheet genre={request.subject}`."
        raise request.fault("`::sheet` takes only settings", request.subject, hint)
    if request.is_nested:
        raise request.fault("a sheet takes a whole page, so it cannot stand in a box or list", hint="Move it out.")
    shared = map(request.rules_for, request.genres)
    return [SheetOrder(**vars(key)) for rules in shared for key in request.scope.edition.playbook_keys(rules.key)]
