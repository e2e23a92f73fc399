"""Linking for pools: where a result's dice come from, and rows as faces or cards."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from rulepress.diagnostics import RulepressError, fault
from rulepress.formula.library import Library, Table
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
    Member,
    Name,
    Parameter,
)

PASS_ON_DICE = ("highest", "lowest", "reroll", "again", "without", "cancel")
"""These give dice of their first argument."""
MOST_SOURCES = 200


def sources(expr: Expr, library: Library, into_pools: bool = True) -> list[Expr]:
    """The parts of a formula whose results, dice and all, may become its own."""

    def found(node: Expr, args: Mapping[str, list[Expr]]) -> Iterator[Expr]:
        match node:
            case Parameter() if node.definition:
                yield from found(node.definition, args)
            case Parameter() if node.id in args:
                yield from args[node.id]
            case Name() if rule := library.constant_rule(node.id):
                yield from found(rule, {})
            case Let():
                yield from found(node.body, args)
            case Apply():
                named = zip(library.functions[node.function].parameters, node.args, strict=True)
                own = {id: list(islice(found(arg, args), MOST_SOURCES)) for id, arg in named}
                yield from found(library.body(node), own)
            case Call("if"):
                yield from (source for branch in node.args[1:] for source in found(branch, args))
            case Call("pool") if into_pools:
                yield from (source for arg in node.args for source in found(arg, args))
            case Call() if node.name in PASS_ON_DICE:
                yield from found(node.args[0], args)
            case _:
                yield node

    return list(islice(found(expr, {}), MOST_SOURCES))


def has_dice(expr: Expr, library: Library) -> bool:
    return any(isinstance(source, Dice | FacedDice) for source in sources(expr, library))


def listed_as_pool(expr: Expr, library: Library) -> Expr:
    """Where single dice are read, `[d10, 2d8]` is three dice and not two sums."""
    if isinstance(expr, Call) and expr.name == "[]" and any(has_dice(arg, library) for arg in expr.args):
        return replace(expr, name="pool")
    return expr


def faced_dice(dice: Dice, table: Table) -> Expr:
    """`dice` has its count linked, and a table where its sides would be."""
    if dice.explodes or (dice.rerolled and not dice.rerolls_once):
        hint = "Write again(…) for further dice, or reroll(…) to roll some faces once more."
        raise fault("dice with faces of their own take no `!` or `r`", dice.at, hint)
    at = dice.at
    rolled: Expr = FacedDice(dice.count, table.id, at=at)
    if dice.rerolled:
        rolled = Call("reroll", (rolled, Literal(tuple(sorted(dice.rerolled)))), at=at)
    if not dice.keep:
        return rolled
    if not dice.keep.startswith("k"):
        raise fault("dice with faces of their own cannot be dropped", at, "Say how many to keep, as with `kh2`.")
    return Call("highest" if dice.keep == "kh" else "lowest", (rolled, Literal(dice.kept)), at=at)


def face_column(target: Expr, member: Member, library: Library) -> FaceColumn | None:
    """A column of dice with faces, or of a hand. Dice of a table that lacks the column show nothing in it."""
    found = sources(target, library)
    if not any(isinstance(source, FacedDice | Hand) for source in found):
        asks_sides = (
            member.name == "sides" and library.rolls(Call("[]", (target, *found))) and not library.origin(target)
        )
        return FaceColumn(target, (), member.name, at=member.at) if asks_sides else None
    tables = [library.tables[one.table] if isinstance(one, FacedDice | Hand) else library.origin(one) for one in found]
    by_id = {table.id: table for table in tables if table}
    columns = []
    for id, table in by_id.items():
        with suppress(RulepressError):
            columns.append((id, table.column(member.name, member.at)))
    if not columns:
        next(iter(by_id.values())).column(member.name, member.at)
    return FaceColumn(target, tuple(columns), member.name, at=member.at)
