"""`::clock`: a blank clock, to be filled in with a pencil."""

import math

from rulepress.book.directives.request import Request
from rulepress.book.parts import Part

FEWEST, MOST = 2, 24


def parts(request: Request) -> list[Part]:
    request.allow("title")
    written = request.subject
    if not (written.isdecimal() and len(written) < 3 and FEWEST <= int(written) <= MOST):
        message = f"a clock has {FEWEST} to {MOST} segments" + (f", not `{written}`" if written else "")
        raise request.fault(message, written, 'Write it as `::clock 6 title="Alarm"`.')
    angles = [2 * math.pi * step / int(written) for step in range(int(written))]
    spokes = [(round(math.sin(angle), 3), round(-math.cos(angle), 3)) for angle in angles]
    alt = request.scope.setting.labels["clock"].replace("#", written)
    return [Part("clock.html", {"spokes": spokes, "title": request.settings.get("title", ""), "alt": alt})]
