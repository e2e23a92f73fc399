"""Money in a stat block."""

from fractions import Fraction

import pytest

from support import load_rules


@pytest.mark.parametrize(
    ("units", "amount", "printed"),
    [
        ("{pp: 10, gp: 1, sp: 1/10, cp: 1/100}", Fraction("12.53"), "12 gp 5 sp 3 cp"),
        ("{cp: 1, sp: 10 cp, gp: 10 sp}", Fraction("0.05"), "5 cp"),
        ("{gp: 1, sp: 1/10}", 12, "12 gp"),
        ("{gp: 1, sp: 1/10}", Fraction("0.25"), "0.25 gp"),
        ("{gp: 1, sp: 1/10, lb: 1, oz: 1/16}", Fraction("0.5"), "0.5 gp"),
    ],
)
def test_money_is_told_in_coins_where_they_make_it_exactly(make_game, units, amount, printed):
    rules = load_rules(make_game(f"units: {units}\nderived: {{Purse: {{formula: 1, fraction: yes, unit: gp}}}}"))
    info = rules.values["purse"]
    assert info.with_unit(info.type.printed("purse", {"purse": amount}, rules)).replace("\u00a0", " ") == printed
