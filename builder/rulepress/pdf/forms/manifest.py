"""What a PDF says about its sheets, so that its scripts and `read` need no game.

This is a stored format: {"format": 1, "keys": [SheetKey], "sheets": [{"prefix", "key": an index, "kept": {id: code}}]}.
"""

import json
from collections.abc import Sequence
from dataclasses import asdict
from importlib.resources import files
from typing import Any

from rulepress.formula.script.javascript import literal, runtime
from rulepress.pdf.forms.model import Form
from rulepress.sheet.stored import SheetKey

FORMAT = 1
ENTRY = "/Rulepress"
CALCULATE = "rulepress.calculate(event);"
WAKE = "rulepress.wake(event);"
TYPED = "rulepress.typed(event);"
READ_AT_ONCE = 20
"""Asking for a field is slow in a long document, so later sheets are woken when a player reaches them."""


def _contents(forms: Sequence[Form]) -> tuple[list[SheetKey], list[dict[str, Any]]]:
    keys: list[SheetKey] = []
    sheets = []
    for form in forms:
        if form.key not in keys:
            keys.append(form.key)
        sheets.append({"prefix": form.prefix, "key": keys.index(form.key), "kept": form.filling.kept})
    return keys, sheets


def manifest(forms: Sequence[Form]) -> bytes:
    keys, sheets = _contents(forms)
    return json.dumps({"format": FORMAT, "keys": [asdict(key) for key in keys], "sheets": sheets}).encode()


def script(forms: Sequence[Form]) -> bytes:
    """The document's own script, which the fields' actions call."""
    keys, sheets = _contents(forms)
    described = [asdict(key) | {"needs": {id: key.needs(id) for id in key.calculated}} for key in keys]
    parts = [
        "var rulepress = (function (doc) {",
        f"var KEYS = {literal(described)}, SHEETS = {literal(sheets)}, READ_AT_ONCE = {READ_AT_ONCE};",
        runtime(),
        (files(__package__) / "calculate.js").read_text(encoding="ascii"),
        "})(this);",
    ]
    return "\n".join(parts).encode("ascii")
