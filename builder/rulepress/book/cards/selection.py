"""Which entries a deck holds, and how many cards of each."""

from dataclasses import dataclass

from rulepress.book.entries.sources import sources_in
from rulepress.diagnostics import Report, RulepressError, fault, nearest
from rulepress.formula.tree import Literal
from rulepress.formula.values import make_id, typeset
from rulepress.game.game import Edition
from rulepress.game.parts import known_id
from rulepress.game.supplements import printed_entries
from rulepress.rules.model import Rules, RulesKey
from rulepress.rules.rows.entries import Entry
from rulepress.rules.rows.selection import select
from rulepress.rules.rows.table import Rows, rows_in
from rulepress.schema.cards import DeckSpec
from rulepress.source import limits
from rulepress.source.yaml import Text, text_at


@dataclass(frozen=True)
class Dealt:
    table: Rows
    key: RulesKey
    copies: dict[Entry, int]


def deal(spec: DeckSpec, edition: Edition, report: Report) -> Dealt | None:
    """None if the deck has no card in this edition."""
    game = edition.game
    genre = known_id(spec.genre, game.genre_files, "genre") if spec.genre else None
    options = [known_id(word, game.option_files, "option") for word in spec.with_ or ()]
    playbook = known_id(spec.playbook, game.playbook_files, "playbook") if spec.playbook else None
    kind = known_id(spec.kind, game.kind_files, "kind") if spec.kind else None
    needed = [(genre, edition.genres), (playbook, edition.playbooks), (kind, edition.kinds)]
    needed += [(option, edition.options) for option in options]
    if spec.copies == "0" or any(id and id not in printed for id, printed in needed):
        return None
    used = tuple(dict.fromkeys([*edition.with_options, *options]))
    rules = edition.rules(genre, used, playbook=spec.playbook, kind=spec.kind)
    table = _source(rules, spec.collection or spec.key)
    sort = text_at(", ".join(spec.sort), spec.sort[0].at) if spec.sort else None
    entries = printed_entries(edition, table, select(table, spec.where, sort), spec.base)
    if spec.where and table.rows and not entries:
        hint = "Change the condition, or leave the deck out of this edition with `copies: 0`."
        report.warn(f"no entry meets this condition, so the deck `{spec.key}` has no cards", spec.where.at, hint)
    copies = {entry: count for entry in entries if (count := _copies(spec.copies, table, entry))}
    if sum(copies.values()) > limits.CARDS:
        raise fault(f"the deck `{spec.key}` has over {limits.CARDS:,} cards", spec.key.at, "Split it with `where`.")
    return Dealt(table, rules.key, copies) if copies else None


def _source(rules: Rules, name: Text) -> Rows:
    sources = sources_in(rules)
    if make_id(name) not in sources:
        hint = nearest(make_id(name), sources, "collections")
        raise fault(f"there is no collection, table or choice `{name}`", name.at, hint)
    return rows_in(rules.library, sources[make_id(name)])


def decks_of(edition: Edition) -> list[str]:
    """The ids of those that have cards. One with a fault is among them, so that making it tells the fault."""
    ids = []
    for id, spec in edition.book.cards.items():
        report = Report()
        try:
            if deal(spec, edition, report) or report.problems:
                ids.append(id)
        except RulepressError:
            ids.append(id)
    return ids


def _copies(written: Text | None, table: Rows, entry: Entry) -> int:
    """A blank cell is one card."""
    if not written:
        return 1
    formula = table.formula(written)
    count = formula.folded(entry)
    if isinstance(count, Literal) and count.value in (None, ""):
        return 1
    if isinstance(count, Literal) and isinstance(count.value, int) and count.value >= 0:
        return int(count.value)
    told = f"`{typeset(count.value)}`" if isinstance(count, Literal) else "a roll"
    at = formula.place(entry) if formula.paths else written.at
    raise fault(f"`{entry.name}` cannot have {told} copies", at, "Give a whole number: 0 leaves the card out.")
