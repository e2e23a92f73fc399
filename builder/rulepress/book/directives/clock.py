"""`::clock`: a blank clock, to be filled in with a pencil."""

import math

from rulepress.book.directives.request import Request
from rulepress.book.parts import Fragment
from rulepress.formula.display import fixed_value
from rulepress.formula.tree import Name
from rulepress.formula.values import make_id, typeset

FEWEST, MOST = 2, 24


def _segments(request: Request) -> str:
    """As typed, or the value of the constant that is named."""
    id, library = make_id(request.subject), request.rules.library
    fixed = fixed_value(Name(id), library) if id in library.values else None
    return typeset(fixed.value) if fixed else request.subject


def parts(request: Request) -> list[Fragment]:
    request.allow("title")
    written = _segments(request)
    if not (written.isdecimal() and len(written) < 3 and FEWEST <= int(written) <= MOST):
        message = f"a clock has {FEWEST} to {MOST} segments" + (f", not `{written}`" if written else "")
        raise request.fault(message, request.subject, 'Write it as `::clock 6 title="Alarm"`, or name a constant.')
    angles = [2 * math.pi * step / int(written) for step in range(int(written))]
    spokes = [(round(math.sin(angle), 3), round(-math.cos(angle), 3)) for angle in angles]
    alt = request.scope.setting.labels["clock"].replace("#", written)
    return [Fragment("clock.html", {"spokes": spokes, "title": request.settings.get("title", ""), "alt": alt})]
