"""Adds to each value what raises it, once all else is compiled.

The value keeps its id, so all that follows from it follows from the total. Its base becomes a value of its own, which
is no part of a character file.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from difflib import get_close_matches
from functools import partial

from rulepress.diagnostics import Position, fault, nearest
from rulepress.formula.library import Row, Table
from rulepress.formula.ranges import Key
from rulepress.formula.tree import Call, Column, Expr, FaceColumn, Literal, Lookup, Member, Name, mapped, walk
from rulepress.formula.values import NO, YES, is_number, make_id, read_number
from rulepress.rules.compile.budgets import BudgetMaker, level_named
from rulepress.rules.compile.compiler import unfinished
from rulepress.rules.compile.declarations import within_limits
from rulepress.rules.compile.draws import draw_rule
from rulepress.rules.dependencies import Dependencies
from rulepress.rules.rows import cells
from rulepress.rules.rows.table import Rows
from rulepress.rules.steps import SCORES, Raise
from rulepress.schema.spec import BudgetSpec, RulesSpec
from rulepress.source.yaml import Map, Node, Text, text_at

ALIKE = 0.8
_DICE = re.compile(r"[-+−]?[0-9]*d[0-9]+[-+−*×/!0-9dkhl ()]*")


class RaiseMaker:
    def __init__(self, budgets: BudgetMaker, spec: RulesSpec, other_formulas: Iterable[Expr]) -> None:
        """`other_formulas` are those that no value, function or deal holds."""
        self.budgets, self.spec, self.values = budgets, spec, budgets.values
        self.compiler, self.library, self.deals = budgets.compiler, budgets.library, budgets.deals
        self.infos = {id: info for id, info in self.values.infos.items() if id in self.library.values}
        self.attributes = [id for id, info in self.infos.items() if (info.group, info.role) == ("attribute", "main")]
        self.raises: list[Raise] = []
        self._other_formulas = list(other_formulas)
        self._read: set[tuple[Rows, str]] | None = None
        self._split: set[str] = set()

    def run(self) -> list[Raise]:
        for id, bonus in self.values.bonuses.items():
            if id in self.attributes:
                self.compiler.attempt(partial(self._add_bonus, id, bonus), bonus.at)
        for id, info in self.infos.items():
            text = self.values.raisers.get(id)
            if text and text.lower() not in NO:
                self.compiler.attempt(partial(self._add_raises, id, text), text.at)
            elif info.group == "choice" and not text:
                self.compiler.attempt(partial(self._add_levels, Name(id, at=info.at), False), info.at)
        self._apply()
        return self.raises

    # Finding the raises

    def _add(self, target: str, amount: Expr, raiser: str = "") -> None:
        """A list leaves out blanks, so an entry that says nothing of a value adds nothing to it."""
        amount = Call("[]", (amount,), at=amount.at)
        if self.library.values[target].kind != "list":
            amount = Call("sum", (amount,), at=amount.at)
        source = raiser if raiser and self.library.values[raiser].choice else ""
        follows = not source and not self.library.rolls(amount) and bool(self.library.inputs(amount))
        self.raises.append(Raise(target, amount, source, follows))

    def _add_bonus(self, id: str, text: Text) -> None:
        self._add(id, self.compiler.formula(text))

    def _add_raises(self, raiser: str, text: Text) -> None:
        value, count = Name(raiser, at=text.at), len(self.raises)
        self._add_levels(value, text.lower() in YES)
        if text.lower() in YES:
            self._by_columns(value)
        else:
            self._by_names(value, self.compiler.formula(text))
        if len(self.raises) == count:
            hint = (
                "`yes` takes a number under a value's name from each entry. "
                "A number raises the values that are the entries."
            )
            raise unfinished(f"`{raiser}` raises nothing", text.at, hint)

    def _targets(self, raiser: Name) -> list[str]:
        """Numbers and lists that are neither chosen nor counted up by advances."""
        infos = (info for info in self.infos.values() if info.role in ("main", "item") and info.group != "choice")
        plain = (info.id for info in infos if not info.type.cells(info.id) and info.id not in self.spec.advancement)
        return [id for id in plain if id != raiser.id and self.library.values[id].kind in ("number", "die", "list")]

    def _by_columns(self, value: Name) -> None:
        table = self.library.origin(value)
        if not isinstance(table, Rows):
            return
        targets = self._targets(value)
        for field in [field for field in table.fields.values() if field.role == "result"]:
            if field.id not in self.attributes and self._is_read(table, field.id, value.id):
                continue
            if field.id in targets:
                amount = self.compiler.link(Member(value, field.id, at=value.at))
                if self.library.values[field.id].kind != "list":
                    amount = self._with_dice_rolled(amount, value, field.at)
                if field.id in self.attributes or self._suits(amount, field.id):
                    self._add(field.id, amount, value.id)
                    table.holds_bonuses(field.id)
            elif field.type == "number":
                self._refuse_typo(field.id, value, field.at)

    def _with_dice_rolled(self, amount: Expr, value: Name, at: Position) -> Expr:
        """Elsewhere a cell such as `1d6 * 100` stays as it is written."""
        if not isinstance(amount, Column):
            return amount
        rows, has_dice = [], False
        for row in self.library.tables[amount.table].rows:
            cell = row.cells[amount.column]
            if isinstance(cell, Literal) and isinstance(cell.value, str) and _DICE.fullmatch(cell.value):
                cell, has_dice = self.compiler.formula(text_at(cell.value, cell.at or row.at or at)), True
            rows.append(Row(row.keys, (row.cells[0], cell), row.printed, row.at, row.written_as))
        return self._looked_up(value, f"rolls_{amount.column}", rows) if has_dice else amount

    def _looked_up(self, value: Name, name: str, rows: list[Row]) -> Expr:
        table = Table(f"{value.id}__{name}", tuple(rows), ("entry", name), listed=True, inline=True)
        self.library.tables[table.id] = table
        return Column(table.id, value, 1, at=value.at)

    def _suits(self, amount: Expr, target: str) -> bool:
        """A column of words only describes a number."""
        if not isinstance(amount, Column) or self.library.values[target].kind == "list":
            return True
        column = (row.cells[amount.column] for row in self.library.tables[amount.table].rows)
        return any(not isinstance(cell, Literal) or is_number(cell.value) for cell in column)

    def _is_read(self, table: Rows, column: str, choice: str) -> bool:
        """A formula that names the column, as `HP: 6 + kin.hp` does, has said what it is for."""
        if self._read is None:
            self._read = set(self._columns_read())
        spec = self.spec.choices.get(choice)
        own = (spec.where, spec.needs, spec.repeats, spec.weight, spec.prefer, spec.cost, spec.size) if spec else ()
        words = {make_id(word) for text in own for word in re.findall(r"(?<!character\.)\b\w+", text or "")}
        return column in words or (table.whole, column) in self._read

    def _columns_read(self) -> Iterator[tuple[Rows, str]]:
        variables = self.library.values.values()
        formulas = [
            *(formula for one in variables for formula in (one.rule, one.low, one.high) if formula),
            *(formula for one in variables if one.choice for formula in one.choice.formulas()),
            *(formula for one in self.library.functions.values() for formula in (one.body, *one.conditions)),
            *(formula for deal in self.deals.values() for formula in deal.formulas()),
            *(one.amount for one in self.raises if not one.source),
            *self._other_formulas,
        ]
        for node in (node for formula in formulas for node in walk(formula)):
            columns = node.columns if isinstance(node, FaceColumn) else ()
            for id, column in [(node.table, node.column)] if isinstance(node, Column | Lookup) else columns:
                if isinstance(table := self.library.tables[id], Rows):
                    yield table.whole, table.paths[column].steps[0]

    def _by_names(self, value: Name, amount: Expr) -> None:
        table = self.library.origin(value)
        rows = table.rows if table else ()
        listed = [(row.cells[0].value, row) for row in rows if isinstance(row.cells[0], Literal)]
        for name, row in listed:
            self._refuse_typo(row.written_as or str(name), value, row.at)
        for id in (id for id in self._targets(value) if self.library.values[id].kind != "list"):
            label = self.library.values[id].label
            names = [
                name for name, row in listed if {make_id(str(name)), make_id(row.written_as)} & {id, make_id(label)}
            ]
            if (not table or len(listed) < len(rows)) and (id in self.attributes or self.infos[id].role == "item"):
                names += [id, id.replace("_", " "), label]
            if names:
                others = Call("without", (value, Literal(tuple(names))), at=value.at)
                times = Call("-", (Call("count", (value,)), Call("count", (others,))), at=value.at)
                self._add(id, Call("*", (amount, times), at=value.at), value.id)

    def _refuse_typo(self, name: str, raiser: Name, at: Position | None) -> None:
        """A misspelt attribute would raise nothing, and no character would show why."""
        scores = [id for id in self._targets(raiser) if id in self.attributes or self.infos[id].role == "item"]
        known = {word: id for id in scores for word in (id, make_id(self.library.values[id].label))}
        if make_id(name) in known or make_id(name) in self.values.infos:
            return
        if close := get_close_matches(make_id(name), known, n=1, cutoff=ALIKE):
            hint = f"Did you mean `{known[close[0]]}`? If it is something else, give it a name that is less alike."
            self.compiler.report.error(f"`{name}` in `{raiser.id}` is no value, so it raises nothing", at, hint)

    def _add_levels(self, value: Name, names_count: bool) -> None:
        """`skills: {Sneak: 2}` in an entry. With `names_count`, so is `skills: [Sneak]`, for one level each."""
        table = self.library.origin(value)
        for id, budget in self.budgets.specs.items():
            if not (isinstance(table, Rows) and id in table.fields and f"{id}_left" in self.library.values):
                continue
            given: dict[str, list[Row]] = {}
            for entry in table.rows:
                node = entry.fields.get(id)
                if node and (names_count or isinstance(node, Map)) and not self._is_read(table, id, value.id):
                    for item, level in _levels_in(node, budget).items():
                        row = Row((Key(entry.name),), (entry.cells[0], Literal(level)), (entry.name, ""), entry.at)
                        given.setdefault(item, []).append(row)
            for item, rows in given.items():
                self._add(item, self._looked_up(value, f"gives_{item}", rows), value.id)

    # Putting them into the rules

    def _apply(self) -> None:
        amounts: dict[str, list[Expr]] = {}
        for one in self.raises:
            amounts.setdefault(one.target, []).append(one.amount)
        self._split = {id for id in amounts if self.infos[id].role != "item"}
        for id in self.values.raisers.keys() & self.library.values.keys() if self._split else ():
            self._let_see_bases(id)
        self.budgets.give({id: amounts[id] for id in amounts if id not in self._split})
        for id in filter(self._split.__contains__, amounts):
            self._split_off_base(id, [self._unraised(amount) for amount in amounts[id]])
        dependencies = Dependencies(self.library, self.deals)
        for id in filter(dependencies.is_circular, amounts):
            hint = "Name the score itself there, and not a value that follows from it. Or use `require`."
            self.compiler.report.error(f"`{id}` is raised by something that depends on it", amounts[id][0].at, hint)

    def _let_see_bases(self, id: str) -> None:
        variable = self.library.values[id]
        if variable.choice and isinstance(variable.rule, Call) and variable.rule.name == "draw":
            choice = variable.choice.mapped(self._unraised)
            self.library.values[id] = replace(variable, choice=choice, rule=draw_rule(choice, self.library))
        elif variable.rule:
            self.library.values[id] = replace(variable, rule=self._unraised(variable.rule))

    def _unraised(self, expr: Expr) -> Expr:
        """What decides a new character's raises sees the scores before any, and their modifiers too."""
        match expr:
            case Name() if expr.id in self._split:
                return Name(f"{expr.id}__unraised", at=expr.at)
            case Name() if (info := self.infos.get(expr.id)) and info.role == "aspect":
                rule = self.library.values[expr.id].rule
                return self._unraised(rule) if rule and info.calculated and info.owner in self._split else expr
            case Lookup(args=()) if any(map(self.library.inputs, default := self.library.tables[expr.table].default)):
                return replace(expr, args=tuple(map(self._unraised, default)))
        return mapped(expr, self._unraised)

    def _split_off_base(self, id: str, amounts: list[Expr]) -> None:
        whole, at = self.library.values[id], amounts[0].at
        raised_by = Call("[]" if whole.kind == "list" else "sum", tuple(amounts), at=at)
        base = replace(whole, id=f"{id}__unraised", rule=None if whole.dealt else whole.written)
        if self.infos[id].group == "field":
            base = replace(base, blank_is_zero=whole.kind == "number")
        if whole.dealt and self.deals[SCORES].points:
            # These limits are on what can be bought.
            low, high = (limit and whole.moved(limit, raised_by) for limit in (whole.low, whole.high))
            whole = replace(whole, low=low, high=high)
        rule = within_limits(whole.moved(Name(base.id, at=at), raised_by), whole.low, whole.high)
        self.library.values[base.id] = base
        self.library.values[id] = replace(whole, rule=rule, dealt=False, unraised=base.id, raised_by=raised_by)
        if self.library.rolls(raised_by):
            self.values.refine(id, calculated=False)


def _levels_in(node: Node, budget: BudgetSpec) -> dict[str, int]:
    """By item. A name alone is one level."""
    pairs = node.items() if isinstance(node, Map) else [(word, None) for word in cells.items_of(node)]
    labels = {make_id(item.name): id for id, item in budget.over.items()} | {id: id for id in budget.over}
    levels: dict[str, int] = {}
    for name, typed in pairs:
        if not isinstance(name, Text) or make_id(name) not in labels:
            hint = nearest(str(name), (item.name for item in budget.over.values()), "items")
            raise unfinished(f"the budget `{budget.key}` has no item `{name}`", name.at, hint)
        level = 1 if typed is None else _level_of(typed, budget)
        levels[labels[make_id(name)]] = levels.get(labels[make_id(name)], 0) + level
    return levels


def _level_of(typed: Node, budget: BudgetSpec) -> int:
    level = level_named(typed, budget) if isinstance(typed, Text) else None
    level = read_number(typed) if level is None and isinstance(typed, Text) else level  # type: ignore[assignment]
    if not isinstance(level, int):
        raise fault("this is no number of levels", typed.at, "Give a whole number, or the name of one of the steps.")
    return level
