"""What each of a character's values rests on, through formulas and deals alike."""

from collections.abc import Iterable, Mapping

from rulepress.formula.library import Library
from rulepress.formula.tree import Expr
from rulepress.rules.steps import Deal


class Dependencies:
    def __init__(self, library: Library, deals: Mapping[str, Deal], empty: Iterable[str] = ()) -> None:
        """The choices that are `empty` are not made yet, and so read nothing."""
        self.library = library
        self.deal_ids = {self.base_of(member): id for id, deal in deals.items() for member in deal.members}
        """By the value that is dealt."""
        self._deals = deals
        self._read: dict[str, list[str]] = {id: [] for id in empty}

    def base_of(self, id: str) -> str:
        variable = self.library.values.get(id)
        return variable.unraised if variable and variable.unraised else id

    def named_in(self, formulas: Iterable[Expr | None]) -> list[str]:
        names = (name for formula in formulas if formula for name in self.library.inputs(formula))
        return [name for name in dict.fromkeys(names) if name in self.library.values]

    def read_by(self, id: str) -> list[str]:
        """Directly."""
        if id not in self._read:
            formulas = [self.library.values[id].rule]
            if id in self.deal_ids:
                deal = self._deals[self.deal_ids[id]]
                members = filter(None, (self.library.values.get(self.base_of(member)) for member in deal.members))
                formulas = [*deal.formulas(), *(limit for member in members for limit in (member.low, member.high))]
            self._read[id] = self.named_in(formulas)
        return self._read[id]

    def in_order(self, ids: Iterable[str]) -> list[str]:
        """These values and all that they rest on, each after what it reads."""
        seen: set[str] = set()
        order: list[str] = []

        def visit(id: str) -> None:
            if id not in seen:
                seen.add(id)
                for name in self.read_by(id):
                    visit(name)
                order.append(id)

        for id in ids:
            visit(id)
        return order

    def is_circular(self, id: str) -> bool:
        return id in self.in_order(self.read_by(id))
