"""The keys that a handout's front matter may set. Any others belong to other programs."""

import re
from collections.abc import Mapping
from typing import Annotated

from rulepress.diagnostics import Report
from rulepress.schema.paper import Paper, parse_paper
from rulepress.schema.shapes import Shape, Spec, about, one_of, text_of, whole
from rulepress.source import limits
from rulepress.source.yaml import Text, map_at, text_at

MOST_PAGES = 99


class HandoutSpec(Spec):
    paper: Annotated[Paper | None, Shape(lambda node: parse_paper(text_of(node), node.at), {})] = about("Its paper.")
    orientation: Annotated[str | None, one_of("portrait", "landscape")] = about("Which way up the paper is.")
    columns: Annotated[int | None, whole(1, limits.COLUMNS + 1)] = about("Columns of text on a page.")
    pages: Annotated[int | None, whole(1, MOST_PAGES)] = about("The type is sized to fill this many pages.")


def read_handout_keys(front: Mapping[str, Text], report: Report) -> HandoutSpec:
    keys = {key: text for key, text in front.items() if key in HandoutSpec.spellings()}
    if turned := re.fullmatch(r"(.*?)[ ,]+(landscape|portrait)", keys.get("paper") or "", re.IGNORECASE):
        at = keys["paper"].at
        keys |= {"paper": text_at(turned[1], at), "orientation": text_at(turned[2], at)}
    if not keys:
        return HandoutSpec.model_construct()
    nodes = {text_at(key, text.at): text for key, text in keys.items()}
    for key, text in nodes.items():
        text.under = key
    return HandoutSpec.read(map_at(nodes, text_at("", next(iter(nodes)).at)), report)
