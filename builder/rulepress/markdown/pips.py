"""Marks runs of ● and ○, which text fonts draw too small to count."""

import re

from rulepress.markdown.elements import Element, make

_PIPS = re.compile(r"([●○]+(?:[ \u00a0][●○]+)*)")


def mark_pips(root: Element) -> None:
    for text in root.xpath(".//text()[contains(., '●') or contains(., '○')][not(ancestor::svg or ancestor::pre)]"):
        owner = text.getparent()
        before, *others = _PIPS.split(text)
        if text.is_tail:
            owner.tail, parent = before, owner.getparent()
            place = parent.index(owner) + 1
        else:
            owner.text, parent, place = before, owner, 0
        for offset, (pips, after) in enumerate(zip(others[::2], others[1::2], strict=True)):
            parent.insert(place + offset, span := make("span", pips, "pips"))
            span.tail = after
