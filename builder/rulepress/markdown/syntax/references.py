"""Link definitions such as `[label]: address`, which Markdown gathers from the whole file and never prints."""

import re
from collections import Counter
from collections.abc import MutableMapping
from typing import Any

from markdown_it.common.utils import normalizeReference
from markdown_it.rules_block import StateBlock, reference

from rulepress.diagnostics import fault
from rulepress.markdown.context import Context
from rulepress.source import limits

_USE = re.compile(r"\[([^\[\]]+)\](?!:)")
_DEFINITION = re.compile(r"\[([^\[\]]{1,999})\]:\s*(\S*)")
_ADDRESS = re.compile(r"\A(?:\w+:|[/.#]|\Z)|\.[a-z][a-z\d]{1,7}(?:[/#?]|\Z)")


def definition(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """To Markdown, `[Sword]: 1d6/hit` defines a link. Where it is no address and nothing uses it, it is text."""
    if line := _DEFINITION.match(state.src, state.bMarks[start] + state.tShift[start]):
        label = normalizeReference(line[1])
        is_comment = label == "COMMENT" or not label[:1].isalnum()
        is_used = label in _uses(state.env) and label not in state.env.get("references", ())
        if not (is_comment or is_used or _ADDRESS.search(line[2].strip("<>"))):
            return False
    return reference(state, start, end, silent)


def _uses(env: MutableMapping[str, Any]) -> Counter[str]:
    if "uses" not in env:
        env["uses"] = Counter(map(normalizeReference, _USE.findall(env["context"].source.text)))
    uses: Counter[str] = env["uses"]
    return uses


def settle_references(env: MutableMapping[str, Any], context: Context) -> None:
    """Forgets those in hidden text."""
    first = [{**found, "label": label} for label, found in env.get("references", {}).items()]
    written = [found for found in (*first, *env.get("duplicate_refs", ())) if found["map"][0] + 1 not in context.hidden]
    env["references"] = {found["label"]: found for found in reversed(written)}
    size = 0
    for found in written:
        label = found["label"]
        at = context.source.at(found["map"][0] + 1)
        size += _uses(env)[label] * len(found["href"] + found["title"])
        if size > (most := 4 * limits.TEXT_BYTES):
            message = f"the addresses of this file's links come to over {most // 1_000_000} MB"
            raise fault(message, at, "Put a picture in a file of its own.")
