"""Resolves the names in a parsed formula, so that later stages meet no unknown name or wrong call."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from rulepress.diagnostics import Problem, RulepressError, counted, fault, nearest
from rulepress.formula.decks import DECKS, deck
from rulepress.formula.die_sizes import arguments_for, with_sizes
from rulepress.formula.library import OUTCOME, Library, Table
from rulepress.formula.members import as_items, as_keyed, compared, member_of, with_printed_names
from rulepress.formula.operations import MANY, OPERATIONS, POOL_FUNCTIONS, SPECIAL_FORMS
from rulepress.formula.parser import COMPARISONS, parse
from rulepress.formula.past_the_end import with_missing_items
from rulepress.formula.pool_links import face_column, faced_dice, has_dice, listed_as_pool
from rulepress.formula.tree import (
    Apply,
    Call,
    Dice,
    Expr,
    Hand,
    Literal,
    Lookup,
    Member,
    Name,
    Parameter,
    Successes,
    walk,
)
from rulepress.formula.values import Value, is_number, read_number, show

ARGUMENTS = {
    **{name: (fewest, most) for name, (fewest, most, _) in OPERATIONS.items()},
    **{name: (count, count) for name, count in SPECIAL_FORMS.items()},
    **POOL_FUNCTIONS,
}
"""How many each built-in takes, at least and at most."""
BUILT_IN = [name for name in ARGUMENTS if name.isalpha()]
_EXAMPLES = {
    "count": "count(3d6 = 6)",
    "has": "has(3d6, 1)",
    "reroll": "reroll(3d6, [1, 2])",
    "again": "again(5d10, 9)",
    "matches": "matches(pool(d8, 2d6))",
}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


class UnknownName(Problem):
    """A formula names something that these rules do not have."""


class UnknownNameError(RulepressError):
    """Rules without a genre may leave out what raises this."""


@dataclass(frozen=True)
class Linker:
    library: Library
    parameters: Collection[str] = ()
    aliases: Mapping[str, Expr] = field(default_factory=dict)
    require: Callable[[str, str, Expr], None] = lambda kind, id, where: None
    """Called with "value", "function" or "table" and an id before it is looked up, to compile it on demand."""
    cite: Callable[[Name, Member], Expr | None] = lambda name, member: None
    """Resolves `ferrywoman.grit`."""
    declared: Mapping[str, Collection[str]] = field(default_factory=dict)
    """Ids by kind that are not compiled yet, for hints."""

    def link(self, expr: Expr) -> Expr:
        match expr:
            case Name():
                return self._name(expr)
            case Member():
                return self._member(expr)
            case Call():
                return self._call(expr)
            case Dice():
                return self._dice(expr)
        return expr

    def _dice(self, dice: Dice) -> Expr:
        counted_dice = replace(dice, count=self.link(dice.count))
        # In (boost)d(boost), the first is how many dice, and the second the table of their faces.
        if table := self._rows_named(dice.sides, before_values=dice.sides in walk(dice.count)):
            return faced_dice(counted_dice, table)
        return replace(counted_dice, sides=self.link(dice.sides))

    def _rows_named(self, name: Expr, before_values: bool = False) -> Table | None:
        """The table that a bare name means, where a value could stand too."""
        if not isinstance(name, Name):
            return None
        if not before_values:
            # A value that is drawn from the table of its own name cannot mean itself.
            with suppress(RulepressError):
                if name.id in self.parameters or name.id in self.aliases or self._has("value", name.id, name):
                    return None
        is_table = not self._has("function", name.id, name) and self._has("table", name.id, name)
        if not is_table:
            return None
        table = self.library.tables[name.id].as_list()
        if any(map(self.library.inputs, table.default)):
            hint = f"Roll on it with {name.id}(), or give it a plain die."
            raise fault(
                f"the die of `{name.id}` rests on a character, so its rows are no faces or cards", name.at, hint
            )
        return table

    def _has(self, kind: str, id: str, where: Expr) -> bool:
        self.require(kind, id, where)
        if kind == "table" and id in DECKS:
            self.library.tables.setdefault(id, deck(id))
        return id in getattr(self.library, f"{kind}s")

    def _callables(self) -> list[str]:
        declared = [*self.declared.get("function", ()), *self.declared.get("table", ())]
        return [*declared, *self.library.functions, *self.library.named_tables]

    def _name(self, name: Name) -> Expr:
        if name.id in self.parameters:
            return Parameter(name.id, at=name.at)
        if name.id in self.aliases:
            alias = replace(self.aliases[name.id], at=name.at)
            if isinstance(alias, Name):
                self.require("value", alias.id, alias)
            return self._as_counted(name) if alias == name else alias
        if self._has("value", name.id, name):
            return self._as_counted(name)
        if name.id in self._callables():
            if self._has("function", name.id, name) and not self.library.functions[name.id].parameters:
                return Apply(name.id, (), at=name.at)
            hint = f"It is a function or table: write {name.id}(…)."
        elif kept := re.fullmatch(r"([0-9]+)k([0-9]+)", name.id):
            hint = f"To roll {kept[1]} dice and keep {kept[2]}, give their size too: {kept[1]}d10kh{kept[2]}."
        else:
            known = [*self.parameters, *self.aliases, *self.declared.get("value", ()), *self.library.values]
            hint = nearest(name.id, known)
        raise UnknownNameError([UnknownName("error", f"unknown name `{name.id}`", name.at, hint)])

    def _as_counted(self, name: Name) -> Name:
        variable = self.library.values.get(name.id)
        return replace(name, id=variable.counts_as) if variable and variable.counts_as else name

    def _member(self, member: Member) -> Expr:
        if isinstance(member.target, Name) and (cited := self.cite(member.target, member)):
            return cited
        if cell := self._in_rows(member):
            return cell
        is_value = isinstance(member.target, Name) and member.target.id in self.declared.get("value", ())
        if not is_value and (rows := self._rows_named(member.target)):
            table = rows.holder()
            column = table.column(member.name, member.at)
            return Call("[]", tuple(row.cells[column] for row in table.rows), at=member.at)
        target = self.link(member.target)
        if isinstance(target, Apply) and not target.part:
            function = self.library.functions[target.function]
            if member.name in function.parts:
                return replace(target, part=member.name)
            if (
                function.outcomes
                and member.name != "description"
                and (function.conditions or not self.library.origin(target))
            ):
                hint = nearest(member.name, function.parts, "parts")
                raise fault(f"the roll `{function.id}` has no `{member.name}`", member.at, hint)
        return face_column(target, member, self.library) or member_of(target, member, self.library)

    def _in_rows(self, member: Member) -> Expr | None:
        """A column, attacks.weight, or a cell of a named row, skills.climb.bonus."""
        root, path = member.target, member.name
        if isinstance(root, Member):
            path = f"{root.name}.{member.name}"
            root = root.target
        if not isinstance(root, Name) or root.id in self.parameters or root.id in self.aliases:
            return None
        members = self.library.values[root.id].members if self._has("value", root.id, root) else {}
        if path in members:
            return self._name(Name(members[path], at=member.at))
        if members and path.partition(".")[0] not in members:
            raise fault(f"`{root.id}` has no column `{path}`", member.at, nearest(path, members, "columns"))
        return None

    def _call(self, call: Call) -> Expr:
        name = call.name
        if self._has("function", name, call):
            function = self.library.functions[name]
            args = self._arguments(call, len(function.parameters), len(function.parameters))
            return Apply(name, arguments_for(function, args), at=call.at)
        if row_function := self.library.row_functions.get(name):
            args = self._arguments(call, len(row_function.parameters), len(row_function.parameters))
            function = row_function.compile_for(args)
            return Apply(function.id, arguments_for(function, args), at=call.at)
        if self._has("table", name, call):
            return self._lookup(call)
        match call:
            case Call("roll", (Name() as table,)) if self._has("table", table.id, table):
                return self._lookup(Call(table.id, (), at=table.at))
            case Call("count", (Call(comparison, (pool, target)),)) if comparison in COMPARISONS:
                return self._successes(pool, comparison, target, call)
            case Call("min" | "max" | "sum", (Call("[]", args),)) if args:
                call = replace(call, args=args)
            case Call("highest" | "lowest", (pool,)):
                call = replace(call, args=(pool, Literal(1)))
            case Call("pick", (count, Call("without", (rows, drawn)))) if table_rows := self._rows_named(rows):
                return Hand(self.link(count), table_rows.id, self._drawn(drawn, table_rows), at=call.at)
            case Call("pick", (count, rows)) if table_rows := self._rows_named(rows):
                return Hand(self.link(count), table_rows.id, Literal(()), at=call.at)
        if name in ARGUMENTS:
            return self._built_in(replace(call, args=self._arguments(call, *ARGUMENTS[name])))
        hint = nearest(name, [*self._callables(), *BUILT_IN], "functions")
        raise UnknownNameError([UnknownName("error", f"unknown function or table `{name}`", call.at, hint)])

    def _built_in(self, call: Call) -> Expr:
        name, args, library = call.name, call.args, self.library
        # One who looks for "Rope, 50 feet" means the whole of a cell.
        seeks_comma = any("," in str(arg.value) for arg in args[1:] if isinstance(arg, Literal))
        if name in ("has", "count") and not seeks_comma:
            args = (as_items(args[0], library), *args[1:])
        if name in POOL_FUNCTIONS:
            args = (listed_as_pool(args[0], library), *args[1:])
        if name == "without":
            args = tuple(as_items(arg, library) for arg in args)
        if name in ("=", "!="):
            args = self._outcome_for(*args), self._outcome_for(*reversed(args))
        if name in ("has", "without", "=", "!="):
            return with_missing_items(compared(replace(call, args=args), library), library)
        return with_missing_items(with_sizes(replace(call, args=args), library), library)

    def _outcome_for(self, expr: Expr, other: Expr) -> Expr:
        """A roll that is compared with a word stands for its outcome."""
        is_word = isinstance(other, Literal) and isinstance(other.value, str) and read_number(other.value) is None
        if is_word and isinstance(expr, Apply) and not expr.part and not self.library.origin(expr):
            return replace(expr, part=OUTCOME) if self.library.functions[expr.function].outcomes else expr
        return expr

    def _drawn(self, drawn: Expr, table: Table) -> Expr:
        return with_printed_names(self.link(drawn), table)

    def _lookup(self, call: Call) -> Expr:
        table = self.library.tables[call.name]
        if not call.args and not table.default:
            raise fault(f"the table `{table.id}` has no die", call.at, "Give the call a key, or the table a `roll`.")
        args = self._arguments(call, table.key_count, table.key_count) if call.args else ()
        return Lookup(table.id, as_keyed(args, table) if args else (), at=call.at)

    def _successes(self, pool: Expr, comparison: str, target: Expr, call: Call) -> Expr:
        pool, target = as_items(self.link(pool), self.library), self.link(target)
        if self._is_one_number(pool) and has_dice(target, self.library):
            pool, comparison, target = target, _MIRRORED.get(comparison, comparison), pool
        pool = listed_as_pool(pool, self.library)
        return Successes(pool, comparison, with_printed_names(target, self.library.origin(pool)), at=call.at)

    def _is_one_number(self, expr: Expr) -> bool:
        variable = self.library.values.get(expr.id) if isinstance(expr, Name) else None
        if variable:
            return variable.kind == "number" and not has_dice(expr, self.library)
        return isinstance(expr, Literal)

    def _arguments(self, call: Call, fewest: int, most: int) -> tuple[Expr, ...]:
        if not fewest <= len(call.args) <= most:
            wanted = f"{fewest} or more values" if most == MANY else counted(fewest, "value")
            message = f"`{call.name}` takes {wanted}, but is given {len(call.args)}"
            own = self.library.functions.get(call.name) or self.library.row_functions.get(call.name)
            example = f"{call.name}({', '.join(own.parameters)})" if own else _EXAMPLES.get(call.name)
            raise fault(
                message, call.at, f"Write it as in {example}." if example else "Separate the values with commas."
            )
        return tuple(self.link(arg) for arg in call.args)


def dice_from(value: Value, call: Call) -> Expr:
    """The dice that roll(…) is given as a size or as text."""
    if is_number(value):
        return Dice(Literal(1), Literal(value), at=call.at)
    library = Library()
    try:
        dice: Expr | None = Linker(library).link(parse(show(value), call.at))
    except RulepressError:
        dice = None
    if dice is None or library.tables:
        raise fault(f"`{show(value)}` is not dice", call.at, "roll(…) takes a table, a die size or text like 2d6.")
    return dice


def bound(names: Iterable[str]) -> dict[str, Expr]:
    """Aliases under which a formula may use names that the caller will supply."""
    return {name: Name(name) for name in names}
