"""`::changes`: how an edition's rules differ from another's."""

from html import escape

from rulepress.book.directives.request import Request
from rulepress.book.parts import Fragment
from rulepress.book.parts.tables import TableLine, table_part
from rulepress.diagnostics import nearest
from rulepress.game.diff import differences


def parts(request: Request) -> list[Fragment]:
    request.allow("from", "title", sees_rules=False)
    if request.subject:
        hint = f"Write `::changes from={request.subject}`."
        raise request.fault("`::changes` takes only settings", request.subject, hint)
    edition, labels = request.scope.edition, request.scope.setting.labels
    earlier = request.settings.get("from", edition.parent)
    if earlier is None:
        hint = "Put it in a `::: only` block for the variant, or add `from=EDITION`."
        raise request.fault("this edition has no parent to differ from", hint=hint)
    if earlier not in edition.game.editions:
        raise request.fault(
            f"there is no edition `{earlier}`", earlier, nearest(earlier, edition.game.editions, "editions")
        )
    rows = []
    for change in differences(edition.game.edition(earlier), edition, edition):
        if change.is_rule:
            after = labels["removed"] if change.kind == "removed" else change.after or labels["added"]
            cells = [escape(text) for text in (change.subject, change.before or "—", after)]
            rows.append(TableLine(cells, is_named=True, remark=escape(change.scope)))
            for what, *shift in change.odds:
                name = labels["mean"] if what == "mean" else what
                rows.append(TableLine([escape(text) for text in (name, *shift)], is_minor=True))
    headings = [escape(labels[key]) for key in ("rule", "before", "after")]
    return [table_part(request.html(request.settings.get("title", "")), headings, rows)] if rows else []
