"""`::track`: a row of boxes, to be ticked with a pencil."""

from rulepress.book.directives.clock import count_of
from rulepress.book.directives.request import Request
from rulepress.book.parts import Fragment

MOST, GROUP, UNGROUPED = 100, 5, 6


def parts(request: Request) -> list[Fragment]:
    request.allow("title")
    # An entry that has no such track may say 0.
    count = count_of(request, "boxes", 0, MOST)
    groups = [count] if count <= UNGROUPED else [min(GROUP, count - start) for start in range(0, count, GROUP)]
    return [Fragment("track.html", {"groups": groups, "title": request.settings.get("title", "")})] if count else []
