"""Compiles a choice: its list, how a pre-rolled character draws from it, and how the sheet offers it."""

from dataclasses import replace
from typing import TYPE_CHECKING

from rulepress.diagnostics import fault, nearest
from rulepress.formula.display import display
from rulepress.formula.library import Table, Variable
from rulepress.formula.tree import Call, Expr, Literal, Lookup
from rulepress.formula.values import Value, show
from rulepress.rules.collections.choices import Offer, compendium_named, offer
from rulepress.rules.compile.compiler import unfinished
from rulepress.rules.compile.draws import is_steered, steered_rule, with_weighted_die
from rulepress.rules.compile.tables import table_named
from rulepress.rules.model import NAME
from rulepress.rules.types.checklist import CHECKLIST_SHOWS, ChecklistType
from rulepress.schema.spec import ChoiceSpec
from rulepress.source.yaml import Text

if TYPE_CHECKING:
    from rulepress.rules.compile.declarations import ValueMaker

LONGEST_MENU = 12
LONGEST_MENU_OF_ENTRIES = 500


class ChoiceMaker:
    def __init__(self, maker: "ValueMaker", id: str, spec: ChoiceSpec) -> None:
        self.maker, self.compiler, self.library, self.id, self.spec = maker, maker.compiler, maker.library, id, spec

    def declare(self) -> None:
        self.maker.declare(self.id, self.spec, self._variable, group="choice", lines=self.spec.lines or 1)
        self.maker.declare_effects(self.id, self.spec.raises, self.spec.size)

    def _variable(self) -> Variable:
        id, spec = self.id, self.spec
        drawn = self._offer()
        table = drawn.table if drawn else self._list()
        if spec.cost and not spec.points:
            raise fault("`cost` needs `points`", spec.cost.at, "Say how much there is to spend, as in `points: gold`.")
        entries = self.maker.entry_list(table, spec.collection)
        weighted = with_weighted_die(entries, spec.weight) if spec.weight and spec.from_ is not None else None
        if weighted:
            # The die now says it all.
            table = entries.table = self.library.tables[table.id] = weighted
            spec = spec if spec.is_several else spec.model_copy(update={"weight": None})
        firsts = tuple(row.cells[0] for row in table.rows)
        rule = self.compiler.link(Call(table.id, (), at=spec.key.at))
        given = self._given_entries(table)
        if spec.pick:
            others = tuple(cell for cell in firsts if not (isinstance(cell, Literal) and cell.value in given))
            rule = Call("pick", (self.compiler.formula(spec.pick), Call("[]", others)), at=spec.pick.at)
        if is_steered(spec):
            rule = steered_rule(entries, spec, drawn, given)
        elif drawn and drawn.conditions:
            rule = drawn.rule(self.compiler.formula(spec.pick) if spec.pick else None, without=given)
        if spec.menu and (spec.show in CHECKLIST_SHOWS or (spec.lines or 1) > 1):
            raise fault(f"`{spec.key}` cannot be a menu as well", spec.key.at, "Remove `menu`, or `show` and `lines`.")
        longest = LONGEST_MENU_OF_ENTRIES if drawn else LONGEST_MENU
        words = tuple(dict.fromkeys(table.result_names))
        offered = spec.menu if spec.menu is not None else len(words) <= longest and id != NAME and not spec.lines
        self.maker.refine(id, table=table.id, menu=words if offered else ())
        variable = self._chosen(rule, table, given)
        self.maker.sized(variable, entries, spec.size)
        return variable

    def _offer(self) -> Offer | None:
        id, spec = self.id, self.spec
        if not spec.collection:
            return None
        compendium = compendium_named(self.maker.collections, spec.collection)
        return offer(compendium, id, spec.where, frozenset([NAME, *self.maker.entries]), spec.show == "checklist")

    def _given_entries(self, table: Table) -> tuple[Value, ...]:
        """As the list spells them."""
        spec, given = self.spec, []
        for word in (spec.given_,) if isinstance(spec.given_, Text) else spec.given_ or ():
            row = table.row_giving(str(word))
            if not (row and isinstance(row.cells[0], Literal)):
                names = [row.printed[0] for row in table.rows]
                raise fault(f"`{spec.key}` has no entry `{word}` to give", word.at, nearest(word, names, "entries"))
            given.append(row.cells[0].value)
        return tuple(dict.fromkeys(given))

    def _chosen(self, rule: Expr, table: Table, given: tuple[Value, ...]) -> Variable:
        """A choice that `rule` makes from `table`, with what is given, as the sheet shows it."""
        id, spec = self.id, self.spec
        if given:
            start: Value = given if spec.is_several or isinstance(spec.given_, tuple) else given[0]
            rule = Call("[]", (Literal(start), rule), at=rule.at) if spec.is_several else Literal(start, at=rule.at)
            self.maker.refine(id, given=start)
        variable = self.maker.variable(id, spec.name, rule)
        if is_steered(spec) and not (given or spec.is_several):
            variable = self.maker.variable(id, spec.name, Lookup(table.id, ()))
            variable = replace(variable, rule=rule, written=rule)
        if given or spec.pick or spec.collection or is_steered(spec):
            variable = replace(variable, drawn_from=table.id)
        if spec.show not in CHECKLIST_SHOWS:
            self.maker.shown(id, spec, variable.kind)
            return self.maker.with_room(variable, spec.slots)
        self._tick_off(variable, table, given)
        return variable

    def _tick_off(self, variable: Variable, table: Table, given: tuple[Value, ...]) -> None:
        """Gives each entry a box on the sheet."""
        id, spec = self.id, self.spec
        names = []
        for row in table.rows:
            if not isinstance(row.cells[0], Literal):
                hint = "Give it a plain name, and put the dice or the formula in its `text`."
                raise fault(f"`{row.printed[0]}` is rolled or worked out, so it cannot be ticked", row.at, hint)
            if row.cells[0].value is not None:
                names.append(show(row.cells[0].value))
        ticks = ChecklistType.of(names, given, variable.kind == "list", spec.key)
        picks = (
            display(self.compiler.formula(spec.pick), self.library)
            if spec.pick
            else "0"
            if given or spec.points
            else "1"
        )
        self.maker.refine(id, picks="" if picks == "0" else picks)
        self.maker.refine(id, type=ticks, show=spec.show, menu=(), slots=spec.slots or spec.lines or 0, lines=1)

    def _list(self) -> Table:
        id, spec = self.id, self.spec
        if spec.from_ is not None:
            return self.maker.tables.choices(f"{id}__choices", spec.name, spec.from_)
        if not spec.table:
            raise unfinished(
                f"the choice `{spec.key}` has nothing to choose from", spec.key.at, "Give it `from` or `table`."
            )
        table = table_named(self.compiler, spec.table)
        return table if table.default else self.maker.tables.keys_as_choices(f"{id}__choices", table, spec.table.at)
