"""Keeps the numbers that were typed in a list, since a roll table's numbers are part of what it says."""

from markdown_it.rules_core import StateCore
from markdown_it.token import Token


def keep_typed_numbers(state: StateCore) -> None:
    """CommonMark counts up from the first number. Here, only a list that repeats one number throughout does."""
    lists: list[list[Token]] = []
    for token in state.tokens:
        if token.type in ("ordered_list_open", "bullet_list_open"):
            lists.append([])
        elif token.type == "list_item_open" and token.info:
            lists[-1].append(token)
        elif token.type in ("ordered_list_close", "bullet_list_close"):
            _number(lists.pop())


def _number(items: list[Token]) -> None:
    counts_up = len({item.info for item in items}) == 1
    for place, item in enumerate(items):
        if len(item.info) > 1 and item.info.startswith("0"):
            item.attrJoin("class", "two-figures")
        if not counts_up and place and int(item.info) != int(items[place - 1].info) + 1:
            item.attrs["value"] = int(item.info)
