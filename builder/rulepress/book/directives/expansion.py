"""Finds what each `::directive` of a text asks for."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulepress.book.directives.registry import DIRECTIVES, NEED_NO_RULES
from rulepress.book.directives.request import Request, parse_request
from rulepress.book.model import SheetOrder
from rulepress.book.parts import Fragment
from rulepress.book.scope import Scope
from rulepress.diagnostics import nearest
from rulepress.markdown.elements import HEADINGS, Element, make, replace
from rulepress.markdown.parser import Parsed


@dataclass(frozen=True)
class Slot:
    """An empty element that holds the place of a part or a sheet."""

    place: Element
    content: Fragment | SheetOrder
    request: Request


def expand(parsed: Parsed, scope: Scope) -> list[Slot]:
    slots: list[Slot] = []
    levels = _levels(parsed.root) if parsed.directives else {}
    for directive in parsed.directives:
        elements = []
        with scope.report.collecting():
            at, is_nested = scope.source.at(directive.line), directive.place.getparent().tag != "main"
            request = parse_request(
                directive.words, at, scope.on_line(directive.line), is_nested, levels[directive.place]
            )
            if scope.edition.game.has_rules or request.name in NEED_NO_RULES:
                own = [Slot(make("div"), content, request) for content in _asked_for(request)]
                slots += own
                elements = [slot.place for slot in own]
            else:
                hint = "This book has no rules for a directive to print. Write \\:: to print it without a warning."
                scope.report.warn(f"`::{request.name}` is printed as typed", at, hint, "unknown directives")
                elements = [make("p", directive.typed)]
        for element in elements:
            element.set("data-line", str(directive.line))
        replace(directive.place, elements)
    return slots


def _levels(root: Element) -> dict[Element, int]:
    """For each directive's place, the level of the heading above it. A heading in a box ends with its box."""
    levels, level = {}, 1
    for element in root.iter("div", *HEADINGS):
        if element.tag not in HEADINGS:
            levels[element] = level
        elif not element.xpath("ancestor::div[contains(@class, 'box')] | ancestor::blockquote"):
            level = int(element.tag[1])
    return levels


def _asked_for(request: Request) -> Sequence[Fragment | SheetOrder]:
    if request.name not in DIRECTIVES:
        hint = nearest(request.name, DIRECTIVES, "directives") + " A box opens with three colons."
        raise request.fault(f"there is no directive `::{request.name}`", hint=hint)
    return DIRECTIVES[request.name](request)
