"""`::character`: a character file as a stat block."""

from rulepress.book.directives.request import Request
from rulepress.book.parts import Fragment
from rulepress.book.parts.stat_blocks import stat_block
from rulepress.formula.values import make_id


def parts(request: Request) -> list[Fragment]:
    request.allow("show", sees_rules=False)
    scope = request.scope
    files = scope.edition.character_files
    elsewhere = scope.edition.game.characters.keys() - files.keys()
    if make_id(request.subject) in map(make_id, elsewhere):
        message = f"the character `{request.subject}` has a genre, playbook, kind or option that this edition lacks"
        raise request.fault(message, request.subject, "Put this line in an `::: only` block that names it.")
    found = scope.character(request.named(list(files), "character"))
    return [stat_block(found, scope.edition.rules_of(found.rules_key), request)] if found else []
