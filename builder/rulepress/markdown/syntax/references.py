"""Link definitions such as `[label]: address`, which Markdown gathers from the whole file and never prints."""

import re
from collections import Counter
from collections.abc import MutableMapping
from typing import Any

from markdown_it.common.utils import normalizeReference

from rulepress.diagnostics import fault
from rulepress.markdown.context import Context
from rulepress.source import limits

_USE = re.compile(r"\[([^\[\]]+)\](?!:)")
_ADDRESS = re.compile(r"\A(?:\w+:|[/.#]|\Z)|\.[a-z][a-z\d]{1,7}(?:[/#?]|\Z)")


def settle_references(env: MutableMapping[str, Any], context: Context) -> None:
    """Forgets those in hidden text, and warns of those that were surely meant as text."""
    first = [{**found, "label": label} for label, found in env.get("references", {}).items()]
    written = [found for found in (*first, *env.get("duplicate_refs", ())) if found["map"][0] + 1 not in context.hidden]
    env["references"] = {found["label"]: found for found in reversed(written)}
    used = Counter(map(normalizeReference, _USE.findall(context.source.text) if written else ()))
    size = 0
    for found in written:
        label = found["label"]
        at = context.source.at(found["map"][0] + 1)
        size += used[label] * len(found["href"] + found["title"])
        if size > (most := 4 * limits.TEXT_BYTES):
            message = f"the addresses of this file's links come to over {most // 1_000_000} MB"
            raise fault(message, at, "Put a picture in a file of its own.")
        is_comment = label == "COMMENT" or not label[0].isalnum()
        is_used = label in used and env["references"][label] is found
        if not (is_comment or is_used or _ADDRESS.search(found["href"])):
            hint = "Markdown takes `[word]: word` for the address of a link. Put a \\ before the bracket."
            context.report.warn("this line is not printed", at, hint)
