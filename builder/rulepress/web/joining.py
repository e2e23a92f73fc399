"""Joins the modules in script/ into one script, since a page that is opened from a file cannot import any."""

import re
from functools import cache
from importlib.resources import files

from rulepress.formula.script.javascript import runtime

RUNTIME = "runtime.js"
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "\./([\w-]+\.js)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async )?(?:function\*?|class|const) (\w+))", re.MULTILINE)
_COMMENT = re.compile(r"^[ \t]*(?://.*|/\*\*(?:(?!\*/)[\s\S])*\*/[ \t]*)$", re.MULTILINE)
_TYPE_CAST = re.compile(r"/\*\* @type \{.*?\} \*/ ")


@cache
def joined(main: str = "main.js") -> str:
    """Each module that `main` reaches runs once, in a scope of its own, after those that it imports."""
    sources: dict[str, str] = {}
    _gather(main, sources, ())
    modules = ['"use strict";', "const modules = {};"]
    for name, source in sources.items():
        exported = _EXPORT.findall(source)
        if name == RUNTIME:
            imports = (
                names for other in sources.values() for names, origin in _IMPORT.findall(other) if origin == name
            )
            exported = sorted({word for names in imports for word in re.findall(r"(\w+)(?: as \w+)?", names)})
        body = _EXPORT.sub("", _IMPORT.sub(_as_constants, source))
        modules.append(f'modules["{name}"] = (() => {{\n{body}\nreturn {{ {", ".join(exported)} }};\n}})();')
    script = _TYPE_CAST.sub("", _COMMENT.sub("", "\n".join(modules)))
    return "(() => {\n" + "\n".join(line.strip() for line in script.split("\n") if line.strip()) + "\n})();"


def _gather(name: str, sources: dict[str, str], waiting: tuple[str, ...]) -> None:
    if name in waiting:
        raise ValueError(f"these modules import each other: {', '.join(waiting)}")
    if name not in sources:
        source = (
            runtime(dice=True) + (files("rulepress.sheet") / "fields.js").read_text(encoding="ascii")
            if name == RUNTIME
            else (files(__package__) / "script" / name).read_text(encoding="utf-8")
        )
        for _, imported in _IMPORT.findall(source):
            _gather(imported, sources, (*waiting, name))
        sources[name] = source


def _as_constants(line: re.Match[str]) -> str:
    return f'const {line[1].replace(" as ", ": ")} = modules["{line[2]}"];'
