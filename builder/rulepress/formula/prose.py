"""A formula in the words of a book: "Grit ÷ 2, rounded down", "the highest die of 3d6".

The words are labels. In them `#1` stands for the first part, and what is in [ ] goes if a part inside it is empty.
"""

import re
from collections.abc import Collection, Sequence

from rulepress.formula.display import ATOM, FormulaWriter, as_number, display
from rulepress.formula.expansion import expanded, with_arguments
from rulepress.formula.library import OUTCOME, ROLL, Library
from rulepress.formula.parser import COMPARISONS, PRECEDENCE
from rulepress.formula.pool_links import has_dice, sources
from rulepress.formula.tree import (
    Apply,
    Call,
    Dice,
    Expr,
    FaceColumn,
    FacedDice,
    Hand,
    Let,
    Literal,
    Lookup,
    Parameter,
    Successes,
    substituted,
    walk,
)
from rulepress.formula.values import is_number, joined_text, show

_MARK = re.compile(r"#([1-9])")
_CLAUSE = 0
"""Binds like "x, rounded down", which is put in brackets inside anything else."""
_PHRASE = PRECEDENCE["="]
"""Binds like "the highest die of 3d6", which is put in brackets inside arithmetic."""
_CLAUSES = {"floor": 1, "ceil": 1, "round": 1, "clamp": 3, "reroll": 2, "cancel": 2}
_PHRASES = {"mod": 2, "highest": 2, "lowest": 2, "matches": 1, "matched": 1, "straight": 1, "without": 2, "sum": 1}
_PHRASES |= {"has": 2, "count": 1}


def in_words(expr: Expr, library: Library) -> str:
    if not library.words:
        return display(expr, library)
    folded = expanded(expr, library, keeps_texts=True)
    is_roll = isinstance(expr, Apply) and not expr.part and library.functions[expr.function].is_roll
    return (is_roll and _as_instruction(folded, expr, library)) or _ProseWriter(library).prose(folded)


def _as_instruction(folded: Expr, call: Expr, library: Library) -> str:
    """A roll is read after the word "roll", so its dice come first. Empty if they do already."""
    writer = _ProseWriter(library)
    match folded:
        case Successes() if _is_only_dice(folded.pool):
            return writer.say(
                "and_count", writer.inside(folded.pool, 0), writer.amount(folded.comparison, folded.target)
            )
        case Call("max" | "min", (pool,)) if _is_only_dice(pool):
            return writer.say("and_take", writer.inside(pool, 0), writer.say(f"{folded.name}_die"))
        case Let(((id, dice),), body) if _is_only_dice(dice):
            rest = _ProseWriter(library, unsaid=[Parameter(id)]).inside(body, 1)
            if writer.let_name(id) not in rest:
                return writer.say("and_take", writer.inside(dice, 0), rest)
    # Where outcomes say how the dice are read, it is enough to name them.
    reads_dice = any(isinstance(node, Let | Successes) for node in walk(folded))
    if reads_dice and isinstance(call, Apply) and library.functions[call.function].conditions:
        return writer.dice_of(call)
    return ""


def _is_only_dice(expr: Expr) -> bool:
    if isinstance(expr, Call) and expr.name in ("pool", "reroll", "again"):
        return all(map(_is_only_dice, expr.args if expr.name == "pool" else expr.args[:1]))
    return isinstance(expr, Dice | FacedDice)


def condition_in_words(condition: Expr, library: Library, lines: Sequence[tuple[str, Expr]]) -> str:
    """For a table of outcomes. If only one of the roll's `let` lines has dice, that goes without saying."""
    rolled = [id for id, line in lines if _calls_for_dice(line, library) or has_dice(line, library)]
    unsaid: list[Expr] = [Parameter(id) for id in rolled if len(rolled) == 1]
    # "No die shows 6" says more than "Roll is 0".
    total = dict(lines).get(ROLL)
    if isinstance(total, Successes) and rolled in ([ROLL], [getattr(total.pool, "id", "")]):
        condition, unsaid = substituted(condition, {Parameter(ROLL): total}), [expanded(total.pool, library)]
    writer = _ProseWriter(library, unsaid)
    folded = expanded(condition, library, keeps_texts=True)
    text = writer.say("otherwise") if folded == Literal(True) else writer.prose(folded)
    return text if re.match(r"d[0-9(%F]", text) else text[:1].upper() + text[1:]


