"""Small JSON records in the user's cache folder. A missing, damaged or unwritable cache only costs time."""

import json
import os
import sys
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from rulepress.source.files import PACKAGE, TEMPLATES, digest


@cache
def program_fingerprint() -> str:
    files = sorted([*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.js"), *TEMPLATES.rglob("*.*")])
    # These names hold the version of every installed package, the fonts among them.
    packages = sorted({found.name for place in sys.path if place for found in Path(place).glob("*.dist-info")})
    return digest(repr([packages, *(digest(file.read_bytes()) for file in files)]))


def _path(key: str) -> Path:
    return Path(os.environ.get("RULEPRESS_CACHE") or user_cache_path("rulepress")) / f"{digest(key)}.json"


def recall(key: str) -> Any:
    with suppress(OSError, ValueError):
        seal, _, body = _path(key).read_text(encoding="utf-8").partition("\n")
        if seal == digest(key + body):
            return json.loads(body)
    return None


def remember(key: str, record: object) -> None:
    path, body = _path(key), json.dumps(record)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False, encoding="utf-8") as file:
            file.write(f"{digest(key + body)}\n{body}")
        Path(file.name).replace(path)
