"""A formula as notation, with values by their labels and fixed parts worked out. prose.py puts it into words."""

from rulepress.formula.dice import reroll_notation
from rulepress.formula.die_sizes import TAKE_A_SIZE, is_size
from rulepress.formula.expansion import MOST_NODES, expanded, fixed_value
from rulepress.formula.library import Library
from rulepress.formula.parser import COMPARISONS, PRECEDENCE
from rulepress.formula.past_the_end import is_added_default
from rulepress.formula.tree import (
    DIGIT_DICE,
    Apply,
    Call,
    Column,
    Dice,
    Expr,
    FaceColumn,
    FacedDice,
    Hand,
    Let,
    Literal,
    Lookup,
    Name,
    Parameter,
    Repeat,
    Successes,
    children,
)
from rulepress.formula.values import Labelled, Value, is_number, read_number, show, typeset

__all__ = ["ATOM", "FormulaWriter", "as_number", "display", "fixed_value"]

_SIGNS = {"-": "−", "*": "×", "/": "÷", "<=": "≤", ">=": "≥", "!=": "≠"}
ATOM = 9


def display(expr: Expr, library: Library, fold: bool = True) -> str:
    """With `fold` off, constants and functions keep their names, as in the rules file."""
    return FormulaWriter(library, fold).prose(expanded(expr, library) if fold else expr)


def as_number(expr: Expr) -> Expr:
    """In arithmetic the size d8 is 8, and would be read as a roll."""
    match expr:
        case Literal(Labelled() as value) if read_number(show(value)) is None:
            return Literal(int(value))
        case Call("if"):
            return Call("if", (expr.args[0], *map(as_number, expr.args[1:])))
    return expr


def _spoken(id: str) -> str:
    """Without what tells it from another of its name."""
    return id.partition("__")[0].replace("_", " ")


class FormulaWriter:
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
            return "…", ATOM
        match expr:
            case Literal():
                return self.literal(expr.value)
            case Parameter():
                return _spoken(expr.id), ATOM
            case Name():
                variable = self.library.values.get(expr.id)
                return (variable.label if variable else expr.id), ATOM
            case Dice():
                return self.dice(expr), ATOM
            case Successes():
                sign, target = _SIGNS.get(expr.comparison, expr.comparison), self.inside(as_number(expr.target), 5)
                is_mixed = isinstance(expr.pool, Call) and expr.pool.name == "pool"
                pool = f"[{self.listed(children(expr.pool))}]" if is_mixed else self.inside(expr.pool, 5)
                return f"count({pool} {sign} {target})", ATOM
            case FacedDice():
                return f"{self.count(expr.count)}d({self.library.tables[expr.table].title})", ATOM
            case Hand():
                deck = self.library.tables[expr.table].title
                deck = deck if expr.drawn == Literal(()) else f"without({deck}, {self.inside(expr.drawn, 0)})"
                return f"pick({self.inside(expr.count, 0)}, {deck})", ATOM
            case FaceColumn():
                return f"{self.inside(expr.target, ATOM)}.{expr.name}", ATOM
            case Repeat():
                return f"{self.inside(expr.times, ATOM)} × {self.library.tables[expr.table].title}", PRECEDENCE["*"]
            case Let():
                lines = (f"{self.write(Parameter(id))[0]} = {self.inside(line, 1)}" for id, line in expr.lines)
                return f"{self.inside(expr.body, 1)}, where {', '.join(lines)}", 0
            case Apply():
                function = self.library.functions[expr.function]
                named = zip(function.parameters, expr.args, strict=True)
                args = tuple(arg if name in function.sizes else as_number(arg) for name, arg in named)
                part = f".{expr.part}" if expr.part else ""
                return f"{_spoken(function.id)}({self.listed(args)}){part}", ATOM
            case Lookup():
                title = self.library.tables[expr.table].title
                row = f"{title} ({self.listed(expr.args)})" if expr.args else title
                return (f"{row} {self.column(expr)}" if expr.column else row), ATOM
            case Column():
                return f"{self.inside(expr.target, ATOM)} {self.column(expr)}", ATOM
            case Call():
                return self.call(expr)
        raise AssertionError(f"not linked: {expr}")

    def column(self, expr: Lookup | Column) -> str:
        return self.library.tables[expr.table].columns[expr.column].replace("_", " ")

    def literal(self, value: Value) -> tuple[str, int]:
        text = typeset(value)
        if isinstance(value, tuple):
            return f"[{text}]", ATOM
        if is_number(value) and "/" in text:
            return text, PRECEDENCE["/"]
        return text, PRECEDENCE["-x"] if is_number(value) and text[0] in "−+" else ATOM

    def count(self, expr: Expr) -> str:
        """Of dice."""
        count = self.inside(as_number(expr), 0)
        return count if count.isdigit() else f"({count})"

    def dice(self, dice: Dice) -> str:
        count, sides = self.count(dice.count), self.inside(as_number(dice.sides), 0)
        if count == "1" and (dice.special in ("%", *DIGIT_DICE) or dice.bare):
            count = ""
        if not sides.isdigit() or sides in DIGIT_DICE:
            sides = f"({sides})"
        explodes, keep = "!" if dice.explodes else "", f"{dice.keep}{dice.kept}" if dice.keep else ""
        suffix = f"{keep}{explodes}" if dice.keeps_first else f"{explodes}{keep}"
        return f"{count}d{dice.special or sides}{reroll_notation(dice)}{suffix}"

    def call(self, call: Call) -> tuple[str, int]:
        match call:
            case Call("default") if is_added_default(call):
                return self.write(call.args[0])
            case Call("if"):
                return "if {} then {} else {}".format(*(self.inside(arg, 1) for arg in call.args)), 0
            case Call("[]"):
                return f"[{self.listed(call.args)}]", ATOM
            case Call("draw"):
                choice = self.library.choice_drawn_by(call)
                names = choice.among or Call("[]", tuple(option.name for option in choice.options))
                return f"pick({self.listed((choice.count, names))})", ATOM
            case Call("text"):
                return "".join(map(self.prose, call.args)), 0
            case Call("roll", (Literal(Labelled() as size),)) if show(size) == f"d{int(size)}":
                return self.dice(Dice(Literal(1), Literal(int(size)), bare=True)), ATOM
        compares = call.name in (*COMPARISONS, "min", "max", "clamp")
        if call.name in TAKE_A_SIZE or (compares and any(is_size(arg, self.library) for arg in call.args)):
            return self.operation(call.name, call.args)
        return self.operation(call.name, tuple(map(as_number, call.args)))

    def operation(self, name: str, args: tuple[Expr, ...]) -> tuple[str, int]:
        rank = PRECEDENCE.get(name, ATOM)
        if name in ("-x", "not"):
            return ("−" if name == "-x" else "not ") + self.inside(args[0], rank), rank
        if rank == ATOM:
            return f"{name}({self.listed(args)})", ATOM
        left = self.inside(args[0], rank + 1 if name in ("^", *COMPARISONS) else rank)
        right = self.inside(args[1], rank if name in ("+", "*") else rank + 1)
        if name == "+" and self.fold and right in ("0", "+0"):
            return left, rank
        if name == "+" and right[:1] in ("−", "+"):
            name, right = right[0], right[1:]
        return f"{left} {_SIGNS.get(name, name)} {right}", rank
