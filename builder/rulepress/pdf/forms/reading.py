"""Reads the characters out of a sheet that a viewer has saved. Nothing in the file is trusted, and no script is run."""

import json
import re
import zlib
from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from typing import Any

import pikepdf
from pikepdf import Dictionary, Stream

from rulepress.diagnostics import Report, RulepressError, fault
from rulepress.formula.numerals import numerals_of
from rulepress.pdf.forms import manifest
from rulepress.pdf.forms.saved_values import field_texts, replaced_pictures, unpacked
from rulepress.rules.model import Character
from rulepress.sheet.reading import character_of, is_untouched
from rulepress.sheet.stored import Filling, SheetKey
from rulepress.source import limits
from rulepress.source.files import read_bytes

MALFORMED = (
    ArithmeticError,
    AssertionError,
    AttributeError,
    LookupError,
    RecursionError,
    re.error,
    TypeError,
    ValueError,
    zlib.error,
)
"""What data of the wrong shape can raise."""


def read_sheets(path: Path, report: Report) -> list[Character]:
    """The filled sheets or, if there are none, the first."""
    data = read_bytes(path, limits.PDF_BYTES)
    if b"%PDF-" not in data[:1024]:
        raise fault(f"`{path}` is not a PDF", hint="Name a sheet that rulepress made.")
    try:
        with pikepdf.open(BytesIO(data), inherit_page_attributes=False) as pdf:
            characters = _characters(pdf, path, report)
            is_repaired = any("recover" in warning or "reconstruct" in warning for warning in pdf.get_warnings())
            if is_repaired and b"%%EOF" not in data[-1024:].rpartition(b"obj")[2]:
                hint = "Get the whole file again. To read what is left, open it in a viewer and save a copy."
                raise fault(f"`{path}` is damaged: its end, with the latest changes, is missing", hint=hint)
            return characters
    except pikepdf.PasswordError:
        raise fault(f"`{path}` is locked with a password", hint="Open it, and save a copy with no password.") from None
    except (pikepdf.PdfError, RuntimeError, *MALFORMED):
        raise _damaged(path) from None


def _damaged(path: Path) -> RulepressError:
    return fault(f"`{path}` is damaged and cannot be read", hint="Open it in a viewer and save it again.")


def _characters(pdf: pikepdf.Pdf, path: Path, report: Report) -> list[Character]:
    contents = _manifest(pdf, path)
    texts = field_texts(pdf)
    for name in replaced_pictures(pdf):
        hint = "A character file holds only a path. Put the picture in the game's folder, and add its path."
        report.warn(f"the picture in `{name}` was changed on the sheet, so it is left out", hint=hint)
        texts[name] = ""
    # A sheet that names no marks wrote its decimals with a point, so a point never sets its thousands apart.
    usual = numerals_of(str(pdf.Root.get("/Lang", "en")))
    marks = {"decimal_mark": usual.decimal_mark, "group_marks": usual.group_marks.replace(".", "")}
    keys = [SheetKey(**marks | key) for key in contents["keys"]]
    spent = 0

    def spend(steps: int) -> None:
        nonlocal spent
        if (spent := spent + steps) > limits.READING_STEPS:
            raise fault(f"`{path}` takes too much work to read", hint="Check where it came from.")

    characters = []
    for sheet in contents["sheets"]:
        key = keys[sheet["key"]]
        spend(1 + sum(map(len, key.fields.values())))
        if (filling := _filling(key, sheet, texts, report)).texts:
            characters.append(character_of(key, filling, spend))
    if not characters:
        raise fault(f"`{path}` has no fields left", hint="It was flattened. Use the copy that can still be typed in.")
    return [character for character in characters if not is_untouched(character)] or characters[:1]


def _manifest(pdf: pikepdf.Pdf, path: Path) -> Any:
    form = pdf.Root.get("/AcroForm")
    stream = form.get(manifest.ENTRY) if isinstance(form, Dictionary) else None
    if not isinstance(stream, Stream):
        hint = "A flat sheet cannot be read, nor a copy made by printing to PDF. Use the file that was typed in."
        raise fault(f"`{path}` is not a fillable rulepress sheet", hint=hint)
    contents = json.loads(unpacked(stream))
    if contents["format"] > manifest.FORMAT:
        raise fault(f"`{path}` was made by a newer rulepress", hint="Update rulepress to read it.")
    return contents


def _filling(key: SheetKey, sheet: Any, texts: Mapping[str, str], report: Report) -> Filling:
    names = [*(name for names in key.fields.values() for name in names), *filter(None, [key.notes])]
    found = {name: texts[sheet["prefix"] + name] for name in names if sheet["prefix"] + name in texts}
    for name in names if found else ():
        if name not in found:
            message = f"the field `{sheet['prefix']}{name}` has been removed from the sheet"
            report.warn(message, hint="It is read as a blank.", kind="removed fields")
    return Filling(found, sheet["kept"], sheet.get("exact", {}), sheet.get("presets", {}))
