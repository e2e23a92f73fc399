"""Resolves the names in a parsed formula, so that later stages meet no unknown name or wrong call."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace

from rulepress.diagnostics import Problem, RulepressError, counted, fault, nearest
from rulepress.formula.die_sizes import arguments_for, with_sizes
from rulepress.formula.library import Library
from rulepress.formula.members import as_items, as_keyed, compared, member_of
from rulepress.formula.operations import MANY, OPERATIONS, SPECIAL_FORMS
from rulepress.formula.parser import COMPARISONS
from rulepress.formula.tree import Apply, Call, Dice, Expr, Literal, Lookup, Member, Name, Parameter, Successes

BUILT_IN = [name for name in (*OPERATIONS, *SPECIAL_FORMS) if name.isalpha()]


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

    def _dice(self, dice: Dice) -> Dice:
        return replace(dice, count=self.link(dice.count), sides=self.link(dice.sides))

    def _has(self, kind: str, id: str, where: Expr) -> bool:
        self.require(kind, id, where)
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
        target = self.link(member.target)
        return member_of(target, member, self.library)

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
        if self._has("table", name, call):
            return self._lookup(call)
        match call:
            case Call("roll", (Name() as table,)) if self._has("table", table.id, table):
                return self._lookup(Call(table.id, (), at=table.at))
            case Call("count", (Call(comparison, (pool, target)),)) if comparison in COMPARISONS:
                return self._successes(pool, comparison, target, call)
            case Call("min" | "max" | "sum", (Call("[]", args),)) if args:
                call = replace(call, args=args)
        if name in SPECIAL_FORMS or name in OPERATIONS:
            fewest, most = (SPECIAL_FORMS[name], SPECIAL_FORMS[name]) if name in SPECIAL_FORMS else OPERATIONS[name][:2]
            args = self._arguments(call, fewest, most)
            # One who looks for "Rope, 50 feet" means the whole of a cell.
            if name in ("has", "count") and not any(
                "," in str(arg.value) for arg in args[1:] if isinstance(arg, Literal)
            ):
                args = (as_items(args[0], self.library), *args[1:])
            if name == "without":
                args = tuple(as_items(arg, self.library) for arg in args)
            if name in ("has", "without", "=", "!="):
                return compared(replace(call, args=args), self.library)
            return with_sizes(replace(call, args=args), self.library)
        hint = nearest(name, [*self._callables(), *BUILT_IN], "functions")
        raise UnknownNameError([UnknownName("error", f"unknown function or table `{name}`", call.at, hint)])

    def _lookup(self, call: Call) -> Expr:
        table = self.library.tables[call.name]
        if not call.args and not table.default:
            raise fault(f"the table `{table.id}` has no die", call.at, "Give the call a key, or the table a `roll`.")
        args = self._arguments(call, table.key_count, table.key_count) if call.args else ()
        return Lookup(table.id, as_keyed(args, table) if args else (), at=call.at)

    def _successes(self, pool: Expr, comparison: str, target: Expr, call: Call) -> Expr:
        groups = pool.args if isinstance(pool, Call) and pool.name == "[]" else (pool,)
        dice = tuple(self._dice(group) for group in groups if isinstance(group, Dice) and not group.keep)
        if len(dice) < len(groups):
            hint = "Write count(5d6 >= 5) or count([d10, 2d8] >= 6)."
            raise fault("successes are counted in plain dice", call.at, hint)
        return Successes(dice, comparison, self.link(target), at=call.at)

    def _arguments(self, call: Call, fewest: int, most: int) -> tuple[Expr, ...]:
        if not fewest <= len(call.args) <= most:
            wanted = f"{fewest} or more values" if most == MANY else counted(fewest, "value")
            message = f"`{call.name}` takes {wanted}, but is given {len(call.args)}"
            raise fault(message, call.at, "Separate the values with commas.")
        return tuple(self.link(arg) for arg in call.args)


def bound(names: Iterable[str]) -> dict[str, Expr]:
    """Aliases under which a formula may use names that the caller will supply."""
    return {name: Name(name) for name in names}
