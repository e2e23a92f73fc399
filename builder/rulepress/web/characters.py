"""For each set of rules that has a sheet: that sheet as part of the book, and what the script needs to fill it."""

from dataclasses import dataclass
from html import escape
from typing import Any

from rulepress.book.inline import plain_text, worked_out
from rulepress.book.model import ContentsLine, SheetOrder
from rulepress.book.order import sheet_orders
from rulepress.book.scope import Setting
from rulepress.book.tree import BookTree
from rulepress.diagnostics import Report
from rulepress.markdown.elements import make
from rulepress.rules.model import NAME, Rules
from rulepress.theme.theme import Theme
from rulepress.web.rolling import WithholdingExporter
from rulepress.web.sheet import living_sheet
from rulepress.web.steps import export_steps

SHEETS_ID = "sheets"


@dataclass(frozen=True)
class WebSheets:
    html: list[str]
    """Blocks that follow the chapters."""
    contents: list[ContentsLine]
    data: list[dict[str, Any]]


def web_sheets(tree: BookTree, theme: Theme, setting: Setting, withheld: set[str], report: Report) -> WebSheets:
    edition, labels = setting.edition, setting.labels
    orders = sheet_orders(edition) if edition.game.has_rules else []
    if not orders:
        return WebSheets([], [], [])
    title = labels["character_sheets" if len(orders) > 1 else "character_sheet"]
    sheets = WebSheets([f'<h1 id="{SHEETS_ID}">{escape(title)}</h1>'], [ContentsLine(1, title, SHEETS_ID)], [])
    several_genres = len({order.genre for order in orders}) > 1
    for number, order in enumerate(orders, 1):
        rules, id = edition.rules_of(order), f"sheet-{number}"
        titles = [title for noun, title in edition.titles_of(order).items() if noun != "genre" or several_genres]
        own_title = ": ".join(titles) or labels["character"]
        html, sheet = living_sheet(rules, theme, labels, edition.book.language, report, withheld)
        sheets.html.append(f'<h2 id="{id}">{escape(own_title)}</h2>')
        sheets.html.append(f'<div class="blank-sheet" data-sheet="{id}">{html}</div>')
        if len(orders) > 1:
            sheets.contents.append(ContentsLine(2, own_title, id))
        about = {"id": id, "title": own_title, "description": _description(order, setting), "sheet": sheet}
        key = {"genre": order.genre, "playbook": order.playbook, "kind": order.kind}
        sheets.data.append(about | key | _making(rules, set(sheet["order"]), withheld, report))
    _link_to_sheets(tree, orders, sheets, labels["character_sheet"])
    return sheets


def _description(order: SheetOrder, setting: Setting) -> str:
    parts = setting.edition.parts
    named = ((parts["playbook"], order.playbook), (parts["kind"], order.kind), (parts["genre"], order.genre))
    return plain_text(next((own[id].description for own, id in named if id), ""))


def _making(rules: Rules, on_sheet: set[str], withheld: set[str], report: Report) -> dict[str, Any]:
    """The steps, for the values that the sheet has. There are none if they need a table that is withheld."""
    exporter = WithholdingExporter(rules.library, withheld)
    steps = export_steps(rules, exporter, [id for id in rules.values if id in on_sheet or id == NAME])
    shown = [
        value
        for value in rules.values.values()
        if value.id in on_sheet and value.id not in rules.hidden and value.role in ("main", "item")
    ]
    return {
        "steps": steps,
        "program": exporter.program() if steps else None,
        "hidden": sorted(rules.hidden & set(steps["values"])) if steps else [],
        "choices": [id for id, value in rules.values.items() if value.table and id in on_sheet and id != NAME],
        "required": [rules.library.inputs(condition) for condition in rules.conditions.values()],
        "summary": [[value.id, value.label] for value in shown if not value.type.cells(value.id)],
        "descriptions": {
            value.id: plain_text(worked_out(value.description, rules, report, value.at))
            for value in shown
            if value.description
        },
    }


def _link_to_sheets(tree: BookTree, orders: list[SheetOrder], sheets: WebSheets, label: str) -> None:
    """Where the printed book has a sheet bound in, the page has a link to it."""
    by_order = {
        (order.genre, order.playbook, order.kind): data for order, data in zip(orders, sheets.data, strict=True)
    }
    for place, order in (sheet for text in tree.texts for sheet in text.sheets.items()):
        if data := by_order.get((order.genre, order.playbook, order.kind)):
            place.tag = "p"
            place.append(link := make("a", f"{label}: {data['title']}" if len(orders) > 1 else label))
            link.set("href", f"#{data['id']}")
