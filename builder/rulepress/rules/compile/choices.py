"""Compiles a choice: its list, how entries are taken from it, and how the sheet offers it."""

from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from rulepress.diagnostics import RulepressError, fault, nearest
from rulepress.formula.choices import Choice
from rulepress.formula.library import Variable
from rulepress.formula.tree import Call, Expr, Literal, Lookup
from rulepress.formula.values import Value
from rulepress.rules.compile.compiler import unfinished
from rulepress.rules.compile.draws import DrawMaker, all_that_are_open, draw_rule, with_weighted_die
from rulepress.rules.compile.sizes import sizes_of
from rulepress.rules.compile.tables import table_named
from rulepress.rules.compile.ticking import declare_marks, is_ticked, tick_off
from rulepress.rules.model import NAME
from rulepress.rules.rows.formulas import EntryFormula
from rulepress.rules.rows.table import Rows
from rulepress.schema.spec import ChoiceSpec
from rulepress.source.yaml import Text, text_at

if TYPE_CHECKING:
    from rulepress.rules.compile.declarations import ValueMaker

LONGEST_MENU = 12
LONGEST_MENU_OF_ENTRIES = 500
USUAL_LINES_FOR_ALL = 12
ALL = "all"
"""As a `pick`, every entry that is open."""


class ChoiceMaker:
    def __init__(self, maker: "ValueMaker", id: str, spec: ChoiceSpec) -> None:
        self.maker, self.compiler, self.library, self.id, self.spec = maker, maker.compiler, maker.library, id, spec
        self.several = spec.is_several or isinstance(spec.given_, tuple)
        if id in maker.gained and not spec.is_several:
            # A choice that advances pick for starts empty, unless it has a `pick` of its own.
            self.spec = spec.with_keys(pick=text_at("0", spec.key.at))
            self.several = bool(spec.given_) or not maker.gained[id]

    def declare(self) -> None:
        if self.spec.marks:
            for id, spec in declare_marks(self.maker, self.id, self.spec).items():
                ChoiceMaker(self.maker, id, spec).declare()
                self.maker.refine(id, owner=self.id)
            return
        starts_empty = self.id in self.maker.gained and self.spec.pick == "0"
        make = self._empty_at_first if starts_empty else self._variable
        self.maker.declare(self.id, self.spec, make, group="choice", lines=self.spec.lines or 1)
        self.maker.declare_effects(self.id, self.spec.raises, self.spec.size)

    def _outline(self) -> Variable:
        """Enough for formulas to name the choice."""
        source, kind = self._source, "list" if self.several else "text"
        if source and not source.is_collection and not self._among:
            source = source.as_list(f"{self.id}__choices")
        return Variable(id=self.id, label=self.spec.name, kind=kind, drawn_from=source.id if source else "")

    def _empty_at_first(self) -> Variable:
        """Its options are compiled last, as they may read values that follow from the choice itself."""

        def compile_options() -> None:
            self.library.values[self.id] = self._variable()

        self.compiler.declare("deal", f"{self.id} options", self.spec.key, compile_options)
        outline = self._outline()
        if self._source:
            self.maker.sized(outline, self._source, self.spec.size)
        return outline

    def _variable(self) -> Variable:
        is_outlined = self.id in self.library.values
        self.library.values.setdefault(self.id, self._outline())
        try:
            return self._listed(self._source) if self._source else self._unlisted()
        except RulepressError:
            if not is_outlined:
                del self.library.values[self.id]
            raise

    def _unlisted(self) -> Variable:
        """From a value whose items are only names."""
        spec = self.spec
        if unfit := next((key for key in ("given_", "size", "menu", "show") if getattr(spec, key)), None):
            hint = "Give that value `items`, which names the table or collection that they are found in."
            raise fault(
                f"`{spec.from_}` has only names, so `{spec.key}` can have no `{unfit.strip('_')}`", spec.key.at, hint
            )
        maker = DrawMaker(self.compiler, spec, None, self.maker.ids)
        variable = self._drawn(maker.choice(self._bare(()), maker.each(spec.where, True), {}))
        self.maker.shown(self.id, spec, variable.kind)
        return self.maker.with_room(variable, spec.slots)

    def _listed(self, source: Rows) -> Variable:
        id, spec = self.id, self.spec
        table, conditions = self._list(source)
        weights = table.each(spec.weight, self.maker.ids) if spec.weight and spec.from_ and not self._among else None
        if weights and (weighted := with_weighted_die(table, weights)):
            # The die now says it all.
            table = weighted
            spec = spec if spec.is_several else spec.with_keys(weight=None)
        given = self._given_entries(table)
        if given:
            self.maker.refine(id, given=given if self.several else given[0])
        if spec.pick == ALL and ALL not in self.compiler.declared["value"]:
            variable = self._all_of(table, conditions, given)
            lines = spec.slots or (None if is_ticked(spec, table) else min(len(table.rows), USUAL_LINES_FOR_ALL))
            spec = spec.with_keys(pick=text_at("0", spec.key.at), slots=lines)
        else:
            variable = self._chosen(spec, table, conditions, given)
        variable = replace(variable, drawn_from=table.id)
        longest = LONGEST_MENU_OF_ENTRIES if table.is_collection else LONGEST_MENU
        words = tuple(dict.fromkeys(table.result_names))
        offered = spec.menu if spec.menu is not None else len(words) <= longest and id != NAME and not spec.lines
        self.maker.refine(id, table=table.id, menu=words if offered and not self.maker.infos[id].calculated else ())
        if is_ticked(spec, table):
            tick_off(self.maker, variable, spec, table, given)
        else:
            self.maker.shown(id, spec, variable.kind)
            self.maker.with_room(variable, spec.slots)
        self.maker.sized(variable, table, spec.size)
        return variable

    def _all_of(self, table: Rows, conditions: list[Expr], given: tuple[Value, ...]) -> Variable:
        """Nothing is left to choose, so a sheet can work it out."""
        spec = self.spec
        keys = (spec.weight, spec.prefer, spec.points, spec.cost, spec.needs, spec.repeats)
        if unfit := next(filter(None, keys), None):
            raise fault(f"`pick: {ALL}` leaves nothing for `{unfit.under}` to do", unfit.at, "Remove one of them.")
        if spec.menu:
            raise fault(f"`pick: {ALL}` leaves nothing to choose from a menu", spec.key.at, "Remove `menu`.")
        rule = all_that_are_open(table, conditions, given)
        if self._among:
            rule = Call("without", (rule, Call("without", (rule, Call("[]", (self._among,))))), at=rule.at)
        if spec.without:
            rule = Call("without", (rule, Call("[]", (self.compiler.formula(spec.without),))), at=rule.at)
        self.maker.refine(self.id, calculated=not self.library.rolls(rule) and not is_ticked(spec, table))
        return self.maker.variable(self.id, spec.name, rule)

    def _bare(self, given: tuple[Value, ...]) -> Choice:
        keys = {"several": self.several, "given": given, "among": self._among, "at": self.spec.key.at}
        return Choice(id=self.id, options=(), method="weighted", **keys)  # type: ignore[arg-type]

    def _chosen(self, spec: ChoiceSpec, table: Rows, conditions: list[Expr], given: tuple[Value, ...]) -> Variable:
        is_on_lines = not is_ticked(spec, table)
        if spec.is_repeating and not (is_on_lines and self.several):
            hint = "Remove `show`, as a box is ticked only once." if self.several else "Give it `pick` or `points`."
            raise fault(f"no entry of `{spec.key}` can be taken twice", (spec.repeats or spec.key).at, hint)
        offered = {word for row in table.rows for word in (row.name.lower(), row.written_as.lower())}
        bare = replace(
            self._bare(given),
            slots=spec.slots if spec.points and not spec.pick and is_on_lines else None,
            is_rolled=self._is_rolled(),
            shut_out=frozenset(row.name.lower() for row in table.whole.rows) - offered,
        )
        sizes = sizes_of(table, spec.size, self.maker.ids) if spec.size and self.several else {}
        choice = DrawMaker(self.compiler, spec, table, self.maker.ids).choice(bare, conditions, sizes)
        if given and not spec.is_several:
            choice = replace(choice, count=Literal(0))
        if choice.count == Literal(0):
            rule: Expr = Literal(choice.value_of(given), at=spec.key.at)
            return replace(self.maker.variable(self.id, spec.name, rule), choice=choice)
        rolled = self.maker.variable(self.id, spec.name, self.compiler.link(Lookup(table.id, (), at=spec.key.at)))
        if choice.method == "roll":
            return replace(rolled, choice=choice)
        return self._drawn(choice, None if self.several else rolled)

    def _is_rolled(self) -> bool:
        """On a table's die, unless another key tells of choosing."""
        spec = self.spec
        is_offered = spec.menu or spec.show or spec.prefer or spec.points or spec.pick not in (None, "0")
        return bool(spec.table and self._source and self._source.default) and not is_offered and self.id != NAME

    def _drawn(self, choice: Choice, like: Variable | None = None) -> Variable:
        rule = draw_rule(choice, self.library)
        if choice.count == Literal(0):
            rule = Literal(choice.value_of(choice.given), at=choice.at)
        variable = replace(like or self.library.values[self.id], rule=rule, written=rule, choice=choice)
        # Its lines on the sheet are counted by trying the rule.
        self.library.values[self.id] = variable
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

    def _list(self, source: Rows) -> tuple[Rows, list[Expr]]:
        """The entries to choose from, and what a character must meet to have each."""
        spec, id = self.spec, f"{self.id}__choices"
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
            table = source.whole.as_list(id, list(decided))
        return table, [Literal(met) if isinstance(met, bool) else met for met in decided.values()]

    @cached_property
    def _among(self) -> Expr | None:
        """The value that `from` names, if it is no list of the choice's own."""
        if not isinstance(text := self.spec.from_, Text):
            return None
        hint = " A list of its own is written [one, two], or each on a line of its own after `- `."
        try:
            among = self.compiler.formula(text)
        except RulepressError as error:
            own = (
                replace(one, hint=one.hint + hint) if one.at and one.at.line == text.at.line else one
                for one in error.problems
            )
            raise type(error)(own) from None
        if not self.library.inputs(among) and self.compiler.kinds.of(among) != "list":
            raise fault("a choice needs a list", text.at, hint.strip())
        return among

    @cached_property
    def _source(self) -> Rows | None:
        spec = self.spec
        if self._among:
            origin = self.library.origin(self._among)
            return origin if isinstance(origin, Rows) else None
        if spec.from_ is not None:
            return self.maker.tables.choices(f"{self.id}__choices", spec.name, spec.from_, self.id)
        if not (name := spec.table or spec.collection):
            hint = "Give it `from`, `table` or `collection`."
            raise unfinished(f"the choice `{spec.key}` has nothing to choose from", spec.key.at, hint)
        table = table_named(self.compiler, name, "collection" if spec.collection else "table")
        if not table.default and not table.is_keyed_by_words:
            raise fault(f"the table `{table.id}` has no die to choose with", name.at, "Give the table a `roll`.")
        return table