def said(library: Library, label: str, *parts: str) -> str:
    def part(mark: re.Match[str]) -> str:
        return parts[int(mark[1]) - 1] if int(mark[1]) <= len(parts) else ""

    def optional(bracket: re.Match[str]) -> str:
        return bracket[1] if all(map(part, _MARK.finditer(bracket[1]))) else ""

    return _MARK.sub(part, re.sub(r"\[([^][]*)\]", optional, library.words[f"formula_{label}"]))


def as_title(expr: Expr, library: Library) -> str:
    """For a table of odds. Rolls go by their labels, with their values, but for the Parameters that vary."""
    return _TitleWriter(library, fold=False).prose(expr)


class _TitleWriter(FormulaWriter):
    def write(self, expr: Expr) -> tuple[str, int]:
        if not (isinstance(expr, Apply) and (roll := self.library.functions[expr.function]).is_roll):
            return super().write(expr)
        named = zip(roll.parameters, expr.args, strict=True)
        fixed = [f"{id.replace('_', ' ')} {self.inside(arg, 0)}" for id, arg in named if not isinstance(arg, Parameter)]
        title = f"{roll.label} ({', '.join(fixed)})" if fixed else roll.label
        return title if expr.part in ("", OUTCOME, ROLL) else f"{title}: {expr.part.replace('_', ' ')}", ATOM


def _calls_for_dice(line: Expr, library: Library) -> bool:
    """Whether a line of `let` takes up new dice, and does not only read or change those above it."""
    for node in walk(line):
        match node:
            case Dice() | FacedDice() | Hand() | Call("pick" | "roll"):
                return True
            case Apply() | Lookup() if library.has_own_dice(node):
                return True
            case Call("pool") if any(isinstance(arg, Parameter) and not arg.definition for arg in node.args):
                return True
    return False


