"""A choice that draws on a collection."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from rulepress.diagnostics import fault, nearest
from rulepress.formula.field_tables import FieldTable
from rulepress.formula.link import UnknownName, UnknownNameError
from rulepress.formula.tree import Call, Expr, Literal, Name
from rulepress.formula.values import Value, make_id
from rulepress.rules.collections.cells import unguarded
from rulepress.rules.collections.compendium import Compendium
from rulepress.rules.collections.formulas import EntryFormula
from rulepress.source.yaml import Text

TEXT_FIELDS = ("text", "description")


def compendium_named(collections: Mapping[str, Compendium], name: Text) -> Compendium:
    if make_id(name) not in collections:
        hint = nearest(make_id(name), collections, "collections")
        raise UnknownNameError([UnknownName("error", f"there is no collection `{name}`", name.at, hint)])
    return collections[make_id(name)]


@dataclass(frozen=True)
class Offer:
    table: FieldTable
    """Every entry that some character could have."""
    conditions: Mapping[str, Expr]
    """By name, what a character must meet to have an entry. The others are open to all."""

    def open_to_character(self, without: Collection[Value] = ()) -> Expr:
        """The list that one character chooses from. Entries with the same condition are tested together."""
        alike: dict[Expr | None, list[Value]] = {}
        for row in self.table.rows:
            if row.printed[0] not in without:
                alike.setdefault(self.conditions.get(row.printed[0]), []).append(row.printed[0])
        lists: list[Expr] = []
        for condition, names in alike.items():
            listed = Literal(tuple(names))
            lists.append(Call("if", (condition, listed, Literal(())), at=condition.at) if condition else listed)
        return Call("[]", tuple(lists), at=self.table.at)

    def rule(self, pick: Expr | None, without: Collection[Value] = ()) -> Expr:
        """A character to whom too few entries are open has fewer, or none."""
        names, at = self.open_to_character(without), self.table.at
        count = Call("min", (pick or Literal(1), Call("count", (names,), at=at)), at=at)
        picked = Call("pick", (count, names), at=at)
        return picked if pick else Call("text", (picked,), at=at)


def offer(compendium: Compendium, id: str, where: Text | None, values: frozenset[str], with_text: bool) -> Offer:
    """`values` are the ids of a character's values."""
    compendium.compiler.require("table", compendium.id, Name(compendium.id, at=compendium.at))
    formula = EntryFormula(compendium, where, values) if where else None
    found = {record: formula.decided(record) if formula else True for record in compendium.records}
    records = [record for record, met in found.items() if met is not False]
    if where and compendium.records and not records:
        raise fault(f"no entry of `{compendium.id}` meets this condition", where.at, "Check its spelling.")
    if not records:
        message = f"`{compendium.id}` has no entries to choose from"
        hint = "Give it some, or `remove` the choice from the edition that hides them all."
        raise UnknownNameError([UnknownName("error", message, compendium.at, hint)])
    texts = []
    for record in records if with_text else ():
        given = (record.fields.get(field) for field in TEXT_FIELDS)
        text = next((text for text in given if isinstance(text, Text)), None)
        texts.append(unguarded(compendium.filled(record, text), text.at) if text else "")
    conditions = {record.name: met for record, met in found.items() if not isinstance(met, bool)}
    return Offer(compendium.list_table(f"{id}__choices", records, texts), conditions)
