import pytest

from rulepress.source import limits
from support import ROOT, run


def lines(head, count, line):
    return "\n".join([head, *(f"  {line(n)}" for n in range(1, count + 1))])


TOO_MUCH = {
    "file size": ("title: " + "x" * 1_100_000, "over the limit of 1 MB"),
    "nesting": ("title: " + "[" * 200 + "]" * 200, "nested over 30 levels"),
    "aliases": (
        lines("a:\n  a0: &a0 [x, x]", 40, lambda n: f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]"),
        "over 50000 values",
    ),
    "formula length": ("derived:\n  a: " + "1 + " * 600 + "1", "over 2000 characters"),
    "brackets": ("derived:\n  a: " + "(" * 900 + "1" + ")" * 900, "nested too deeply"),
    "chain": (lines("derived:\n  a0: 1", 400, lambda n: f"a{n}: a{n - 1} + 1"), "chain of formulas"),
    "chain backwards": (lines("derived:\n  a401: 1", 400, lambda n: f"a{n}: a{n + 1} + 1"), "chain of formulas"),
    "doubling calls": (
        lines("derived: {a: f30(1)}\nfunctions:\n  f0(x): x", 30, lambda n: f"f{n}(x): f{n - 1}(x) + f{n - 1}(x)"),
        "over 50000 steps",
    ),
    "doubling text": (
        lines("derived:\n  a0: '\"ab\"'", 40, lambda n: f"a{n}: text(a{n - 1}, a{n - 1})"),
        "over 10000 long",
    ),
    "powers": ("derived:\n  a: ((9 ^ 99) ^ 99) ^ 99", "too large"),
    "dice": ("derived:\n  a: 999999999d6", "0 to 1000 dice"),
    "rows": ("derived: {a: 1}\ntables:\n  t: {over: {n: 1-999999999}, columns: {A: n}}", "2000 rows"),
    "values": (lines("derived:", 600, lambda n: f"a{n}: 1"), "over 500 values"),
    "free purchases": ("every_attribute: {points: 5, cost: 0}\nattributes: [A]", "over 1000 steps"),
    "costly table": (
        "derived: {a: 1}\ntables:\n  t: {over: {n: 1-2000}, columns: {A: mean(d100 * d100 + n)}}",
        "over 300000 steps",
    ),
}


@pytest.mark.parametrize("name", TOO_MUCH)
def test_too_much_is_refused(make_game, name):
    text, message = TOO_MUCH[name]
    result = run("roll", make_game(text))

    assert result.exit_code == 1
    assert message in result.stderr
    assert len(result.stderr) < 2000


def test_too_many_characters_are_refused():
    assert "The limit is 5000" in run("roll", "five-attributes", "-n", 10**9).stderr


def test_the_docs_state_every_limit():
    page = (ROOT / "docs" / "limits.md").read_text(encoding="utf-8")
    for name in filter(str.isupper, vars(limits)):
        value = getattr(limits, name)
        assert f"{value:,}" in page or f"{value // 1_000_000} M" in page or f"{value // 1_000_000} million" in page, (
            name
        )
