"""The results of orders: from the cache while all that they were made from is unchanged, and else made anew."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from rulepress.diagnostics import Report
from rulepress.outputs.orders import Order, Progress, Result, silent
from rulepress.outputs.workers import fulfil_all
from rulepress.source.cache import ResultCache, is_lasting
from rulepress.source.files import Folder


@dataclass
class Results:
    folder: Folder
    report: Report
    language: str = ""
    """The game's, which may have been guessed from files that an order does not read."""
    progress: Progress = silent
    recalling: bool = True
    made_anew: set[Order] = field(default_factory=set)

    def of(self, orders: Iterable[Order], jobs: int = 1) -> dict[Order, bytes]:
        """The file of each order that has one. Problems go to the report, those of earlier runs too."""
        cache = ResultCache(self.folder, self.recalling)
        keys = {order: repr((order, self.folder.root.resolve(), self.language)) for order in orders}
        results: dict[Order, Result] = {order: found for order, key in keys.items() if (found := cache.find(key))}
        missing = [order for order in keys if order not in results]
        for order, result in fulfil_all(missing, jobs, self.progress, self.recalling).items():
            results[order] = result
            if all(problem.severity == "warning" for problem in result.problems):
                cache.keep(keys[order], result, result.seen, is_lasting(result.problems))
        self.made_anew.update(missing)
        self.report.extend(problem for order in keys for problem in results[order].problems)
        return {order: data for order in keys if (data := results[order].data)}
