"""TeX between dollar signs, as one line of text."""

import re

MATHS = re.compile(r"(?<![\\$])\$\$([^$]+)\$\$|(?<![\\$\w])\$(?![\s$])([^$\n]*[^$\s\\])\$(?![\d$])")
"""No space may stand inside a single dollar sign, and no figure after it, so prices are not maths."""
_SIGNS = {
    **{"times": "×", "cdot": "·", "div": "÷", "pm": "±", "le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "neq": "≠"},
    **{"ne": "≠", "approx": "≈", "to": "→", "rightarrow": "→", "infty": "∞", "pi": "π", "sum": "∑", "sqrt": "√"},
    **{"lfloor": "⌊", "rfloor": "⌋", "lceil": "⌈", "rceil": "⌉", "min": "min", "max": "max", "%": "%"},
    **dict.fromkeys((",", ";", " ", "quad"), " "),
    **dict.fromkeys(("left", "right", "!"), ""),
}
_GROUP = r"\{([^{}]*)\}"
_INNERMOST = re.compile(
    rf"\\[dt]?frac{_GROUP}{_GROUP}|\\(?:text\w*|math\w+|operatorname){_GROUP}|([_^√])(?:{_GROUP}|(?<!√)(\w))"
)


def linear(tex: str) -> str | None:
    """None if it takes more than fractions, powers and the common signs."""
    text = re.sub(r"\\([a-zA-Z]+|.)", lambda command: _SIGNS.get(command[1], command[0]), tex)
    count = 1
    while count:
        text, count = _INNERMOST.subn(_written, text)
    return None if re.search(r"[\\{}&]", text) else " ".join(text.replace("*", "×").split())


def _written(found: re.Match[str]) -> str:
    above, below, words, sign, group, letter = found.groups()
    if words is not None:
        return words
    if not sign:
        fraction = f"{_term(above)} / {_term(below)}"
        beside = found.string[: found.start()].rstrip()[-1:] + found.string[found.end() :].lstrip()[:1]
        return f"({fraction})" if re.search(r"[\w^(÷/]", beside) else fraction
    if sign == "√":
        return f"√{_term(group)}"
    tag = "sup" if sign == "^" else "sub"
    return f"<{tag}>{group or letter or ''}</{tag}>"


def _term(text: str) -> str:
    return text.strip() if text.strip().isalnum() else f"({text.strip()})"
