"""A formula as a reader should see it: dice as notation, values by their labels, and fixed parts worked out."""

from rulepress.formula.die_sizes import TAKE_A_SIZE, is_size
from rulepress.formula.expansion import MOST_NODES, expanded, fixed_value
from rulepress.formula.library import Library
from rulepress.formula.parser import COMPARISONS, PRECEDENCE
from rulepress.formula.tree import (
    DIGIT_DICE,
    Apply,
    Call,
    Column,
    Dice,
    Expr,
    Literal,
    Lookup,
    Name,
    Parameter,
    Successes,
)
from rulepress.formula.values import Labelled, Value, is_number, read_number, show, typeset

__all__ = ["display", "fixed_value"]

_SIGNS = {"-": "−", "*": "×", "/": "÷", "<=": "≤", ">=": "≥", "!=": "≠"}
_ATOM = 9


def display(expr: Expr, library: Library, fold: bool = True) -> str:
    """With `fold` off, constants and functions keep their names, as in the rules file."""
    return _FormulaWriter(library, fold).prose(expanded(expr, library) if fold else expr)


def _as_number(expr: Expr) -> Expr:
    """In arithmetic the size d8 is 8, and would be read as a roll."""
    match expr:
        case Literal(Labelled() as value) if read_number(show(value)) is None:
            return Literal(int(value))
        case Call("if"):
            return Call("if", (expr.args[0], *map(_as_number, expr.args[1:])))
    return expr


def _rerolls(dice: Dice) -> str:
    letters, faces = "ro" if dice.rerolls_once else "r", sorted(dice.rerolled)
    run = [face for index, face in enumerate(faces) if face == index - 1]
    lowest = f"{letters}≤{run[-1]}" if run and run[-1] >= 0 else f"{letters}<0" if run else ""
    return lowest + "".join(f"{letters}{face}" for face in faces[len(run) :])


class _FormulaWriter:
    def __init__(self, library: Library, fold: bool) -> None:
        self.library, self.fold, self.budget = library, fold, MOST_NODES

    def prose(self, expr: Expr) -> str:
        """A list that stands alone needs no brackets."""
        match expr:
            case Call("[]"):
                return ", ".join(map(self.prose, expr.args))
            case Literal():
                return typeset(expr.value)
        return self.inside(expr, 0)

    def inside(self, expr: Expr, floor: int) -> str:
        text, rank = self.write(expr)
        return f"({text})" if rank < floor else text

    def listed(self, exprs: tuple[Expr, ...]) -> str:
        return ", ".join(self.inside(expr, 0) for expr in exprs)

    def write(self, expr: Expr) -> tuple[str, int]:
        """The text, and how tightly it binds."""
        self.budget -= 1
        if self.budget < 0:
            return "…", _ATOM
        match expr:
            case Literal():
                return self.literal(expr.value)
            case Parameter():
                return expr.id.replace("_", " "), _ATOM
            case Name():
                variable = self.library.values.get(expr.id)
                return (variable.label if variable else expr.id), _ATOM
            case Dice():
                return self.dice(expr), _ATOM
            case Successes():
                pool = self.listed(expr.pool) if len(expr.pool) == 1 else f"[{self.listed(expr.pool)}]"
                sign, target = _SIGNS.get(expr.comparison, expr.comparison), self.inside(_as_number(expr.target), 5)
                return f"count({pool} {sign} {target})", _ATOM
            case Apply():
                function = self.library.functions[expr.function]
                named = zip(function.parameters, expr.args, strict=True)
                args = tuple(arg if name in function.sizes else _as_number(arg) for name, arg in named)
                return f"{function.id.replace('_', ' ')}({self.listed(args)})", _ATOM
            case Lookup():
                title = self.library.tables[expr.table].title
                row = f"{title} ({self.listed(expr.args)})" if expr.args else title
                return (f"{row} {self.column(expr)}" if expr.column else row), _ATOM
            case Column():
                return f"{self.inside(expr.target, _ATOM)} {self.column(expr)}", _ATOM
            case Call():
                return self.call(expr)
        raise AssertionError(f"not linked: {expr}")

    def column(self, expr: Lookup | Column) -> str:
        return self.library.tables[expr.table].columns[expr.column].replace("_", " ")

    def literal(self, value: Value) -> tuple[str, int]:
        text = typeset(value)
        if isinstance(value, tuple):
            return f"[{text}]", _ATOM
        if is_number(value) and "/" in text:
            return text, PRECEDENCE["/"]
        return text, PRECEDENCE["-x"] if is_number(value) and text[0] in "−+" else _ATOM

    def dice(self, dice: Dice) -> str:
        count, sides = (self.inside(_as_number(part), 0) for part in (dice.count, dice.sides))
        if count == "1" and (dice.special in ("%", *DIGIT_DICE) or dice.bare):
            count = ""
        elif not count.isdigit():
            count = f"({count})"
        if not sides.isdigit() or sides in DIGIT_DICE:
            sides = f"({sides})"
        explodes, keep = "!" if dice.explodes else "", f"{dice.keep}{dice.kept}" if dice.keep else ""
        suffix = f"{keep}{explodes}" if dice.keeps_first else f"{explodes}{keep}"
        return f"{count}d{dice.special or sides}{_rerolls(dice)}{suffix}"

    def call(self, call: Call) -> tuple[str, int]:
        match call:
            case Call("if"):
                return "if {} then {} else {}".format(*(self.inside(arg, 1) for arg in call.args)), 0
            case Call("[]"):
                return f"[{self.listed(call.args)}]", _ATOM
            case Call("draw"):
                choice = self.library.choice_drawn_by(call)
                names = choice.among or Call("[]", tuple(option.name for option in choice.options))
                return f"pick({self.listed((choice.count, names))})", _ATOM
            case Call("text"):
                return "".join(map(self.prose, call.args)), 0
            case Call("roll", (Literal(Labelled() as size),)) if show(size) == f"d{int(size)}":
                return self.dice(Dice(Literal(1), Literal(int(size)), bare=True)), _ATOM
        compares = call.name in (*COMPARISONS, "min", "max", "clamp")
        if call.name in TAKE_A_SIZE or (compares and any(is_size(arg, self.library) for arg in call.args)):
            return self.operation(call.name, call.args)
        return self.operation(call.name, tuple(map(_as_number, call.args)))

    def operation(self, name: str, args: tuple[Expr, ...]) -> tuple[str, int]:
        rank = PRECEDENCE.get(name, _ATOM)
        if name in ("-x", "not"):
            return ("−" if name == "-x" else "not ") + self.inside(args[0], rank), rank
        if rank == _ATOM:
            return f"{name}({self.listed(args)})", _ATOM
        left = self.inside(args[0], rank + 1 if name in ("^", *COMPARISONS) else rank)
        right = self.inside(args[1], rank if name in ("+", "*") else rank + 1)
        if name == "+" and self.fold and right in ("0", "+0"):
            return left, rank
        if name == "+" and right[:1] in ("−", "+"):
            name, right = right[0], right[1:]
        return f"{left} {_SIGNS.get(name, name)} {right}", rank
