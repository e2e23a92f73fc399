"""Compiles a choice: its list, how a pre-rolled character draws from it, and how the sheet offers it."""

from dataclasses import replace
from typing import TYPE_CHECKING

from rulepress.diagnostics import fault, nearest
from rulepress.formula.library import Variable
from rulepress.formula.tree import Call, Expr, Literal, Lookup
from rulepress.formula.values import Value
from rulepress.rules.compile.compiler import unfinished
from rulepress.rules.compile.draws import is_steered, open_rule, steered_rule, with_weighted_die
from rulepress.rules.compile.tables import table_named
from rulepress.rules.compile.ticking import declare_marks, is_ticked, tick_off
from rulepress.rules.model import NAME
from rulepress.rules.rows.formulas import EntryFormula
from rulepress.rules.rows.table import Rows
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
        if self.spec.marks:
            for id, spec in declare_marks(self.maker, self.id, self.spec).items():
                ChoiceMaker(self.maker, id, spec).declare()
                self.maker.refine(id, owner=self.id)
            return
        self.maker.declare(self.id, self.spec, self._variable, group="choice", lines=self.spec.lines or 1)
        self.maker.declare_effects(self.id, self.spec.raises, self.spec.size)

    def _variable(self) -> Variable:
        id, spec = self.id, self.spec
        table, conditions = self._list()
        if spec.cost and not spec.points:
            raise fault("`cost` needs `points`", spec.cost.at, "Say how much there is to spend, as in `points: gold`.")
        weights = table.each(spec.weight, self.maker.ids) if spec.weight and spec.from_ is not None else None
        if weights and (weighted := with_weighted_die(table, weights)):
            # The die now says it all.
            table = weighted
            spec = spec if spec.is_several else spec.model_copy(update={"weight": None})
        firsts = tuple(row.cells[0] for row in table.rows)
        rule = self.compiler.link(Call(table.id, (), at=spec.key.at))
        given = self._given_entries(table)
        if spec.pick:
            others = tuple(cell for cell in firsts if not (isinstance(cell, Literal) and cell.value in given))
            rule = Call("pick", (self.compiler.formula(spec.pick), Call("[]", others)), at=spec.pick.at)
        if is_steered(spec):
            rule = steered_rule(table, spec, conditions, given, self.maker.ids)
        elif not all(isinstance(condition, Literal) for condition in conditions):
            rule = open_rule(table, conditions, self.compiler.formula(spec.pick) if spec.pick else None, given)
        longest = LONGEST_MENU_OF_ENTRIES if spec.collection else LONGEST_MENU
        words = tuple(dict.fromkeys(table.result_names))
        offered = spec.menu if spec.menu is not None else len(words) <= longest and id != NAME and not spec.lines
        self.maker.refine(id, table=table.id, menu=words if offered else ())
        variable = self._chosen(rule, table, given)
        self.maker.sized(variable, table, spec.size)
        return variable

    def _given_entries(self, table: Rows) -> tuple[Value, ...]:
        """As the list spells them."""
        spec, given = self.spec, []
        for word in (spec.given_,) if isinstance(spec.given_, Text) else spec.given_ or ():
            row = table.row_giving(str(word))
            if not (row and isinstance(row.cells[0], Literal)):
                names = [row.printed[0] for row in table.rows]
                raise fault(f"`{spec.key}` has no entry `{word}` to give", word.at, nearest(word, names, "entries"))
            given.append(row.cells[0].value)
        return tuple(dict.fromkeys(given))

    def _chosen(self, rule: Expr, table: Rows, given: tuple[Value, ...]) -> Variable:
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
        if not is_ticked(spec, table):
            self.maker.shown(id, spec, variable.kind)
            return self.maker.with_room(variable, spec.slots)
        tick_off(self.maker, variable, spec, table, given)
        return variable

    def _list(self) -> tuple[Rows, list[Expr]]:
        """The entries to choose from, and what a character must meet to have each."""
        spec, id, source = self.spec, f"{self.id}__choices", self._source()
        if not source.rows:
            hint = "Give it some, or `remove` the choice from the edition that hides them all."
            raise unfinished(f"`{source.id}` has no entries to choose from", source.at, hint)
        table = source if source.is_collection else source.as_list(id)
        formula = EntryFormula(table, spec.where, self.maker.ids) if spec.where else None
        decided = {entry: formula.decided(entry) if formula else True for entry in table.rows}
        if spec.where and all(met is False for met in decided.values()):
            message = f"no entry of `{source.known_as}` meets this condition"
            raise fault(message, spec.where.at, "Check its spelling, or loosen it.")
        if source.is_collection:
            # It has no die whose faces must all be kept.
            decided = {entry: met for entry, met in decided.items() if met is not False}
            table = source.as_list(id, list(decided))
        return table, [Literal(met) if isinstance(met, bool) else met for met in decided.values()]

    def _source(self) -> Rows:
        spec = self.spec
        if spec.from_ is not None:
            return self.maker.tables.choices(f"{self.id}__choices", spec.name, spec.from_, self.id)
        if not (name := spec.table or spec.collection):
            hint = "Give it `from`, `table` or `collection`."
            raise unfinished(f"the choice `{spec.key}` has nothing to choose from", spec.key.at, hint)
        table = table_named(self.compiler, name, "collection" if spec.collection else "table")
        if not table.default and not table.is_keyed_by_words:
            raise fault(f"the table `{table.id}` has no die to choose with", name.at, "Give the table a `roll`.")
        return table
