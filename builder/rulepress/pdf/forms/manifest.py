"""What a PDF says about its sheets, so that its scripts and `read` need no game.

This is a stored format: {"format": 1, "keys": [SheetKey], "sheets": [{"prefix", "key": an index, "kept", "exact",
"presets"}]}. The last three are those of a Filling, and the last two may be missing.
"""

import json
from collections.abc import Sequence
from dataclasses import asdict
from importlib.resources import files
from typing import Any

from rulepress.formula.script.javascript import literal, runtime
from rulepress.formula.script.portable import needs_pools
from rulepress.pdf.forms.model import Form
from rulepress.sheet.stored import SheetKey

FORMAT = 1
ENTRY = "/Rulepress"
CALCULATE = "rulepress.calculate(event);"
WAKE = "rulepress.wake(event);"
TYPED = "rulepress.typed(event);"
READ_AT_ONCE = 20
"""Asking for a field is slow in a long document, so later sheets are woken when a player reaches them."""


def ticked(name: str) -> str:
    """The action of a box that has rivals. Not every viewer tells the script which field was clicked."""
    return f"rulepress.ticked({literal(name)});"


def _contents(forms: Sequence[Form]) -> tuple[list[SheetKey], list[dict[str, Any]]]:
    keys: list[SheetKey] = []
    sheets = []
    for form in forms:
        if form.key not in keys:
            keys.append(form.key)
        stored = {"kept": form.filling.kept, "exact": form.filling.exact, "presets": form.filling.presets}
        sheets.append({"prefix": form.prefix, "key": keys.index(form.key), **stored})
    return keys, sheets


def manifest(forms: Sequence[Form]) -> bytes:
    keys, sheets = _contents(forms)
    return json.dumps({"format": FORMAT, "keys": [asdict(key) for key in keys], "sheets": sheets}).encode()


def script(forms: Sequence[Form]) -> bytes:
    """The document's own script, which the fields' actions call."""
    keys, sheets = _contents(forms)
    described = [key.for_script() for key in keys]
    parts = [
        "var rulepress = (function (doc) {",
        f"var KEYS = {literal(described)}, SHEETS = {literal(sheets)}, READ_AT_ONCE = {READ_AT_ONCE};",
        runtime(pools=any(needs_pools(key.program) for key in keys)),
        (files("rulepress.sheet") / "fields.js").read_text(encoding="ascii"),
        (files(__package__) / "calculate.js").read_text(encoding="ascii"),
        "})(this);",
    ]
    return "\n".join(parts).encode("ascii")
