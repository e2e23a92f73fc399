"""The text of a table's result, as a formula that gives it."""

import re
from collections.abc import Callable

from rulepress.diagnostics import fault
from rulepress.formula.tree import Call, Expr, Literal
from rulepress.formula.values import emphasised, markdown_of, read_number, signed
from rulepress.source import limits
from rulepress.source.yaml import Text, text_at

_WHOLE = re.compile(r"\+?0|[-+−–]?[1-9][0-9]{0,14}")
_OPENING_DICE = re.compile(
    r"[0-9]{0,4}d(?:[0-9]{1,5}|%)!?(?:[kd][hl][0-9]{0,3}!?)?"
    r"(?: ?[-+−×*x] ?(?:[0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,9}(?:d[0-9]{1,5})?)){0,4}(?= +[^\W\d])(?! +x ?[0-9])",
    re.IGNORECASE,
)
_EMPHASIS = re.compile(
    r"\\([!-/:-@\[-`{-~])|`([^`]{1,500})`"
    r"|(\*{1,3}|~~)(?=[^\s*])(.{1,500}?)(?<=[^\s\\])\3|(?<!\w)(_{1,3})(?=[^\s_])(.{1,500}?)(?<=[^\s\\])\5(?!\w)"
)
_SLOT = "\0"


def without_emphasis(markdown: str) -> str:
    return _EMPHASIS.sub(lambda match: match[1] or match[2] or without_emphasis(match[4] or match[6]), markdown)


def _runs_of_text(template: str) -> list[str]:
    """What stands between the formulas."""
    plain = without_emphasis(template)
    if plain == template and "\n" not in template.strip():
        return plain.split(_SLOT)
    return list(map(emphasised, plain.split(_SLOT), template.split(_SLOT)))


def _is_marked(piece: Expr) -> bool:
    """Whether it holds emphasis, if nothing else, as the end of `for **{{ turns }}**` does."""
    return isinstance(piece, Literal) and bool(markdown_of(piece.value))


def cell_formula(text: Text, formula: Callable[[Text], Expr]) -> Expr:
    """Opening dice and whatever is in {{ }} are worked out, and the rest is plain text."""
    if len(text) > limits.VALUE_LENGTH:
        raise fault(f"this text is over {limits.VALUE_LENGTH} characters long", text.at, "Move it to a chapter.")
    if _WHOLE.fullmatch(text):
        number = read_number(text) or 0
        return Literal(signed(number) if text.startswith("+") else number, at=text.at)
    template, formulas, done = "", [], 0
    if dice := _OPENING_DICE.match(text):
        template, done = _SLOT, dice.end()
        formulas.append(formula(text_at(dice[0].lower().replace("x", "*").replace(",", ""), text.at)))
    while (start := text.find("{{", done)) >= 0:
        if (end := text.find("}}", start)) < 0:
            raise fault("this `{{` is never closed", text.at.shifted(start), "Add `}}` after the formula.")
        formulas.append(formula(text_at(text[start + 2 : end], text.at.shifted(start + 2))))
        template, done = f"{template}{text[done:start]}{_SLOT}", end + 2
    first, *others = _runs_of_text(template + text[done:])
    if not formulas:
        return Literal(first or None, at=text.at)
    pieces: list[Expr] = [Literal(first)]
    for expr, words in zip(formulas, others, strict=True):
        pieces += [expr, Literal(words)]
    has_words = any([first, *others])
    pieces = [piece for piece in pieces if piece != Literal("") or (has_words and _is_marked(piece))]
    return pieces[0] if len(pieces) == 1 else Call("text", tuple(pieces), at=text.at)
