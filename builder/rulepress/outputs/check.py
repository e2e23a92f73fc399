"""Proofreads a game, unless nothing that it was read from has changed since the last time."""

from rulepress.diagnostics import Report
from rulepress.outputs import records
from rulepress.outputs.orders import Order, fulfil
from rulepress.source.files import Folder
from rulepress.source.games import folder_of


def check(where: str, report: Report) -> None:
    order, folder = Order(where, "standard", "proofreading"), Folder(folder_of(where))
    if (warnings := records.earlier_warnings(order, folder, None)) is not None:
        report.extend(warnings)
        return
    result = fulfil(order)
    report.extend(result.problems)
    if not report.failed:
        records.record(order, folder, None, result)
