"""`::track`: a row of boxes, to be ticked with a pencil."""

from rulepress.book.directives.clock import count_of
from rulepress.book.directives.request import Request
from rulepress.book.parts import Fragment

MOST, GROUP, UNGROUPED, LARGEST_GROUP = 100, 5, 6, 10


def parts(request: Request) -> list[Fragment]:
    request.allow("title", "group")
    # An entry that has no such track may say 0.
    count = count_of(request, "boxes", 0, MOST)
    typed = request.settings.get("group", str(max(GROUP, count) if count <= UNGROUPED else GROUP))
    if typed not in map(str, range(1, LARGEST_GROUP + 1)):
        hint = f"Give the number of boxes that stand together, up to {LARGEST_GROUP}: group=6."
        raise request.fault(f"`group` cannot be `{typed}`", "group=", hint)
    groups = [min(int(typed), count - start) for start in range(0, count, int(typed))]
    return [Fragment("track.html", {"groups": groups, "title": request.settings.get("title", "")})] if count else []
