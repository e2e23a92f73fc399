"""`::character`: a character file as a stat block."""

from rulepress.book.directives.request import Request
from rulepress.book.parts import BookPart
from rulepress.book.parts.stat_blocks import stat_block


def parts(request: Request) -> list[BookPart]:
    request.allow("show")
    scope = request.scope
    found = scope.character(request.named(list(scope.edition.character_files), "character"))
    return [stat_block(found, scope.edition.rules_of(found.rules_key), request)] if found else []
