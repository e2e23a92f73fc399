"""Formula text to a tree."""

import re
from dataclasses import dataclass

from rulepress.diagnostics import Position, RulepressError, fault
from rulepress.formula.tree import DIGIT_DICE, Call, Dice, Expr, Literal, Member, Name
from rulepress.formula.values import YES, make_id, read_number
from rulepress.source import limits

_LETTER = r"[\w\u0300-\u036f\u0900-\u0dff\u0e31-\u0e4e]"
_REROLL = r"r(o?)(<=|≤|<|)([0-9]{1,4})"
_DICE_END = rf"(?=(?:ro?(?:<=|≤|<)?[0-9]+)*(?:[kd][hl]?[0-9]*)?(?!{_LETTER}))"
_TOKEN = re.compile(
    rf"""\s*(?:
      (?P<dice>(?P<count>[0-9]{{1,9}})?d(?:(?P<sides>[0-9]{{1,9}}|%|f){_DICE_END}|(?=\()))
    | (?P<number>(?:[0-9]{{1,30}}(?:\.[0-9]{{1,30}})?|\.[0-9]{{1,30}})(?!{_LETTER}))
    | (?P<name>{_LETTER}+)
    | (?P<text>"[^"]*"|'[^']*'|“[^”]*”|‘[^’]*’)
    | (?P<sign><=|>=|==|!=|<>|\*\*|[-+*/^()\[\],.<>=−–×·÷≤≥≠])
    | (?P<end>\Z)
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_DICE_SUFFIX = re.compile(
    rf"(?P<rerolls>(?:{_REROLL})*)(?P<early>!(?!=))?(?:(?P<keep>kh|kl|dh|dl|k)(?P<kept>[0-9]{{0,9}}))?(?P<late>!(?!=))?",
    re.IGNORECASE,
)
_SPELLINGS = {"−": "-", "–": "-", "×": "*", "·": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!=", "<>": "!="}
_SPELLINGS |= {"==": "=", "**": "^"}
COMPARISONS = ("=", "!=", "<", "<=", ">", ">=")
PRECEDENCE = {"or": 1, "and": 2, "not": 3, **dict.fromkeys(COMPARISONS, 4), "+": 5, "-": 5, "*": 6, "/": 6}
PRECEDENCE |= {"-x": 7, "^": 8}
KEYWORDS = {"and", "or", "not", "if", "then", "else", "yes", "no", "true", "false"}


@dataclass(frozen=True)
class _Token:
    kind: str
    text: str
    at: Position
    match: re.Match[str]


def parse(text: str, at: Position | None = None) -> Expr:
    at = at or Position("formula", quote=text)
    if len(text) > limits.FORMULA_LENGTH:
        raise fault(f"this formula is over {limits.FORMULA_LENGTH} characters long", at, "Split it into functions.")
    parser = _Parser(text, at)
    expr = parser.expression()
    if parser.token.kind != "end":
        raise parser.unexpected()
    return expr


def is_name(text: str) -> bool:
    """Whether a formula would read this id as a name, and not as dice, a number or a keyword."""
    match = _TOKEN.match(text)
    return bool(match and match["name"] == text and text not in KEYWORDS)


class _Parser:
    def __init__(self, text: str, at: Position) -> None:
        self.text, self.start, self.depth = text, at, 0
        self.token = self.scan(0)

    def scan(self, offset: int) -> _Token:
        match = _TOKEN.match(self.text, offset)
        if not match:
            offset = len(self.text) - len(self.text[offset:].lstrip())
            char, at = self.text[offset], self.start.shifted(offset)
            if char in "\"'“‘":
                raise fault("this quotation mark is never closed", at, "Add the closing quote.")
            hints = {"%": "For a remainder write mod(a, b).", "{": "A formula needs no {{ }} here."}
            if self.text[:offset].rstrip()[-1:].isdigit() and not re.match(r"\s*[\w(]", self.text[offset + 1 :]):
                hints["%"] = 'Write the number alone, and add `unit: "%"` to print the sign. A share is 20 / 100.'
            raise fault(f"`{char}` cannot stand in a formula", at, hints.get(char, 'Text goes in "quotes".'))
        kind = next(name for name in ("dice", "number", "name", "text", "sign", "end") if match[name] is not None)
        text = match[kind] if kind == "text" else _SPELLINGS.get(match[kind], match[kind].lower())
        return _Token(kind, text, self.start.shifted(match.start(kind)), match)

    def advance(self) -> _Token:
        token, self.token = self.token, self.scan(self.token.match.end())
        return token

    def accept(self, text: str) -> bool:
        return self.token.text == text and bool(self.advance())

    def expect(self, text: str) -> None:
        if self.accept(text):
            return
        if self.token.kind != "end":
            raise self.unexpected()
        hint = "Add it. Inside YAML's { } or [ ], a formula with a comma needs quotes."
        raise fault(f"`{text}` is missing from this formula", self.token.at, hint)

    def unexpected(self) -> RulepressError:
        token = self.token
        if token.kind == "end":
            return fault("this formula stops too early", token.at, "Finish it, as in `2d6 + 1`.")
        hint = 'Put + - * or / between values. A name has _ for its spaces, and text goes in "quotes".'
        if re.fullmatch(r"x[0-9]*", token.text):
            hint = "To multiply, write * or ×."
        elif token.text == "," and re.match(r"[0-9]{3}", self.text[token.match.end() :]):
            hint = "In a formula, write a number without commas: 2500."
        elif token.text.lower() in ("drop", "keep", "take", "highest", "lowest", "best"):
            hint = "Write 4d6dl1 to drop the lowest die, or 4d6kh3 to keep the highest three."
        return fault(f"`{token.text}` was not expected here", token.at, hint)

    def deepen(self) -> None:
        self.depth += 1
        if self.depth > limits.FORMULA_NESTING:
            raise fault("this formula is nested too deeply", self.token.at, "Split it into functions.")

    def expression(self, floor: int = 0) -> Expr:
        depth = self.depth
        self.deepen()
        left, compared = self.operand(), False
        while (sign := self.token.text) != "not" and PRECEDENCE.get(sign, 0) > floor:
            at = self.advance().at
            if compared and sign in COMPARISONS:
                raise fault("two comparisons cannot be chained", at, "Write `a < b and b < c`.")
            compared = sign in COMPARISONS
            self.deepen()
            # Powers group from the right, so another may follow inside this one.
            right = self.expression(PRECEDENCE[sign] - 1 if sign == "^" else PRECEDENCE[sign])
            left = Call(sign, (left, right), at=at)
        self.depth = depth
        return left

    def operand(self) -> Expr:
        at = self.token.at
        if self.accept("not"):
            return Call("not", (self.expression(PRECEDENCE["not"]),), at=at)
        if self.accept("-"):
            return Call("-x", (self.expression(PRECEDENCE["-x"]),), at=at)
        if self.accept("+"):
            return self.expression(PRECEDENCE["-x"])
        expr = self.conditional(at) if self.accept("if") else self.atom()
        while self.accept("."):
            if self.token.kind != "name":
                raise self.unexpected()
            self.deepen()
            expr = Member(expr, make_id(self.token.text), at=self.advance().at)
        return expr

    def conditional(self, at: Position) -> Expr:
        if self.opens_arguments():
            self.advance()
            return Call("if", self.arguments(")"), at=at)
        test = self.expression()
        self.expect("then")
        then = self.expression()
        self.expect("else")
        return Call("if", (test, then, self.expression()), at=at)

    def opens_arguments(self) -> bool:
        """Tells `if(a, b, c)` from `if (a) then b else c` by a comma in the first bracket."""
        token, depth = self.token, 0
        while token.kind != "end":
            if token.text in ("(", "["):
                depth += 1
            elif token.text in (")", "]"):
                depth -= 1
            if depth == 0 or (depth == 1 and token.text == ","):
                break
            token = self.scan(self.suffix(token).end() if token.kind == "dice" else token.match.end())
        return self.token.text == "(" and depth > 0

    def arguments(self, closing: str) -> tuple[Expr, ...]:
        args = []
        while not self.accept(closing):
            args.append(self.expression())
            if not self.accept(","):
                self.expect(closing)
                break
        return tuple(args)

    def atom(self) -> Expr:
        token = self.token
        if token.kind == "dice":
            return self.dice(Literal(int(token.match["count"] or 1)))
        if token.kind == "number":
            return Literal(read_number(self.advance().text), at=token.at)
        if token.kind == "text":
            return Literal(self.advance().text[1:-1], at=token.at)
        if self.accept("["):
            return Call("[]", self.arguments("]"), at=token.at)
        if self.accept("("):
            inner = self.expression()
            self.expect(")")
            return self.dice(inner) if self.token.kind == "dice" and not self.token.match["count"] else inner
        if token.text in ("yes", "true", "no", "false"):
            return Literal(self.advance().text in YES, at=token.at)
        if token.kind != "name" or token.text in KEYWORDS or not make_id(token.text):
            raise self.unexpected()
        self.advance()
        if self.accept("("):
            return Call(make_id(token.text), self.arguments(")"), at=token.at)
        return Name(make_id(token.text), at=token.at)

    def suffix(self, token: _Token) -> re.Match[str]:
        match = _DICE_SUFFIX.match(self.text, token.match.end())
        assert match, "every part of the pattern is optional"
        return match

    def dice(self, count: Expr) -> Dice:
        token, written = self.token, (self.token.match["sides"] or "").upper()
        sides: Expr = Literal({"%": 100, "F": 3}.get(written) or int(written or 0))
        if not written:
            self.advance()
            self.expect("(")
            sides = self.expression()
            if self.token.text != ")":
                self.expect(")")
        suffix = self.suffix(self.token)
        self.token = self.scan(suffix.end())
        keep = (suffix["keep"] or "").lower()
        if keep and suffix["early"] and suffix["late"]:
            hint = "Put `!` before the keeping to explode every die, or after it to explode only those that are kept."
            raise fault("these dice explode twice", token.at, hint)
        rerolled, once = _rerolls(suffix["rerolls"].lower(), token.at)
        return Dice(
            count,
            sides,
            special=written if written in ("%", "F", *DIGIT_DICE) else "",
            keep="kh" if keep == "k" else keep,
            kept=int(suffix["kept"] or 1) if keep else 0,
            explodes=bool(suffix["early"] or suffix["late"]),
            bare=not token.match["count"] and count == Literal(1),
            keeps_first=bool(keep and suffix["late"]),
            rerolled=rerolled,
            rerolls_once=once,
            at=token.at,
        )


def _rerolls(text: str, at: Position) -> tuple[frozenset[int], bool]:
    """The faces that `r1r2` or `ro<3` names, and whether they are rolled again only once."""
    faces: set[int] = set()
    parts = re.findall(_REROLL, text)
    for _, comparison, number in parts:
        highest = int(number) - 1 if comparison == "<" else int(number)
        # From -1, which is the lowest face of a Fate die.
        faces.update(range(-1, highest + 1) if comparison else [highest])
    if len({once for once, _, _ in parts}) > 1:
        raise fault("these dice mix `r` and `ro`", at, "Write `r` to reroll for as long as it takes, or `ro` for once.")
    return frozenset(faces), "o" in text
