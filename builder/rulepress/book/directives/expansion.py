"""Puts what each `::directive` asks for in its place."""

from collections.abc import Callable

from rulepress.book.directives import odds, rule_tables, stat_blocks
from rulepress.book.directives.request import Request, parse_request
from rulepress.book.model import SheetOrder
from rulepress.book.scope import Scope
from rulepress.diagnostics import nearest
from rulepress.markdown.containers import line_of
from rulepress.markdown.elements import Element, from_html, make, replace
from rulepress.markdown.parser import Parsed

PRINTERS: dict[str, Callable[[Request], str]] = {
    "table": rule_tables.table,
    "changes": rule_tables.changes,
    "odds": odds.odds,
    "pregens": stat_blocks.pregens,
    "character": stat_blocks.character,
}


def expand(parsed: Parsed, scope: Scope) -> dict[Element, SheetOrder]:
    """Returns the elements that stand for sheets, which are laid out apart from the text."""
    sheets: dict[Element, SheetOrder] = {}
    places = {place.get("data-part"): place for place in parsed.root.xpath(".//div[@data-part]")}
    for number, token in enumerate(parsed.directives):
        if (place := places.get(str(number))) is None:
            continue
        elements = []
        with scope.report.collecting():
            request = parse_request(token.info, scope.source.at(line_of(token)), scope.on_line(line_of(token)))
            if request.name == "sheet" and scope.edition.game.has_rules:
                orders = {make("div"): order for order in _sheets(request, place)}
                sheets |= orders
                elements = list(orders)
            else:
                elements = _printed(request, token.content)
        for element in elements:
            element.set("data-line", str(line_of(token)))
        replace(place, elements)
    return sheets


def _printed(request: Request, line: str) -> list[Element]:
    scope = request.scope
    if not scope.edition.game.has_rules:
        hint = "This book has no rules for a directive to print. Write \\:: to print it without a warning."
        scope.report.warn(f"`::{request.name}` is printed as typed", request.at, hint, "unknown directives")
        return [make("p", line)]
    if request.name not in PRINTERS:
        hint = nearest(request.name, [*PRINTERS, "sheet"], "directives") + " A box opens with three colons."
        raise request.fault(f"there is no directive `::{request.name}`", hint=hint)
    return from_html(PRINTERS[request.name](request))


def _sheets(request: Request, place: Element) -> list[SheetOrder]:
    request.allow()
    if request.subject:
        raise request.fault(
            "`::sheet` takes only settings", request.subject, f"Write `::sheet genre={request.subject}`."
        )
    if place.getparent().tag != "main":
        raise request.fault("a sheet takes a whole page, so it cannot stand in a box or list", hint="Move it out.")
    return [SheetOrder(rules.genre, rules.options) for rules in map(request.rules_for, request.genres)]
