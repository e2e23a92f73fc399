"""The rows that a directive or a deck may name."""

from rulepress.rules.model import Rules


def sources_in(rules: Rules) -> dict[str, str]:
    """The ids of the library's tables, by the ids that an author calls them."""
    lists = {id: value.table for id, value in rules.values.items() if value.table}
    return {id: id for id in rules.library.named_tables} | lists | {id: id for id in rules.collections}
