"""`::clock`: a blank clock, to be filled in with a pencil."""

import math

from rulepress.book.directives.request import Request
from rulepress.book.inline import worked_out
from rulepress.book.parts import Fragment
from rulepress.formula.display import fixed_value
from rulepress.formula.tree import Name
from rulepress.formula.values import make_id, typeset

FEWEST, MOST = 2, 24


def count_of(request: Request, noun: str, fewest: int, most: int) -> int:
    """The directive's number: as typed, or the value of the constant or the formula that stands there."""
    id, library = make_id(request.subject), request.rules.library
    fixed = fixed_value(Name(id), library) if id in library.values else None
    written = (
        typeset(fixed.value) if fixed else worked_out(request.subject, request.rules, request.scope.report, request.at)
    )
    if not (written.isdecimal() and len(written) < 4 and fewest <= int(written) <= most):
        message = f"a {request.name} has {fewest} to {most} {noun}" + (f", not `{written}`" if written else "")
        hint = f'Write it as `::{request.name} 6 title="Alarm"`, or name a constant.'
        raise request.fault(message, request.subject, hint)
    return int(written)


def parts(request: Request) -> list[Fragment]:
    request.allow("title")
    count = count_of(request, "segments", FEWEST, MOST)
    angles = [2 * math.pi * step / count for step in range(count)]
    spokes = [(round(math.sin(angle), 3), round(-math.cos(angle), 3)) for angle in angles]
    alt = request.scope.setting.labels["clock"].replace("#", str(count))
    return [Fragment("clock.html", {"spokes": spokes, "title": request.settings.get("title", ""), "alt": alt})]