class _ProseWriter(FormulaWriter):
    def __init__(self, library: Library, unsaid: Collection[Expr] = ()) -> None:
        super().__init__(library, fold=True)
        self.unsaid = unsaid

    def say(self, label: str, *parts: str) -> str:
        return said(self.library, label, *parts)

    def series(self, parts: Sequence[str], word: str = "and") -> str:
        return self.say(word, ", ".join(parts[:-1]), parts[-1]) if len(parts) > 1 else "".join(parts)

    def pool(self, expr: Expr) -> str:
        return "" if expr in self.unsaid else self.inside(expr, _PHRASE)

    def faces(self, expr: Expr) -> str:
        if isinstance(expr, Literal) and isinstance(expr.value, tuple):
            return self.series([self.literal(face)[0] for face in expr.value], "or")
        return self.inside(expr, _PHRASE + 1)

    def amount(self, comparison: str, target: Expr) -> str:
        """ "6", "4 or more", "more than Score"."""
        is_list = isinstance(target, Literal) and isinstance(target.value, tuple)
        text = self.faces(target) if is_list else self.inside(as_number(target), _PHRASE)
        labels = {">=": "or_more", "<=": "or_less", ">": "more_than", "<": "less_than", "!=": "other_than"}
        if not is_list and self.write(target)[1] < ATOM and not isinstance(target, Literal):
            labels |= {">=": "no_less", "<=": "no_more"}
        return self.say(labels[comparison], text) if comparison in labels else text

    def write(self, expr: Expr) -> tuple[str, int]:
        self.budget -= 1
        match expr:
            case _ if self.budget < 0:
                return "…", ATOM
            case Parameter() if expr.definition:
                return self.let_name(expr.id), ATOM
            case Successes():
                label = "successes" if self.are_dice(expr.pool) else "items"
                return self.say(label, self.pool(expr.pool), self.amount(expr.comparison, expr.target)), _PHRASE
            case FacedDice():
                count, title = self.inside(expr.count, ATOM), self.library.tables[expr.table].title
                return self.say("die" if count == "1" else "dice", count, title), _PHRASE
            case Hand():
                deck = self.library.tables[expr.table].title
                if expr.drawn != Literal(()):
                    deck = self.say("without", deck, self.inside(expr.drawn, ATOM))
                return self.say("pick", self.inside(expr.count, ATOM), deck), _PHRASE
            case FaceColumn():
                return self.say("column", self.pool(expr.target), expr.name.replace("_", " ").capitalize()), _PHRASE
            case Let():
                named = [self.say("is", self.let_name(id), self.inside(line, 1)) for id, line in expr.lines]
                return self.say("where", self.inside(expr.body, 1), self.series(named)), _CLAUSE
            case Apply() if own := self.own_words(expr):
                return own, ATOM if " " not in own else _CLAUSE
        return super().write(expr)

    def are_dice(self, expr: Expr) -> bool:
        """As against a list. What a function is given is taken for dice."""
        return has_dice(expr, self.library) or (isinstance(expr, Parameter) and not expr.definition)

    def let_name(self, id: str) -> str:
        return id.partition("__")[0].replace("_", " ").capitalize()

    def own_words(self, call: Apply) -> str:
        """A roll's `text` or, if it has outcomes and no total, the dice that it calls for."""
        function = self.library.functions[call.function]
        if call.part:
            return ""
        if function.text:
            return self.filled_in(with_arguments(function.text, call, self.library))
        return (self.dice_of(call) or function.label) if function.conditions and ROLL not in function.parts else ""

    def dice_of(self, call: Apply) -> str:
        function = self.library.functions[call.function]
        lines = function.body.lines if isinstance(function.body, Let) else ()
        rolled = [(id, line) for id, line in lines if _calls_for_dice(line, self.library)]
        # Only these lines are named twice, so the others are written out in them.
        names = tuple(Parameter(id) for id, _ in rolled)
        whole = with_arguments(Let(lines, Call("[]", names * 2)), call, self.library)
        left = whole.lines if isinstance(whole, Let) else ()
        if len(left) == 1:
            return self.inside(left[0][1], 0)
        return self.series([f"{self.let_name(id)} ({self.inside(line, 0)})" for id, line in left])

    def filled_in(self, text: Expr) -> str:
        pieces = text.args if isinstance(text, Call) and text.name == "text" else (text,)
        written: list[str] = []
        for piece, following in zip(pieces, [*pieces[1:], None], strict=True):
            words = piece.value if isinstance(piece, Literal) and isinstance(piece.value, str) else self.prose(piece)
            counts_dice = isinstance(following, Literal) and re.match(r"d[0-9(%F]", show(following.value))
            if counts_dice and not isinstance(piece, Literal):
                words = f"({words})"
            if written and written[-1].endswith("+ ") and words[:1] in ("+", "−"):
                written[-1], words = f"{written[-1][:-2]}{words[0]} ", words[1:]
            written.append(words)
        return joined_text(*written)

    def call(self, call: Call) -> tuple[str, int]:
        name, args = call.name, call.args
        if name == "if":
            test, then, otherwise = (self.inside(arg, 1) for arg in args)
            is_chain = isinstance(args[2], Call) and args[2].name == "if"
            return self.say("if", test, then, self.inside(args[2], 0) if is_chain else otherwise), _CLAUSE
        if name in ("and", "or"):
            return self.say(name, *(self.inside(arg, PRECEDENCE[name]) for arg in args)), PRECEDENCE[name]
        if name == "not":
            return self.say(name, self.inside(args[0], ATOM)), PRECEDENCE[name]
        if name in COMPARISONS and (compared := self.comparison(name, *args)):
            return compared, PRECEDENCE["not"]
        if name in ("min", "max"):
            return self.extreme(call)
        if name == "sum" and len(args) > 1:
            return " + ".join(self.inside(as_number(arg), PRECEDENCE["+"]) for arg in args), PRECEDENCE["+"]
        if name == "pool":
            some = [arg for arg in args if Literal(0) not in (arg, getattr(arg, "count", None))] or args
            return self.series([self.inside(arg, _PHRASE) for arg in some]), _PHRASE
        if name == "has" and has_dice(args[0], self.library):
            return self.say("has_die", self.pool(args[0]), self.faces(args[1])), PRECEDENCE["not"]
        if name == "again":
            return self.say(name, self.inside(args[0], _PHRASE), self.again_on(*args)), _CLAUSE
        if name == "pick":
            return self.say(name, self.inside(args[0], ATOM), self.prose(args[1])), _PHRASE
        if _CLAUSES.get(name) == len(args):
            others = [self.faces(arg) for arg in args[1:]]
            return self.say(name, self.inside(args[0] if others else as_number(args[0]), _PHRASE), *others), _CLAUSE
        if _PHRASES.get(name) == len(args):
            first = self.inside(args[0], ATOM if name == "mod" else _PHRASE)
            is_optional = "[" in self.library.words[f"formula_{name}"]
            return self.say(name, self.pool(args[0]) if is_optional else first, *map(self.faces, args[1:])), _PHRASE
        return super().call(call)

    def again_on(self, pool: Expr, target: Expr) -> str:
        is_list = isinstance(target, Literal) and isinstance(target.value, tuple)
        is_top = all(isinstance(dice, Dice) and dice.sides == target for dice in sources(pool, self.library))
        return self.amount("=" if is_list or is_top else ">=", target)

    def extreme(self, call: Call) -> tuple[str, int]:
        if len(call.args) == 1:
            label = f"{call.name}_die" if has_dice(call.args[0], self.library) else call.name
            return self.say(label, self.pool(call.args[0])), _PHRASE
        bounds = [arg for arg in call.args if isinstance(arg, Literal) and is_number(arg.value)]
        if len(call.args) == 2 and len(bounds) == 1:
            (value,) = (arg for arg in call.args if arg is not bounds[0])
            label = "at_most" if call.name == "min" else "at_least"
            is_rounded = isinstance(value, Call) and value.name in ("floor", "ceil", "round")
            return self.say(label, self.inside(value, 0 if is_rounded else 1), self.inside(bounds[0], 0)), _CLAUSE
        parts = [self.inside(arg, _PHRASE + 1) for arg in call.args]
        return self.say(f"{call.name}_of_two" if len(parts) == 2 else call.name, self.series(parts)), _PHRASE

    def comparison(self, sign: str, left: Expr, right: Expr) -> str:
        """In words, if either side is. Sums are compared by signs."""
        if isinstance(left, Successes) and self.are_dice(left.pool) and self.write(right)[1] == ATOM:
            pool, shown = self.pool(left.pool), self.amount(left.comparison, left.target)
            count = right.value if isinstance(right, Literal) else None
            if (sign, count) in ((">", 0), (">=", 1)):
                return self.say("has_die", pool, shown)
            if (sign, count) in (("=", 0), ("<", 1)):
                return self.say("no_die", pool, shown)
            if (sign, count) == ("=", 1):
                return self.say("one_die", pool, shown)
            return self.say("dice_show", pool, shown, self.amount(sign, right))
        if isinstance(left, Call) and left.name == "matches":
            label = "dice_match" if self.are_dice(left.args[0]) else "alike"
            return self.say(label, self.pool(left.args[0]), self.amount(sign, right))
        (first, first_rank), (_, second_rank) = self.write(left), self.write(right)
        is_line = isinstance(left, Parameter) and left.definition
        if _PHRASE not in (first_rank, second_rank) and not is_line:
            return ""
        return self.say("is", first if first_rank >= _PHRASE else f"({first})", self.amount(sign, right))
